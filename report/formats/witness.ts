/** A check's witnesses as a person reads them: their places, and their fields in the reader's language. */
import type { Lang } from "../../core/diagnostic.ts";
import { factsAt, originsAt, placesAt, witnessCount } from "../../core/engine/frame.ts";
import { type MeasureNames, namesIn } from "../../core/measure/english.ts";
import type { Json } from "../../core/value.ts";
import { cellsIn, PLACE_FIELDS, sensedText, witnessText } from "../verdict.ts";
import { type Check, type Place, realPlace } from "./checks.ts";

export type Cell = readonly [field: string, value: Json];

export interface Result {
  readonly text: string;
  readonly place?: Place;
}

export function placesOf({ witnesses, sensed }: Check, row: number): Place[] {
  if (!sensed) return placesAt(witnesses, row);
  const [place] = originsAt(witnesses, row).values();
  return place ? [{ ...place, file: sensed.files?.get(place.file) ?? place.file }] : [];
}

/** The fields of each witness, under the reader's names. */
export function cellReader(check: Check, lang: Lang): (row: number) => Cell[] {
  const { verdict, witnesses, sensed } = check;
  const names = namesIn(verdict!, lang);
  if (sensed) return (row) => sensedCells(check, row, lang, names);
  const isJoin = witnesses.bindings.length > 1;
  return (row) => {
    const cells: Cell[] = [];
    for (const [alias, fact] of factsAt(witnesses, row)) {
      for (const cell of fact) {
        const [field, value] = names.cell(alias, cell);
        cells.push([isJoin ? `${alias}.${field}` : field, value]);
      }
    }
    return cells;
  };
}

/** A sensor's row is shown by the fields that its measure names, or else by all but those that its place shows. */
function sensedCells(check: Check, row: number, lang: Lang, names: MeasureNames): Cell[] {
  const cells = new Map(
    [...factsAt(check.witnesses, row)].flatMap(([alias, fact]) =>
      [...cellsIn(lang, fact)].map((cell) => [cell[0], names.cell(alias, cell)] as const)
    ),
  );
  const hasPlace = placesOf(check, row).length > 0;
  const fields = check.sensed?.fields ??
    [...cells.keys()].filter((field) => !hasPlace || !PLACE_FIELDS.includes(field));
  return fields.flatMap((field) => (cells.get(field)?.[1] ?? "") === "" ? [] : [cells.get(field)!]);
}

function textOf(check: Check, row: number, lang: Lang): string {
  const { verdict, witnesses, sensed } = check;
  const facts = factsAt(witnesses, row);
  const names = namesIn(verdict!, lang);
  return sensed
    ? sensedText(facts, placesOf(check, row).length > 0, lang, sensed.fields, names)
    : witnessText(facts, names);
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
