import type { Diagnostic, Message } from "../../core/diagnostic.ts";
import { HEADLINES, joined, verdictWords } from "../messages.ts";
import type { Report, TextLine } from "../model.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { findingsLines } from "./findings.ts";
import { errorLines, judgeLines } from "./judge.ts";
import { testLines } from "./test.ts";

const FAULTS_SHOWN = 200;

/** What a person reads: the result for standard output, and what went wrong for standard error. */
export function textOf(report: Report): { result: Iterable<TextLine>; errors: Iterable<TextLine> } {
  switch (report.kind) {
    case "judge":
      return { result: judgeLines(report), errors: errorLines(report) };
    case "test":
      return { result: testLines(report), errors: [] };
    case "findings":
      return { result: findingsLines(report), errors: [] };
    case "notice":
      return { result: report.lines ?? [], errors: faultLines(report.faults ?? [], "✗ ") };
    case "failure":
      return { result: [], errors: faultLines(report.diagnostics, joined(HEADLINES[report.cause], " — ")) };
  }
}

function* faultLines(faults: readonly Diagnostic[], lead: string | Message): Iterable<TextLine> {
  for (const fault of faults.slice(0, FAULTS_SHOWN)) yield* diagnosticLines(fault, lead);
  if (faults.length > FAULTS_SHOWN) yield verdictWords.andMore(faults.length - FAULTS_SHOWN);
}
