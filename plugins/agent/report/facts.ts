/** A draft of the report against the run's evidence, as rows. */
import type { Relations, Rows } from "../../../catalogs/agent/embedded.ts";
import type { Message } from "../../../core/diagnostic.ts";
import { fold } from "../../../core/suggest.ts";
import type { SourceText } from "../../../dsl/document.ts";
import { type FigureRow, figureRows, observe, observeFigures } from "../../grounding/mod.ts";
import type { Draft } from "./draft.ts";
import { withoutMarkedFigures } from "./given.ts";
import type { Execution, Output } from "./ledger.ts";
import { computes } from "./literals.ts";
import { REPORT_FILE } from "../messages.ts";

export interface Sensing {
  readonly facts: Rows;
  /** How each declared sum came out. */
  readonly sums: readonly Message[];
}

const isBacked = (row: FigureRow): boolean => row.lecturas_respaldadas >= row.lecturas;

export async function senseDraft(
  draft: Draft,
  objective: string,
  outputs: readonly Output[],
  executions: readonly Execution[] = [],
): Promise<Sensing> {
  const report = { file: REPORT_FILE.es, text: draft.text };
  const asked = { file: "objetivo", text: withoutMarkedFigures(objective) };
  const printed = printedFigures(report, asked, outputs);
  const { sums, percentages } = draft;
  const claims = sums.length + percentages.length === 0
    ? undefined
    : await observe("check_consistency", { sums, percentages });
  const quotes = printed.filter(({ limpias, en_objetivo }) => limpias > 0 && !en_objetivo).length +
    quotedWords(draft.text, objective, outputs);
  // Assertions that hold are the result of a page's test, and leave nothing to quote.
  const endsInPageTest = executions.at(-1)?.file.startsWith("verify_web#") === true;
  const citas = quotes || quotedGivens(report, asked, outputs, executions) || Number(endsInPageTest);
  return {
    facts: {
      // The operator's own figures may be repeated.
      ...observeFigures(report, [...outputs, asked]).facts,
      ...claims?.facts,
      cifra_impresa: printed,
      informe_de_agente: [{ citas, cortado: draft.isCut }],
    },
    sums: claims?.lines ?? [],
  };
}

/** For each figure, the outputs that back it: `ecos` came after the model had written it, and `limpias` before. */
function printedFigures(
  report: SourceText,
  asked: SourceText,
  outputs: readonly Output[],
): Relations["cifra_impresa"][] {
  const backedBy = (text: string): boolean[] =>
    figureRows(report, [{ file: "", text }], { byValue: true }).map(isBacked);
  const each = outputs.map(({ text, authored }) => ({ shown: backedBy(text), written: backedBy(authored) }));
  return figureRows(report, [asked]).map((row, i) => {
    const { archivo, linea, columna, texto } = row;
    const showing = each.filter(({ shown }) => shown[i]);
    const ecos = showing.filter(({ written }) => written[i]).length;
    return { archivo, linea, columna, texto, limpias: showing.length - ecos, ecos, en_objetivo: isBacked(row) };
  });
}

/**
 * A result may equal a figure of the objective, as when it is to be confirmed or picked from a list. Beside a new figure,
 * one of the objective's is only a label. One that the model typed counts if its program did more than print.
 */
function quotedGivens(
  report: SourceText,
  asked: SourceText,
  outputs: readonly Output[],
  executions: readonly Execution[],
): number {
  const newLines = outputs.map((output) =>
    new Set(figureRows(output, [asked], { byValue: true }).filter((row) => !isBacked(row)).map(({ linea }) => linea))
  );
  const results = outputs.map((output, i) => ({
    ...output,
    text: output.text.split("\n").filter((_, at) => !newLines[i].has(at + 1)).join("\n"),
  }));
  const mayBePicked = newLines.every(({ size }) => size === 0) &&
    executions.some(({ program }) => program && computes(program.source));
  return printedFigures(report, asked, results)
    .filter(({ limpias, ecos }) => limpias > 0 || (ecos > 0 && mayBePicked)).length;
}

const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\d]+/gu) ?? [];
const isWord = (word: string): boolean => word.length > 3 && /\p{L}/u.test(word);

/** An answer need not be a number: words that only a program produced count, and so do whole lines without figures. */
function quotedWords(report: string, objective: string, outputs: readonly Output[]): number {
  const said = wordsOf(report);
  const vocabulary = new Set(said);
  const sentence = ` ${said.join(" ")} `;
  return new Set(outputs.flatMap(({ text, authored }) => {
    const given = new Set(wordsOf(`${objective} ${authored}`));
    const lines = text.split("\n").filter((line) => !/\d/.test(line)).map((line) => wordsOf(line).join(" "));
    return [
      ...wordsOf(text).filter((word) => isWord(word) && vocabulary.has(word) && !given.has(word)),
      ...lines.filter((line) => line !== "" && sentence.includes(` ${line} `)),
    ];
  })).size;
}
