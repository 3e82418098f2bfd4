/** The figures of an answer, and what backs each in the sources that it cites. */
import type { Relations } from "../../catalogs/evals/embedded.ts";
import { type FigureRow, figureRows } from "../grounding/mod.ts";
import type { Case } from "./dataset.ts";
import { isMapping } from "./fields.ts";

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
  if (!/\p{Nd}/u.test(text) || (sources.length === 0 && !areAllWanted)) return [];
  const rows = rowsOf(text, sources.filter((_, i) => cited.includes(i)));
  const areBacked = rows.every((row) => row.lecturas_respaldadas >= row.lecturas);
  if (rows.length === 0 || (areBacked && !areAllWanted)) return [];
  const asked = fields.data.input ?? "";
  const inQuestion = rowsOf(text, [isMapping(asked) ? { ...asked, context: "" } : asked]);
  return rows.map(({ texto, lecturas, lecturas_respaldadas, renglon_fuente }, i) => ({
    cifra: texto,
    lecturas,
    lecturas_respaldadas,
    respaldo: renglon_fuente,
    en_la_pregunta: inQuestion[i].lecturas_respaldadas > 0,
  }));
}

/** Sources are documents. Labels are made for tools' output, where a later "coverage: 90%" replaces an earlier one. */
function rowsOf(text: string, sources: readonly unknown[]): FigureRow[] {
  const evidence = sources.map((source) => ({ file: "", text: prose(source) }));
  return figureRows({ file: "", text }, evidence, { byValue: true });
}

/** The values of a structured source, a paragraph each. */
export function prose(source: unknown): string {
  return typeof source === "object" ? Object.values(source ?? {}).map(prose).join("\n\n") : String(source);
}
