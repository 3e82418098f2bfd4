import { nearest } from "../suggest.ts";
import type { Json } from "../value.ts";
import { memberAt, presenceOf } from "./nested.ts";
import type { Table } from "./table.ts";

const ROWS_LOOKED_AT = 1000;

/** For a dotted field that no row has, the path in the rows that it is most likely a misspelling of. */
export function nearPath(table: Table, field: string): string | undefined {
  if (presenceOf(table, field, true).data.includes(1)) return undefined;
  const keys = field.split(".");
  let holders: Json[] = Array.from({ length: Math.min(table.length, ROWS_LOOKED_AT) }, (_, row) => table.fact(row));
  for (const [at, key] of keys.entries()) {
    const members = holders.map((holder) => memberAt(holder, key) ?? null).filter((member) => member !== null);
    if (members.length === 0) {
      const near = nearest(key, new Set(holders.flatMap((holder) => holder instanceof Map ? [...holder.keys()] : [])));
      return near === undefined ? undefined : keys.with(at, near).join(".");
    }
    holders = members;
  }
  return undefined;
}
