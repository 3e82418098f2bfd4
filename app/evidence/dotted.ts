/** Keeps a dotted field's meaning under the flags that reshape a document. */
import { memberAt } from "../../core/store/nested.ts";
import type { Json, JsonObject } from "../../core/value.ts";

/** Of a YAML file's keys, whether each is only ever written with nothing after it. */
type BareKeys = ReadonlyMap<string, boolean> | undefined;

/**
 * The row with no `null` at its top, nor in the objects that a dotted field reads inside.
 * There a key such as `pull_request:` stays, since it says something by being there.
 */
export function withoutNulls(row: JsonObject, dotted: readonly string[], bareKeys: BareKeys): JsonObject {
  const cleared = (value: Json): Json => {
    if (!(value instanceof Map)) return Array.isArray(value) ? value.map(cleared) : value;
    const kept = [...value].filter(([key, member]) => member !== null || bareKeys?.get(key));
    return new Map(kept.map(([key, member]) => [key, cleared(member)]));
  };
  const fact: JsonObject = new Map();
  for (const [field, value] of row) {
    if (value !== null) fact.set(field, dotted.some((path) => path.startsWith(`${field}.`)) ? cleared(value) : value);
  }
  return fact;
}

/** The dotted fields as columns, for a row whose nested values are about to be taken apart. */
export function dottedCells(
  row: JsonObject,
  dotted: readonly string[],
  isOnlyHad: (field: string) => boolean,
): JsonObject {
  const cells: JsonObject = new Map();
  for (const field of dotted) {
    const value = row.has(field) ? undefined : memberAt(row, field);
    if (value !== undefined && value !== null) cells.set(field, value);
    else if (value === null && isOnlyHad(field)) cells.set(field, true);
  }
  return cells;
}
