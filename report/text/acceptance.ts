import { displayed } from "../../core/display.ts";
import { objections } from "../../core/judge.ts";
import { joined, testWords as words, verdictWords } from "../messages.ts";
import type { ReportedTrial, TestReport, TextLine } from "../model.ts";
import { unmetText } from "../verdict.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { metaLines } from "./meta.ts";
import { padded } from "./terminal.ts";

export function* acceptanceLines(report: TestReport): Iterable<TextLine> {
  const { trials, counts } = report;
  if (counts.cases === 0 && report.failed.includes("aceptacion")) return yield { tone: "bad", text: words.noCases };
  const passing = (expected: string): number =>
    trials.filter((trial) => trial.passed && trial.outcome && trial.case.expected === expected).length;
  const open = trials.filter((trial) => trial.case.gap?.state === "abierto").length;
  const tally = [passing("red"), passing("green"), passing("no-evidence"), open] as const;

  yield* [words.sizes(counts.catalog, counts.cases), ""];
  for (const trial of trials) yield* trialLine(trial);
  yield* ["", words.tally(...tally)];
  for (const { case: { id, gap } } of trials) {
    if (gap) yield joined("  ", words.gaps[gap.state], `  ${id} — ${gap.reason.split("\n")[0]}`);
  }
  yield* ["", ...metaLines(report.meta), ""];

  const failures = trials.filter((trial) => !trial.passed);
  const broken = [report.meta.policies, report.meta.watchers].flatMap((judgement) => objections(judgement));
  if (failures.length + broken.length === 0) return yield { tone: "good", text: words.accepted(...tally) };
  yield { tone: "bad", text: words.notAccepted(failures.length + broken.length) };
  for (const trial of failures) yield* failureLines(trial);
  for (const { id } of broken) yield joined(`  · ${id}: `, words.policyFails);
}

function* trialLine({ case: { id, expected }, measure, outcome, passed }: ReportedTrial): Iterable<TextLine> {
  if (!measure || !outcome) return;
  const subject = (width: number): string => ` ${padded(id, width)} ${measure.id}`;
  if (outcome.kind === "error") return yield { tone: "bad", text: joined("  ", words.marks.error, subject(36)) };
  const value = words.value(displayed(outcome.value));
  if (!passed) {
    const mismatch = words.mismatch(words.got[outcome.kind], words.owed[expected]);
    yield { tone: "bad", text: joined("  ", words.marks.failed, subject(38), "  (", value, "; ", mismatch, ")") };
  } else if (outcome.kind === "no-evidence") {
    yield joined("  ", words.marks[outcome.kind], subject(29), "  (", verdictWords.empty(unmetText(outcome)), ")");
  } else yield joined("  ", words.marks[outcome.kind], subject(38), "  (", value, ")");
}

function* failureLines({ case: { id, expected, measureId }, outcome, fault, file }: ReportedTrial): Iterable<TextLine> {
  if (fault) return yield* diagnosticLines(fault, `  · ${id}: `, "    ");
  yield joined(`  · ${id}: `, words.expectedWith(words.owed[expected], measureId!));
  yield { tone: "quiet", text: `    --> ${file}` };
  if (outcome?.kind === "no-evidence" && expected === "red") {
    yield joined("    ", verdictWords.help, ": ", words.declareNoEvidence);
  }
}
