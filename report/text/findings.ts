import { joined } from "../messages.ts";
import type { Finding, FindingsReport, TextLine, Tone } from "../model.ts";
import { diagnosticLines } from "./diagnostic.ts";

const STYLES: Readonly<Record<Finding["status"], readonly [mark: string, tone: Tone]>> = {
  holds: ["✓", "good"],
  partly: ["◐", "warning"],
  notice: ["·", "warning"],
  unknown: ["?", "warning"],
  fails: ["✗", "bad"],
};

export function* findingsLines({ findings, closing }: FindingsReport): Iterable<TextLine> {
  for (const finding of findings) {
    const [mark, tone] = STYLES[finding.status];
    yield { tone, text: joined(`${mark} ${finding.id}   `, finding.message) };
    if (finding.span) yield* [...diagnosticLines(finding, "", "    ")].slice(1);
    for (const detail of finding.details ?? []) yield `      → ${detail}`;
  }
  yield* findings.length > 0 ? ["", ...closing] : closing;
}
