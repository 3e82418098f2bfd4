/** The working rows of a pipeline, as SQL: some tables, and the conditions that the steps so far have put on them. */
import type { SqlTable } from "./table.ts";
import { all, countWhere, TRUE } from "./term.ts";

export interface Factor {
  /** As the measure calls it. */
  readonly alias: string;
  /** As the query calls it. */
  readonly row: string;
  readonly table: SqlTable;
}

export interface Condition {
  readonly sql: string;
  /** Set when it reads that table alone, and holds no subquery. */
  readonly factor?: Factor;
}

export interface RowSet {
  readonly factors: readonly Factor[];
  readonly conditions: readonly Condition[];
}

/** An aggregate over all of `from`. Totals with the same `from` are computed in one scan. */
export interface Total {
  readonly from: string;
  readonly sql: string;
}

export function rowsOf(factor: Factor): RowSet {
  return { factors: [factor], conditions: [] };
}

export function narrowed(rows: RowSet, ...conditions: Condition[]): RowSet {
  return { ...rows, conditions: [...rows.conditions, ...conditions] };
}

/** Whether they are some rows of one table, which a scan of that table can pick out. */
export function isFilter({ factors, conditions }: RowSet): boolean {
  return factors.length === 1 && conditions.every(({ factor }) => factor === factors[0]);
}

/** What follows FROM, with its WHERE. */
export function fromClause({ factors, conditions }: RowSet): string {
  const tables = factors.map(({ table, row }) => `${table.from} AS ${row}`).join(" CROSS JOIN ");
  const condition = all(conditions.map(({ sql }) => sql));
  return condition === TRUE ? tables : `${tables} WHERE ${condition}`;
}

/** The rows are those of `from` where `guard` holds. A filter stays out of `from`, so that others can share it. */
export function scanOf(rows: RowSet): { from: string; guard: string } {
  if (!isFilter(rows)) return { from: fromClause(rows), guard: TRUE };
  return { from: fromClause(rowsOf(rows.factors[0])), guard: all(rows.conditions.map(({ sql }) => sql)) };
}

export function countOf(rows: RowSet): Total {
  const { from, guard } = scanOf(rows);
  return { from, sql: countWhere(guard) };
}
