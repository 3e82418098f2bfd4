/** A field whose name is a dotted path reads inside a nested value, in the rows that have no column of that name. */
import type { Json } from "../value.ts";
import { doubles } from "./arrays.ts";
import type { Column } from "./column.ts";
import type { TextPool } from "./text_pool.ts";
import { ABSENT, BOOL, constant, fromValues, INT, NESTED, tagAt, uniform, valueAt, type Vector } from "./vector.ts";

/** What this module needs of any rows, and of a relation's. */
interface Rows {
  readonly length: number;
  fields(): Iterable<string>;
  vector(field: string): Vector;
}

interface Table extends Rows {
  readonly pool: TextPool;
  readonly name: string;
  readonly columns: ReadonlyMap<string, Column>;
}

/** A row's number from 0, which flattening writes out and any other relation derives. */
export const ROW_FIELD = "_fila";

/** What `path` leads to: `null` for a key with no value, and undefined for no key. A key may hold dots. */
export function memberAt(value: Json, path: string): Json | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const memberOf = (key: string): Json | undefined =>
    value instanceof Map ? value.get(key) : /^\d+$/.test(key) ? value[Number(key)] : undefined;
  let found = memberOf(path);
  for (let end = path.lastIndexOf("."); found === undefined && end > 0;) {
    found = memberAt(memberOf(path.slice(0, end)) ?? null, path.slice(end + 1));
    end = path.lastIndexOf(".", end - 1);
  }
  return found;
}

/** Whether two fields are the same, or one is inside the other. */
export function onOnePath(a: string, b: string): boolean {
  return a === b || a.startsWith(`${b}.`) || b.startsWith(`${a}.`);
}

/** Whether `Table.vector` may find more for this field than its column. */
export function isDerived(field: string): boolean {
  return field.includes(".") || field === ROW_FIELD;
}

export function derivedVector(table: Table, field: string): Vector {
  const own = table.columns.get(field)?.vector(table.length);
  if (!own && field === ROW_FIELD) return uniform(INT, doubles(table.length).map((_, row) => row));
  const column = own ?? constant(null, table.pool);
  const inside = (column.mask & ABSENT) === 0 ? undefined : finder(table, field);
  if (!inside) return column;
  return fromValues(table.length, table.pool, (row) => valueAt(column, row, table.pool) ?? inside(row) ?? null);
}

/**
 * Whether each row has the key, with a value or not. `byMembers` also finds an object in the columns that spell
 * out its members, as a case's table does.
 */
export function presenceOf(rows: Rows | Table, field: string, byMembers: boolean): Vector {
  const members = byMembers ? [...rows.fields()].filter((name) => name.startsWith(`${field}.`)) : [];
  const data = doubles(rows.length);
  for (const name of [field, ...members]) {
    const cells = rows.vector(name);
    for (let row = 0; row < data.length; row++) if (tagAt(cells, row) !== ABSENT) data[row] = 1;
  }
  if (!("name" in rows)) return uniform(BOOL, data);
  const inside = finder(rows, field);
  for (let row = 0; inside && row < data.length; row++) if (data[row] === 0 && inside(row) !== undefined) data[row] = 1;
  return uniform(BOOL, data);
}

/** Looks for the field inside a row's nested values. Undefined when no row can hold it there. */
function finder(table: Table, field: string): ((row: number) => Json | undefined) | undefined {
  const holders = [...table.columns.values()]
    .filter(({ name, mask }) => (mask & NESTED) !== 0 && field.startsWith(`${name}.`))
    .sort((a, b) => b.name.length - a.name.length)
    .map((column) => ({ cells: column.vector(table.length), path: field.slice(column.name.length + 1) }));
  if (holders.length === 0) return undefined;
  return (row) => {
    for (const { cells, path } of holders) {
      const found = memberAt(valueAt(cells, row, table.pool), path);
      if (found !== undefined) return found;
    }
    return undefined;
  };
}
