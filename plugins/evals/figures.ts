/** The figures of an answer, and what backs each in the sources that it cites. */
import type { Relations } from "../../catalogs/evals/embedded.ts";
import { type FigureRow, figureRows } from "../grounding/mod.ts";
import type { Case } from "./dataset.ts";
import { isMapping } from "./fields.ts";

const LONGEST_REMEMBERED = 4000;

export type Figure = Pick<
  Relations["eval_cifra"],
  "cifra" | "lecturas" | "lecturas_respaldadas" | "respaldo" | "en_la_pregunta"
>;

/** Unless `areAllWanted`, the sensor gives nothing for an answer whose figures could make no violation. */
export function figureSensor(areAllWanted: boolean): (text: string, each: Case, cited: readonly number[]) => Figure[] {
  // Rounds repeat their answers, and many cases share a canned one.
  const backed = new Set<string>();
  return (text, { sources, fields }, cited) => {
    if (!/\p{Nd}/u.test(text) || (sources.length === 0 && !areAllWanted)) return [];
    const evidence = sources.filter((_, i) => cited.includes(i)).map(prose);
    const key = JSON.stringify([text, evidence]);
    if (backed.has(key)) return [];
    const rows = rowsOf(text, evidence);
    if (!areAllWanted && rows.every((row) => row.lecturas_respaldadas >= row.lecturas)) {
      if (key.length <= LONGEST_REMEMBERED) backed.add(key);
      return [];
    }
    const asked = fields.data.input ?? "";
    const inQuestion = rows.length === 0
      ? []
      : rowsOf(text, [prose(isMapping(asked) ? { ...asked, context: "" } : asked)]);
    return rows.map(({ texto, lecturas, lecturas_respaldadas, renglon_fuente }, i) => ({
      cifra: texto,
      lecturas,
      lecturas_respaldadas,
      respaldo: renglon_fuente,
      en_la_pregunta: inQuestion[i].lecturas_respaldadas > 0,
    }));
  };
}

function rowsOf(text: string, evidence: readonly string[]): FigureRow[] {
  return figureRows({ file: "", text }, evidence.map((source, i) => ({ file: String(i), text: source })));
}

/** The values of a structured source, a paragraph each. */
export function prose(source: unknown): string {
  return typeof source === "object" ? Object.values(source ?? {}).map(prose).join("\n\n") : String(source);
}
