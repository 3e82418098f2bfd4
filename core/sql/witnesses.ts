/** Asking for a few rows, and making a frame of what comes back. */
import type { Frame } from "../engine/frame.ts";
import { memberAt } from "../store/nested.ts";
import type { Rows } from "../store/table.ts";
import type { TextPool } from "../store/text_pool.ts";
import { fromValues } from "../store/vector.ts";
import type { JsonObject } from "../value.ts";
import type { Dialect } from "./dialect.ts";
import { fromClause, type RowSet, scanOf } from "./rows.ts";
import type { Cells } from "./table.ts";
import { any, cast, countWhere, when } from "./term.ts";

/** Clients tell the columns of a row apart by name. */
export function selectList(columns: readonly string[]): string {
  return columns.map((sql, i) => `${sql} AS c${i + 1}`).join(", ") || "'' AS c1";
}

export function firstRowsQuery(rows: RowSet, most: number): string {
  const cells = rows.factors.flatMap(({ table, row }) => table.cells(row));
  return `SELECT ${selectList(cells)} FROM ${fromClause(rows)} LIMIT ${most}`;
}

/**
 * The first rows of several filters over one table, in one scan. A row starts with a cell for each filter, which is
 * its place among that filter's rows, or NULL.
 */
export function sharedRowsQuery(dialect: Dialect, filters: readonly RowSet[], most: number): string {
  const [{ table, row }] = filters[0].factors;
  const guards = filters.map((filter) => scanOf(filter).guard);
  const places = guards.map((guard) => when(guard, `${countWhere(guard)} OVER (ROWS UNBOUNDED PRECEDING)`));
  const columns = [...places, ...table.cells(row)];
  const numbered = `SELECT ${selectList(columns)} FROM ${scanOf(filters[0]).from} WHERE ${any(guards)}`;
  const kept = columns.map((_, i) => i < places.length ? cast(`c${i + 1}`, dialect.textType) : `c${i + 1}`);
  const isEarly = any(places.map((_, i) => `numbered.c${i + 1} <= ${most}`));
  return `SELECT ${selectList(kept)} FROM (${numbered}) AS numbered WHERE ${isEarly} LIMIT ${most * filters.length}`;
}

export function frameOf({ factors }: RowSet, rows: readonly Cells[], pool: TextPool): Frame {
  let end = 0;
  const bindings = factors.map(({ alias, row, table }) => {
    const start = end;
    end += table.cells(row).length;
    return { alias, rows: rowsOfFacts(rows.map((cells) => table.fact(cells.slice(start, end))), pool), picks: 0 };
  });
  return { length: rows.length, bindings };
}

function rowsOfFacts(facts: readonly JsonObject[], pool: TextPool): Rows {
  return {
    length: facts.length,
    fields: () => new Set(facts.flatMap((fact) => [...fact.keys()])),
    vector: (field) => fromValues(facts.length, pool, (row) => memberAt(facts[row], field) ?? null),
    fact: (row) => facts[row],
    origin: () => undefined,
  };
}
