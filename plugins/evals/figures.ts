/** The figures of an answer, and what backs each in the sources that it cites. */
import type { Relations } from "../../catalogs/evals/embedded.ts";
import { type FigureRow, figureRows } from "../grounding/mod.ts";
import type { Case } from "./dataset.ts";
import { isMapping } from "./fields.ts";

const LONGEST_QUOTING = 2000;
const DIGIT = /\p{Nd}/u;
const SENTENCE_BREAK = /(?<=[a-z]{2}[.!?]) (?=[A-Z])|\n/;
/** Words and whole numbers that stand apart. A separator or a sign may be read by what the rest of its text shows. */
const PLAIN_SENTENCE = /^[A-Z][a-zA-Z ,'áéíóúñ]*(?: \d{1,9} [a-záéíóúñ]{2}[a-zA-Z ,'áéíóúñ]*)+[.!?]?$/;

export type Figure = Pick<
  Relations["eval_cifra"],
  "cifra" | "lecturas" | "lecturas_respaldadas" | "respaldo" | "en_la_pregunta"
>;

/** Unless `areAllWanted`, it gives nothing for an answer whose figures could make no violation. */
export function figuresOf(
  text: string,
  { sources, fields }: Case,
  cited: readonly number[],
  areAllWanted: boolean,
): Figure[] {
  if (!DIGIT.test(text) || (sources.length === 0 && !areAllWanted)) return [];
  const evidence = sources.filter((_, i) => cited.includes(i)).map(prose);
  if (!areAllWanted && onlyQuotes(text, evidence)) return [];
  const rows = rowsOf(text, evidence);
  const areBacked = rows.every((row) => row.lecturas_respaldadas >= row.lecturas);
  if (rows.length === 0 || (areBacked && !areAllWanted)) return [];
  const asked = fields.data.input ?? "";
  const inQuestion = rowsOf(text, [prose(isMapping(asked) ? { ...asked, context: "" } : asked)]);
  return rows.map(({ texto, lecturas, lecturas_respaldadas, renglon_fuente }, i) => ({
    cifra: texto,
    lecturas,
    lecturas_respaldadas,
    respaldo: renglon_fuente,
    en_la_pregunta: inQuestion[i].lecturas_respaldadas > 0,
  }));
}

/** Sources are documents. Labels are made for tools' output, where a later "coverage: 90%" replaces an earlier one. */
function rowsOf(text: string, evidence: readonly string[]): FigureRow[] {
  return figureRows({ file: "", text }, evidence.map((source) => ({ file: "", text: source })), { byValue: true });
}

/** Each sentence with a digit is a whole sentence of the evidence, so its figures are backed without being read. */
export function onlyQuotes(text: string, evidence: readonly string[]): boolean {
  if (text.length > LONGEST_QUOTING) return false;
  const said = text.split(SENTENCE_BREAK).filter((sentence) => DIGIT.test(sentence));
  const mayBeQuoted = (sentence: string): boolean =>
    evidence.some((source) => source.includes(sentence)) && PLAIN_SENTENCE.test(sentence);
  if (!said.every(mayBeQuoted)) return false;
  const sentences = evidence.join("\n").split(SENTENCE_BREAK);
  return said.every((sentence) => sentences.includes(sentence));
}

/** The values of a structured source, a paragraph each. */
export function prose(source: unknown): string {
  return typeof source === "object" ? Object.values(source ?? {}).map(prose).join("\n\n") : String(source);
}
