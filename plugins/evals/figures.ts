/** The figures of an answer, and what backs each in the sources that it cites. */
import type { Relations } from "../../catalogs/evals/embedded.ts";
import { figureRows } from "../grounding/mod.ts";
import type { Case } from "./dataset.ts";
import { isMapping } from "./fields.ts";

type Figure = Pick<
  Relations["eval_cifra"],
  "cifra" | "lecturas" | "lecturas_respaldadas" | "respaldo" | "en_la_pregunta"
>;

/** Unless `areAllWanted`, it gives nothing for an answer whose figures could make no violation. */
export function figuresOf(text: string, each: Case, cited: readonly number[], areAllWanted: boolean): Figure[] {
  const { sources, fields } = each;
  if (!/\p{Nd}/u.test(text) || (sources.length === 0 && !areAllWanted)) return [];
  const against = (evidence: readonly unknown[]) =>
    figureRows({ file: "", text }, evidence.map((source, i) => ({ file: String(i), text: prose(source) })));
  const rows = against(sources.filter((_, i) => cited.includes(i)));
  const wanted = areAllWanted ? rows : rows.filter((row) => row.lecturas_respaldadas < row.lecturas);
  if (wanted.length === 0) return [];
  const asked = fields.data.input ?? "";
  const inQuestion = against([isMapping(asked) ? { ...asked, context: "" } : asked]);
  return rows.map(({ texto, lecturas, lecturas_respaldadas, renglon_fuente }, i) => ({
    cifra: texto,
    lecturas,
    lecturas_respaldadas,
    respaldo: renglon_fuente,
    en_la_pregunta: inQuestion[i].lecturas_respaldadas > 0,
  }));
}

/** The values of a structured source, a paragraph each. */
export function prose(source: unknown): string {
  return typeof source === "object" ? Object.values(source ?? {}).map(prose).join("\n\n") : String(source);
}
