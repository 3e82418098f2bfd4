import { subjectName } from "../../core/names.ts";
import { joined } from "../messages.ts";
import type { Finding, FindingsReport, TextLine, Tone } from "../model.ts";
import { briefWords } from "./brief_messages.ts";
import { diagnosticLines } from "./diagnostic.ts";

/** Worst first. */
const STYLES: Readonly<Record<Finding["status"], readonly [mark: string, tone: Tone]>> = {
  fails: ["✗", "bad"],
  unknown: ["?", "warning"],
  notice: ["·", "warning"],
  partly: ["◐", "warning"],
  holds: ["✓", "good"],
};
const HOLDING_LISTED = 3;

export function* findingsLines({ findings, closing, isVerbose, next }: FindingsReport): Iterable<TextLine> {
  if (isVerbose) yield* findings.flatMap((finding) => [...findingLines(finding, false)]);
  else {
    const { holds = [], ...others } = Object.groupBy(findings, ({ status }) => status);
    const byStatus = new Map(Object.entries(others));
    const rest = Object.keys(STYLES).flatMap((status) => byStatus.get(status) ?? []);
    for (const finding of rest) yield* findingLines(finding, finding.status === "fails");
    if (next) yield joined("  ", briefWords.next, next);
    if (holds.length > HOLDING_LISTED) yield { tone: "good", text: joined("✓ ", briefWords.holding(holds.length)) };
    else for (const finding of holds) yield* findingLines(finding, false);
  }
  yield* findings.length > 0 ? ["", ...closing] : closing;
}

function* findingLines(finding: Finding, needsPlace: boolean): Iterable<TextLine> {
  const [mark, tone] = STYLES[finding.status];
  yield { tone, text: joined(`${mark} `, subjectName(finding.id), "   ", finding.message) };
  if (finding.span || needsPlace) yield* [...diagnosticLines(finding, "", "    ")].slice(1);
  for (const detail of finding.details ?? []) yield `      → ${detail}`;
}
