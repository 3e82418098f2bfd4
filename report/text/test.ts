import type { Diagnostic, Message } from "../../core/diagnostic.ts";
import { joined, LAYER_NAMES, listed, testWords as words, verdictWords } from "../messages.ts";
import type { TestReport, TextLine } from "../model.ts";
import { acceptanceLines } from "./acceptance.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { mutationLines } from "./mutation.ts";

export function* testLines(report: TestReport): Iterable<TextLine> {
  if (report.isEmpty) {
    return yield* [words.firstStep, { tone: "warning", text: joined(verdictWords.verdict, words.nothingMeasured) }];
  }
  const { counts, scaffolds, corpusFaults, withoutCases, syntaxFaults, mutation } = report;
  const sections: Iterable<TextLine>[] = [];
  if (scaffolds.length > 0) sections.push(faultSection(words.scaffolds, scaffolds));
  sections.push(
    corpusFaults.length > 0 ? faultSection(words.corpusFailed, corpusFaults) : [words.corpusOk(counts.cases)],
  );
  if (withoutCases.length > 0) {
    const heading: TextLine = { tone: "bad", text: words.withoutCases(withoutCases.length) };
    sections.push([heading, ...withoutCases.map((id) => joined(`  · ${id}: `, words.writeCases))]);
  }
  const syntaxOk = words.syntaxOk(counts.measures, counts.macros, counts.cases, counts.relations);
  sections.push(syntaxFaults.length > 0 ? faultSection(words.syntaxFailed, syntaxFaults) : [syntaxOk]);
  sections.push(
    acceptanceLines(report),
    [words.noFixtures],
    mutation ? mutationLines(mutation) : [words.mutationSkipped],
  );
  for (const section of sections) yield* [...section, ""];
  yield* closingLines(report);
}

function* faultSection(heading: (count: number) => Message, faults: readonly Diagnostic[]): Iterable<TextLine> {
  yield { tone: "bad", text: heading(faults.length) };
  for (const fault of faults) yield* diagnosticLines(fault, "  · ", "    ");
}

function* closingLines({ failed, mutation }: TestReport): Iterable<TextLine> {
  yield* [words.scope, words.product];
  if (failed.length === 0) {
    return yield {
      tone: "good",
      text: joined(verdictWords.verdict, mutation ? words.green : words.greenSkipping(words.quickOmission)),
    };
  }
  if (!mutation) yield joined(words.omissions, words.quickOmission);
  yield {
    tone: "bad",
    text: joined(verdictWords.verdict, words.red(listed(failed.map((layer) => LAYER_NAMES[layer])))),
  };
}
