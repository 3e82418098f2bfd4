/** Parts of a verdict that every format spells alike. */
import type { Lang, Message } from "../core/diagnostic.ts";
import type { Judged } from "../core/judge.ts";
import { displayed, outlined } from "../core/display.ts";
import type { Verdict } from "../core/engine/evaluate.ts";
import type { MeasureNames } from "../core/measure/english.ts";
import type { Measure } from "../core/measure/plan.ts";
import { isTruthy, type Json, type JsonObject } from "../core/value.ts";
import { printExpression } from "../dsl/measure/print_expression.ts";

export const NAMING_FIELDS = ["id", "nombre", "archivo", "ruta"];
export const PLACE_FIELDS = ["archivo", "ruta", "file", "linea", "line"];
const LONGEST_NESTED_FACT = 200;

export function thresholdText({ comparator, limit }: Measure): string {
  return `${comparator} ${displayed(limit)}`;
}

/** What was required and missing, or "" for a verdict that was measured. */
export function unmetText({ unmet }: Pick<Verdict, "unmet">): string {
  if (!unmet?.condition) return unmet?.relation ?? "";
  return `${unmet.relation} con ${printExpression(unmet.condition.tree)}`;
}

/** Each fact by its name if it has one, or else by its fields. */
export function witnessText(facts: ReadonlyMap<string, JsonObject>, names?: MeasureNames): string {
  return [...facts].map(([alias, fact]) => {
    const naming = NAMING_FIELDS.find((field) => isTruthy(fact.get(field)));
    const renamed = (cell: [string, Json]): [string, Json] => names?.cell(alias, cell) ?? cell;
    const shown = naming ? renamed([naming, fact.get(naming)!])[1] : new Map([...fact].map(renamed));
    return `${alias}=${outlined(shown, LONGEST_NESTED_FACT)}`;
  }).join(", ");
}

/** A row of one of our sensors, by these fields, or else by all but those that its place shows. */
export function sensedText(
  facts: ReadonlyMap<string, JsonObject>,
  hasPlace: boolean,
  lang: Lang,
  fields?: readonly string[],
  names?: MeasureNames,
): string {
  const aliases = new Map([...facts].flatMap(([alias, fact]) => [...fact.keys()].map((field) => [field, alias])));
  const cells = cellsIn(lang, [...facts.values()].flatMap((fact) => [...fact]));
  return (fields ?? [...cells.keys()].filter((field) => !hasPlace || !PLACE_FIELDS.includes(field)))
    .filter((field) => (cells.get(field) ?? "") !== "")
    .map((field): [string, Json] => [field, cells.get(field)!])
    .map((cell) => names?.cell(aliases.get(cell[0])!, cell) ?? cell)
    .map(([field, value]) => `${field}=${displayed(value).replace(/\s*\n\s*/g, " ⏎ ")}`)
    .join("  ");
}

/** A row as a reader of `lang` sees it: of each `x` with an `x_en` beside it, one, under the name `x`. */
export function cellsIn<T>(lang: Lang, row: Iterable<readonly [string, T]>): Map<string, T> {
  const cells = new Map(row);
  for (const field of cells.keys()) {
    if (lang === "en") cells.set(field, cells.get(`${field}_en`) ?? cells.get(field)!);
    cells.delete(`${field}_en`);
  }
  return cells;
}

export function porqueOf({ measure, english }: Pick<Judged, "measure" | "english">): Message {
  return { es: measure.porque, en: english?.porque ?? measure.porque };
}

export function alcanceOf({ measure, english }: Pick<Judged, "measure" | "english">): Message {
  return { es: measure.alcance, en: english?.alcance ?? measure.alcance };
}
