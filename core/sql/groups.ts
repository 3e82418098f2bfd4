/** A `group` step: its result is a table of its own, with one more column that says whether making a group failed. */
import type { Grouping } from "../measure/plan.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { aggregated, keyOfGroup, keyParts, operandOf, refusing } from "./aggregate.ts";
import { type Scope, termOf } from "./expression.ts";
import { type Factor, fromClause, type RowSet } from "./rows.ts";
import { cellsOf, type SqlTable, valuesIn } from "./table.ts";
import {
  ABSENT,
  any,
  boundsOf,
  countWhere,
  FALSE,
  hasNoValue,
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
  const keyTerms = step.keys.map(({ expression }) => termOf(expression, scope));
  const operands = step.aggregates.map((each) => operandOf(each, scope));
  // Each is computed in a subquery, and so written once, however often an aggregate uses it.
  const inputs: string[] = [];
  const named = (sql: string): string => `input_${inputs.includes(sql) ? inputs.indexOf(sql) + 1 : inputs.push(sql)}`;
  const asInput = (term: Term): Term => stored({ ...mapParts(term, named), ...boundsOf(term) });
  const keys = keyTerms.map(asInput);
  const aggregates = step.aggregates.map((each, i) => aggregated(dialect, each, asInput(operands[i]), TRUE));
  const keyFails = any(keyTerms.flatMap((term, i) => [
    term.fails === FALSE ? FALSE : term.fails === hasNoValue(term) ? hasNoValue(keys[i]) : named(term.fails),
    hasValue({ nested: keys[i].nested }),
  ]));
  const failed = any([
    keyFails === FALSE ? FALSE : `(${countWhere(keyFails)} > 0)`,
    ...aggregates.map(({ fails }) => fails),
  ]);
  // A repeated name keeps its first place and its last value.
  const columns = [
    ...new Map([
      ...step.keys.map(({ name }, i) => [name, keyOfGroup(keys[i])] as const),
      ...step.aggregates.map(({ name }, i) => [name, aggregates[i]] as const),
    ]),
  ];
  const selected = columns.flatMap(([, term], i) => kindsOf(term).map((kind) => `${term[kind]} AS ${kind}_${i + 1}`));
  const parts = keys.flatMap((key) => keyParts(dialect, key));
  const grouping = parts.length > 0 ? `GROUP BY ${parts.join(", ")}` : "HAVING COUNT(*) > 0";
  const list = [...selected, `${failed} AS failed`, "COUNT(*) AS members"].join(", ");
  const inputList = inputs.map((sql, i) => `${sql} AS input_${i + 1}`).join(", ") || "1 AS input_1";
  const terms = (row: string): Term[] =>
    columns.map(([, term], i) =>
      stored({ ...mapParts(term, (_, kind) => `${row}.${kind}_${i + 1}`), ...boundsOf(term) })
    );
  const table: SqlTable = {
    from: `(SELECT ${list} FROM (SELECT ${inputList} FROM ${fromClause(rows)}) AS inputs ${grouping})`,
    field: (row, name) => terms(row)[columns.findIndex(([each]) => each === name)] ?? ABSENT,
    cells: (row) => terms(row).flatMap((term) => cellsOf(dialect, term)),
    fact: (cells) => new Map(valuesIn(cells, terms(row)).map((value, i) => [columns[i][0], value])),
  };
  return {
    factor: { alias: GROUP_ALIAS, row, table },
    failed: failed === FALSE ? FALSE : `${row}.failed`,
    refuses: any([
      ...keyTerms.flatMap(({ fails, nested }) => [fails, hasValue({ nested })]),
      ...step.aggregates.map((each, i) => refusing(dialect, each, operands[i])),
    ]),
  };
}
