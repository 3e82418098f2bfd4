/** Where the rows are in a document that is not itself a list of them. */
import type { Json, JsonObject } from "../../../core/value.ts";

export interface Collection {
  /** A JSONPath. */
  readonly selector: string;
  /** The key that holds it. */
  readonly name: string;
  /** How many values its rows hold. */
  readonly cells: number;
}

/** The outermost lists of objects and maps of like objects, the fullest first. */
export function collectionsIn(documents: readonly Json[]): Collection[] {
  return collectionsBelow(documents, "$").sort((a, b) => b.cells - a.cells);
}

function collectionsBelow(values: readonly Json[], path: string): Collection[] {
  const members = Map.groupBy(values.filter(isObject).flatMap((object) => [...object]), ([key]) => key);
  return [...members].flatMap(([name, entries]) => {
    const inside = entries.map(([, value]) => value);
    const here = path + (/^[A-Za-z_]\w*$/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`);
    const listed = inside.filter((value) => Array.isArray(value)).flat();
    const mapped = inside.filter(isObject).flatMap((object) => [...object.values()]);
    const found = (step: string, rows: readonly JsonObject[]): Collection[] => [
      { selector: here + step, name, cells: rows.reduce((sum, row) => sum + row.size, 0) },
    ];
    if (listed.length > 0 && listed.every(isObject)) return found("[*]", listed);
    if (mapped.length > 0 && mapped.every(isObject) && areEntries(name, mapped)) return found(".*", mapped);
    return collectionsBelow(inside, here);
  });
}

/** `services` holds entries under names of the user's; `spec` holds parts that have nothing in common. */
function areEntries(holder: string, objects: readonly JsonObject[]): boolean {
  const keys = objects.flatMap((object) => [...object.keys()]);
  return /[^su]s$/.test(holder) || (objects.length > 2 && new Set(keys).size * 2 <= keys.length);
}

function isObject(value: Json): value is JsonObject {
  return value instanceof Map;
}
