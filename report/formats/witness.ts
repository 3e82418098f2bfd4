/** A check's witnesses as a person reads them: their places, and their fields in the reader's language. */
import type { Lang } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { factsAt, originsAt, placesAt, witnessCount } from "../../core/engine/frame.ts";
import { relationsRead } from "../../core/measure/plan.ts";
import { fieldName, measureName, valueName } from "../../core/names.ts";
import { Table } from "../../core/store/table.ts";
import type { Json, JsonObject } from "../../core/value.ts";
import { cellsIn, witnessText } from "../verdict.ts";
import { type Check, type Place, realPlace } from "./checks.ts";

const PLACE_FIELDS = ["archivo", "ruta", "file", "linea", "line"];
/** `witnessText` knows a fact by these. */
const NAMING_FIELDS = ["id", "nombre", "archivo", "ruta"];

export type Cell = readonly [field: string, value: Json];

export interface Result {
  readonly text: string;
  readonly place?: Place;
}

export function placesOf({ witnesses, sensed }: Check, row: number): Place[] {
  return sensed ? [...originsAt(witnesses, row).values()].slice(0, 1) : placesAt(witnesses, row);
}

/** A sensor's row is shown by the fields that its measure names, or else by all but those that its place shows. */
export function cellsOf(check: Check, row: number, lang: Lang): Cell[] {
  const facts = [...factsAt(check.witnesses, row)];
  if (!check.sensed) {
    return facts.flatMap(([alias, fact]) => {
      const cells = isBuiltIn(check) ? [...fact].map((cell) => named(check, alias, cell, lang)) : [...fact];
      return facts.length === 1 ? cells : cells.map(([field, value]): Cell => [`${alias}.${field}`, value]);
    });
  }
  const cells = new Map(
    facts.flatMap(([alias, fact]) =>
      [...cellsIn(lang, fact)].map((cell) => [cell[0], named(check, alias, cell, lang)] as const)
    ),
  );
  const hasPlace = placesOf(check, row).length > 0;
  const fields = check.sensed.fields ?? [...cells.keys()].filter((field) => !hasPlace || !PLACE_FIELDS.includes(field));
  return fields.flatMap((field) => (cells.get(field)?.[1] ?? "") === "" ? [] : [cells.get(field)!]);
}

function isBuiltIn({ id }: Check): boolean {
  return measureName(id).en !== id;
}

function named({ witnesses, verdict }: Check, alias: string, [field, value]: Cell, lang: Lang): Cell {
  const { rows } = witnesses.bindings.findLast((binding) => binding.alias === alias)!;
  // A group's keys are mostly fields of the relation that was grouped.
  const relation = rows instanceof Table ? rows.name : relationsRead(verdict!.measure)[0];
  return [
    fieldName(relation, field)[lang],
    typeof value === "string" ? valueName(relation, field, value)[lang] : value,
  ];
}

function textOf(check: Check, row: number, lang: Lang): string {
  if (check.sensed) {
    return cellsOf(check, row, lang).map(([field, value]) => `${field}=${displayed(value).replace(/\s*\n\s*/g, " ⏎ ")}`)
      .join("  ");
  }
  const shown = (alias: string, fact: JsonObject): JsonObject =>
    isBuiltIn(check) && !NAMING_FIELDS.some((field) => fact.get(field))
      ? new Map([...fact].map((cell) => named(check, alias, cell, lang)))
      : fact;
  return witnessText(new Map([...factsAt(check.witnesses, row)].map(([alias, fact]) => [alias, shown(alias, fact)])));
}

export function firstWitnesses(check: Check, lang: Lang, most: number): Result[] {
  const length = Math.min(most, check.witnesses.length);
  return Array.from({ length }, (_, row) => ({ text: textOf(check, row, lang), place: placesOf(check, row)[0] }));
}

/** One result for each witness, at its own line; one for the check when it has none, and one for those left out. */
export function resultsOf(check: Check, lang: Lang, most: number): Result[] {
  const witnesses = firstWitnesses(check, lang, most);
  const left = witnessCount(check.witnesses) - witnesses.length;
  const results = witnesses.map(({ text, place }) => ({
    text: `${check.summary}: ${text}`,
    place: realPlace(place, check.place),
  }));
  if (witnesses.length > 0 && left === 0) return results;
  return [...results, { text: check.summary + (left > 0 ? `: +${left}` : ""), place: realPlace(check.place) }];
}
