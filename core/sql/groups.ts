/** A `group` step: its result is a table of its own, with one more column that says whether making a group failed. */
import type { Grouping } from "../measure/plan.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { aggregated, keyOfGroup, keyParts } from "./aggregate.ts";
import { type Scope, termOf } from "./expression.ts";
import { type Factor, fromClause, type RowSet } from "./rows.ts";
import { cellsOf, type SqlTable, valuesIn } from "./table.ts";
import {
  ABSENT,
  any,
  boundsOf,
  countWhere,
  FALSE,
  hasValue,
  kindsOf,
  mapParts,
  stored,
  type Term,
  TRUE,
} from "./term.ts";

export interface Groups {
  readonly factor: Factor;
  /** True of a group that could not be made. */
  readonly failed: string;
  /** True of an incoming row that is to blame for that. */
  readonly refuses: string;
}

export function groupsOf(rows: RowSet, step: Grouping, scope: Scope): Groups {
  const { dialect } = scope;
  const row = "grouped";
  const keys = step.keys.map(({ name, expression }) => ({ name, term: termOf(expression, scope) }));
  const aggregates = step.aggregates.map((each) => ({ name: each.name, ...aggregated(each, scope, TRUE) }));
  const keyFails = any(keys.flatMap(({ term }) => [term.fails, hasValue({ nested: term.nested })]));
  const failed = any([
    keyFails === FALSE ? FALSE : `(${countWhere(keyFails)} > 0)`,
    ...aggregates.map(({ value }) => value.fails),
  ]);
  // A repeated name keeps its first place and its last value.
  const columns = [
    ...new Map([
      ...keys.map(({ name, term }) => [name, keyOfGroup(term)] as const),
      ...aggregates.map(({ name, value }) => [name, value] as const),
    ]),
  ];
  const selected = columns.flatMap(([, term], i) => kindsOf(term).map((kind) => `${term[kind]} AS ${kind}_${i + 1}`));
  // Engines take a bare constant for the number of a column, or refuse it.
  const parts = keys.flatMap(({ term }) => keyParts(dialect, term)).map((part) => `COALESCE(${part}, NULL)`);
  const grouping = parts.length > 0 ? `GROUP BY ${parts.join(", ")}` : "HAVING COUNT(*) > 0";
  const list = [...selected, `${failed} AS failed`, "COUNT(*) AS members"].join(", ");
  const terms = (row: string): Term[] =>
    columns.map(([, term], i) =>
      stored({ ...mapParts(term, (_, kind) => `${row}.${kind}_${i + 1}`), ...boundsOf(term) })
    );
  const table: SqlTable = {
    from: `(SELECT ${list} FROM ${fromClause(rows)} ${grouping})`,
    field: (row, name) => terms(row)[columns.findIndex(([each]) => each === name)] ?? ABSENT,
    cells: (row) => terms(row).flatMap((term) => cellsOf(dialect, term)),
    fact: (cells) => new Map(valuesIn(cells, terms(row)).map((value, i) => [columns[i][0], value])),
  };
  return {
    factor: { alias: GROUP_ALIAS, row, table },
    failed: failed === FALSE ? FALSE : `${row}.failed`,
    refuses: any([keyFails, ...aggregates.map(({ refuses }) => refuses)]),
  };
}
