/** What the rows of one column show. */
import type { Table } from "../../../core/store/table.ts";
import { valueAt } from "../../../core/store/vector.ts";
import { isScalar, type Scalar } from "../../../core/value.ts";

export interface Profile {
  readonly relation: string;
  readonly field: string;
  readonly rows: number;
  /** The rows that have a value. */
  readonly filled: number;
  /** Each value that is not nested, once. */
  readonly values: ReadonlySet<Scalar>;
  /** All of its values are of this one kind, if they are. */
  readonly kind?: "text" | "number" | "boolean";
}

const KINDS = { string: "text", bigint: "number", number: "number", boolean: "boolean" } as const;

export function profileOf(table: Table, field: string): Profile {
  const cells = table.vector(field);
  const values = new Set<Scalar>();
  const kinds = new Set<Profile["kind"]>();
  let filled = 0;
  for (let row = 0; row < table.length; row++) {
    const value = valueAt(cells, row, table.pool);
    if (value === null) continue;
    filled++;
    if (isScalar(value)) values.add(value);
    kinds.add(KINDS[typeof value as keyof typeof KINDS]);
  }
  const kind = kinds.size === 1 ? [...kinds][0] : undefined;
  return { relation: table.name, field, rows: table.length, filled, values, kind };
}
