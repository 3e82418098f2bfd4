/** The fields that rows show, with the members of their objects under dotted names. */
import type { DeclaredField } from "../../core/relation/declaration.ts";
import type { Table } from "../../core/store/table.ts";
import { BIG, BOOL, FLOAT, INT, NESTED, NON_FINITE, tagOf, TEXT, valueAt } from "../../core/store/vector.ts";
import type { Json } from "../../core/value.ts";

/** An object with more keys than this, over all rows, is a map of names, such as a lockfile's packages. */
const MOST_MEMBERS = 60;

/** Field → its type. One that is null wherever it stands shows none, and is left out. */
export function seenFields(tables: readonly Table[]): Map<string, DeclaredField["type"]> {
  const columns = new Map<string, { mask: number; readonly nested: Json[] }>();
  for (const table of tables) {
    for (const column of table.columns.values()) {
      const seen = columns.get(column.name) ?? { mask: 0, nested: [] };
      columns.set(column.name, seen);
      seen.mask |= column.mask;
      if ((column.mask & NESTED) === 0) continue;
      const cells = column.vector(table.length);
      for (let row = 0; row < table.length; row++) seen.nested.push(valueAt(cells, row, table.pool));
    }
  }
  const fields = new Map<string, DeclaredField["type"]>();
  const add = (name: string, mask: number, values: readonly Json[]): void => {
    const objects = values.filter((value) => value instanceof Map);
    const type = scalarType(mask) ?? (objects.length > 0 ? "objeto" : mask & NESTED ? "lista" : undefined);
    if (type && !fields.has(name)) fields.set(name, type);
    const members = Map.groupBy(objects.flatMap((object) => [...object]), ([key]) => key);
    for (const [key, entries] of members.size > MOST_MEMBERS ? [] : members) {
      const inner = entries.map(([, value]) => value);
      add(`${name}.${key}`, inner.reduce((mask: number, value) => mask | tagOf(value), 0), inner);
    }
  };
  for (const [name, { mask, nested }] of columns) add(name, mask, nested);
  return fields;
}

function scalarType(mask: number): DeclaredField["type"] | undefined {
  if (mask & TEXT) return "texto";
  if (mask & (FLOAT | NON_FINITE)) return "flotante";
  if (mask & (INT | BIG)) return "entero";
  return mask & BOOL ? "booleano" : undefined;
}
