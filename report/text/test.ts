import type { Diagnostic, Message } from "../../core/diagnostic.ts";
import { joined, LAYER_NAMES, listed, testWords as words, verdictWords } from "../messages.ts";
import type { CodeMutationLayer, Layer, TestReport, TextLine } from "../model.ts";
import { acceptanceLines, isAccepted } from "./acceptance.ts";
import { briefTestLines } from "./brief_layers.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { errorLines, layerLines } from "./judge.ts";
import { mutationLines } from "./mutation.ts";

export function* testLines(report: TestReport): Iterable<TextLine> {
  const { only, isEmpty } = report;
  if (isEmpty && !only) yield words.firstStep;
  if (isEmpty) {
    return yield {
      tone: "warning",
      text: joined(verdictWords.verdict, only ? words.nothingInLayer(LAYER_NAMES[only]) : words.nothingMeasured),
    };
  }
  if (only === "corpus" || only === "diferencial") return yield* listingLines(report);
  yield* report.isVerbose ? listingLines(report) : briefTestLines(report);
  if (!only || hasGreenTallyOnRed(report)) yield verdictLine(report);
}

/** A layer that runs alone closes with its own tally, which does not count every way in which it fails. */
function hasGreenTallyOnRed(report: TestReport): boolean {
  if (report.failed.length === 0) return false;
  return report.only === "mutacion" ? report.mutation!.survivors.length === 0 : isAccepted(report);
}

function* listingLines(report: TestReport): Iterable<TextLine> {
  const { only, counts, scaffolds, corpusFaults, withoutCases, syntaxFaults, differential, mutation } = report;
  const uncovered: TextLine[] = [
    { tone: "bad", text: words.withoutCases(withoutCases.length) },
    ...withoutCases.map((id) => joined(`  · ${id}: `, words.writeCases)),
  ];
  const sections: Record<Layer, Iterable<TextLine>> = {
    andamio: faultSection(words.scaffolds, scaffolds),
    corpus: faultSection(words.corpusFailed, corpusFaults, words.corpusOk(counts.cases)),
    medidas_sin_casos: withoutCases.length > 0 ? uncovered : [],
    sintaxis: faultSection(
      words.syntaxFailed,
      syntaxFaults,
      words.syntaxOk(counts.measures, counts.macros, counts.cases, counts.relations),
    ),
    aceptacion: acceptanceLines(report),
    diferencial: faultSection(
      words.fixturesFailed,
      differential.faults,
      differential.fixtures > 0 ? words.fixturesOk(differential.fixtures, differential.scenarios) : words.noFixtures,
    ),
    mutacion: mutation ? mutationLines(mutation) : [words.mutationSkipped],
    mutacion_de_codigo: report.codeMutation ? codeMutationLines(report.codeMutation) : [],
  };
  if (only && only !== "corpus" && only !== "diferencial") yield* faultSection(words.corpusFailed, corpusFaults);
  if (only) return yield* sections[only];
  for (const section of Object.values(sections).map((lines) => [...lines])) {
    if (section.length > 0) yield* [...section, ""];
  }
  for (const warning of report.warnings) yield* [...diagnosticLines(warning, "⚠ "), ""];
  yield* [words.scope, words.product];
  if (!mutation && report.failed.length > 0) yield joined(words.omissions, words.quickOmission);
}

function* codeMutationLines({ round, faults }: CodeMutationLayer): Iterable<TextLine> {
  if (!round) return yield* faultSection(() => words.codeMutation, faults, words.codeMutationSkipped);
  yield* [words.codeMutation, ...layerLines({ ...round, isVerbose: true }), ...errorLines(round)];
}

function* faultSection(
  heading: (count: number) => Message,
  faults: readonly Diagnostic[],
  otherwise?: Message,
): Iterable<TextLine> {
  if (faults.length === 0) return yield* otherwise ? [otherwise] : [];
  yield { tone: "bad", text: heading(faults.length) };
  for (const fault of faults) yield* diagnosticLines(fault, "  · ", "    ");
}

function verdictLine({ failed, mutation }: TestReport): TextLine {
  const green = mutation ? words.green : words.greenSkipping(words.quickOmission);
  if (failed.length === 0) return { tone: "good", text: joined(verdictWords.verdict, green) };
  return {
    tone: "bad",
    text: joined(verdictWords.verdict, words.red(listed(failed.map((layer) => LAYER_NAMES[layer])))),
  };
}
