/** Where our engine would raise. SQL would go on in silence, so each such place is a question put to the engine. */
import { collecting, type Diagnostic } from "../diagnostic.ts";
import { truthOf } from "../engine/expression.ts";
import { factsAt, type Frame } from "../engine/frame.ts";
import type { Expression, Grouping } from "../measure/plan.ts";
import { type Scope, termOf } from "./expression.ts";
import { groupsOf } from "./groups.ts";
import { messages } from "./messages.ts";
import { needsOf } from "./proof.ts";
import { countOf, type Factor, isFilter, narrowed, type RowSet, rowsOf, type Total } from "./rows.ts";
import { all, FALSE, hasNoValue, not, TRUE } from "./term.ts";

export interface Check {
  /** Where this is 0, nothing fails. With none, only `culprits` can tell. */
  readonly suspects?: Total;
  /** Whether a suspect is proof of a failure. Else it takes a culprit. */
  readonly isCertain: boolean;
  readonly culprits: RowSet;
  /** `sample` has one culprit, or none if no one row is to blame. */
  explain(sample: Frame): Diagnostic;
}

/**
 * Our engine does on the culprit what the other did, so the error is worded and placed as in a local judgement.
 * If ours has no trouble with that row, it holds a value that the other cannot work on.
 */
export function replaying(path: string, { dialect }: Scope, replay: (sample: Frame) => unknown): Check["explain"] {
  return (sample) => {
    if (sample.length === 0) return { ...messages.cannotAggregate(), path };
    const faults: Diagnostic[] = [];
    collecting(faults, () => replay(sample));
    return faults[0] ?? { ...messages.unsupportedRow(dialect.title, factsAt(sample, 0)), path };
  };
}

/** `rows` with a condition that reads all of them. */
export function where(rows: RowSet, sql: string): RowSet {
  return narrowed(rows, { sql, factor: rows.factors.length === 1 ? rows.factors[0] : undefined });
}

export function predicateChecks(rows: RowSet, predicate: Expression, scope: Scope): Check[] {
  const { boolean } = termOf(predicate, scope);
  if (boolean === TRUE || boolean === FALSE) return [];
  const culprits = where(rows, hasNoValue({ boolean }));
  const explain = replaying(predicate.path, scope, (sample) => truthOf(predicate, sample, scope.run));
  if (isFilter(rows)) return [{ suspects: countOf(culprits), isCertain: true, culprits, explain }];
  const needs = needsOf(predicate, scope);
  return [...Map.groupBy(needs, ({ factor }) => factor)].map(([factor, own]) => {
    const suspect = { sql: not(all(own.map(({ sql }) => sql))), factor };
    const earlier = rows.conditions.filter((condition) => condition.factor === factor);
    return {
      suspects: countOf(narrowed(rowsOf(factor), ...earlier, suspect)),
      isCertain: false,
      culprits: narrowed(culprits, suspect),
      explain,
    };
  });
}

export function readingChecks({ alias, row, table }: Factor): Check[] {
  return (table.unreadable ?? []).map((each) => {
    const culprits = where(rowsOf({ alias, row, table: each.table }), each.where(row));
    const explain = (sample: Frame): Diagnostic => each.explain(factsAt(sample, 0).get(alias)!);
    return { suspects: countOf(culprits), isCertain: true, culprits, explain };
  });
}

/** Every row has the fields of its table's key, and no two agree on them. */
export function keyChecks(factor: Factor, outer: Scope): Check[] {
  const { alias, row, table } = factor;
  if (!table.key) return [];
  const key = table.key.join(", ");
  const incomplete = table.key.map((name): Check => {
    const culprits = where(rowsOf(factor), hasNoValue({ ...table.field(row, name), nested: undefined }));
    const explain = (sample: Frame): Diagnostic =>
      messages.keyMissing(alias, key, name, factsAt(sample, 0).get(alias)!);
    return { suspects: countOf(culprits), isCertain: true, culprits, explain };
  });
  const keys: Grouping["keys"] = table.key.map((name) => ({
    name,
    expression: { kind: "field", alias, name, path: "" },
  }));
  const groups = groupsOf(rowsOf(factor), { kind: "agrupar", keys, aggregates: [] }, { ...outer, factors: [factor] });
  return [...incomplete, {
    isCertain: false,
    culprits: where(rowsOf(groups.factor), `${groups.factor.row}.members > 1`),
    explain: (sample) => messages.keyRepeated(alias, key, [...factsAt(sample, 0).values()][0]),
  }];
}
