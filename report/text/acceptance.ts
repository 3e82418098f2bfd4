import type { Message } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { objections } from "../../core/judge.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { measureName } from "../../core/names.ts";
import { unmetIn } from "../../dsl/measure/english.ts";
import { joined, testWords as words, verdictWords } from "../messages.ts";
import type { ReportedTrial, TestReport, TextLine } from "../model.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { metaLines } from "./meta.ts";
import { padded } from "./terminal.ts";

export function* acceptanceLines(report: TestReport): Iterable<TextLine> {
  const { trials, counts } = report;
  if (lacksCases(report)) return yield acceptanceVerdict(report);
  yield* [words.sizes(counts.catalog, counts.cases), ""];
  for (const trial of trials) yield* trialLine(trial);
  yield* ["", words.tally(...tallyOf(report))];
  for (const { case: { id, gap } } of trials) {
    if (gap) yield joined("  ", words.gaps[gap.state], `  ${id} — ${gap.reason.split("\n")[0]}`);
  }
  yield* ["", ...metaLines(report.meta), "", acceptanceVerdict(report)];
  for (const trial of trials.filter(({ passed }) => !passed)) yield* failureLines(trial);
  for (const { id } of brokenPolicies(report)) yield joined("  · ", measureName(id), ": ", words.policyFails);
}

export function acceptanceVerdict(report: TestReport): TextLine {
  if (lacksCases(report)) return { tone: "bad", text: words.noCases };
  return isAccepted(report)
    ? { tone: "good", text: words.accepted(...tallyOf(report)) }
    : { tone: "bad", text: words.notAccepted(problemCount(report)) };
}

export function isAccepted(report: TestReport): boolean {
  return !lacksCases(report) && problemCount(report) === 0;
}

function problemCount(report: TestReport): number {
  return report.trials.filter(({ passed }) => !passed).length + brokenPolicies(report).length;
}

function lacksCases({ counts, failed }: TestReport): boolean {
  return counts.cases === 0 && failed.includes("aceptacion");
}

function brokenPolicies({ meta }: TestReport): Measure[] {
  return [meta.policies, meta.watchers].flatMap((judgement) => objections(judgement));
}

function tallyOf({ trials }: TestReport): [red: number, green: number, empty: number, gaps: number] {
  const passing = (expected: string): number =>
    trials.filter((trial) => trial.passed && trial.outcome && trial.case.expected === expected).length;
  const open = trials.filter((trial) => trial.case.gap?.state === "abierto").length;
  return [passing("red"), passing("green"), passing("no-evidence"), open];
}

function* trialLine({ case: { id, expected }, measure, outcome, passed }: ReportedTrial): Iterable<TextLine> {
  if (!measure || !outcome) return;
  const subject = (width: number): Message => joined(` ${padded(id, width)} `, measureName(measure.id));
  if (outcome.kind === "error") return yield { tone: "bad", text: joined("  ", words.marks.error, subject(36)) };
  const value = words.value(displayed(outcome.value));
  if (!passed) {
    const mismatch = words.mismatch(words.got[outcome.kind], words.owed[expected]);
    yield { tone: "bad", text: joined("  ", words.marks.failed, subject(38), "  (", value, "; ", mismatch, ")") };
  } else if (outcome.kind === "no-evidence") {
    yield joined(
      "  ",
      words.marks[outcome.kind],
      subject(29),
      "  (",
      verdictWords.empty(unmetIn({ ...outcome, measure })),
      ")",
    );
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
