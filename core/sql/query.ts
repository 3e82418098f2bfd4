/** A measure as questions for an engine. It is a value, which `judge` asks a part at a time and `sql` prints whole. */
import { aggregateGroups } from "../engine/aggregate.ts";
import { group } from "../engine/group.ts";
import { messages as engineMessages } from "../engine/messages.ts";
import {
  type Expression,
  type Measure,
  offenceOf,
  type Requirement,
  type Scan,
  scansOf,
  type Source,
  type Step,
} from "../measure/plan.ts";
import type { Run } from "../scalars/function.ts";
import { aggregated, operandOf, refusing } from "./aggregate.ts";
import { type Check, keyChecks, predicateChecks, readingChecks, replaying, where } from "./checks.ts";
import type { Dialect } from "./dialect.ts";
import { factorsRead, type Scope, termOf } from "./expression.ts";
import { groupsOf } from "./groups.ts";
import {
  type Condition,
  countOf,
  type Factor,
  fromClause,
  narrowed,
  type RowSet,
  rowsOf,
  scanOf,
  type Total,
} from "./rows.ts";
import type { SqlTable } from "./table.ts";
import { cast, FALSE, kindsOf, type Term } from "./term.ts";

/** What measures are translated against. */
export interface Database {
  readonly dialect: Dialect;
  readonly tables: ReadonlyMap<string, SqlTable>;
  readonly run: Run;
}

export interface MeasureQuery {
  readonly measure: Measure;
  /** Of the conditions in `requires`. They come first, since an error there wins over a lack of evidence. */
  readonly requirementChecks: readonly Check[];
  /** Each is met when its count is above 0. A relation that was not given has none. */
  readonly requirements: ReadonlyArray<{ readonly requirement: Requirement; readonly count?: Total }>;
  /** In the order of the steps, and then the summary's. */
  readonly checks: readonly Check[];
  readonly witnesses: RowSet;
  readonly witnessCount: Total;
  /** Of the rows that reach the summary. */
  readonly count: Total;
  /** Aggregates over the same `from` as the count. They stand for the value unless that is 0. */
  readonly value: Term;
}

/** Every relation that the measure reads must have a table. */
export function queryOf(measure: Measure, database: Database): MeasureQuery {
  const required = measure.requirements.map((requirement) => requirementOf(requirement, database));
  const factors: Factor[] = [];
  for (const scan of scansOf(measure.source)) factors.push(factorOf(scan, factors, database));
  const checks = aliasChecks(measure.source, factors);
  let rows: RowSet = { factors, conditions: [] };
  for (const step of measure.steps) rows = afterStep(rows, step, database, checks);

  const { summary } = measure;
  const scope = { ...database, factors: rows.factors };
  const { from, guard } = scanOf(rows);
  const operand = operandOf(summary, scope);
  const value = aggregated(scope.dialect, summary, operand, guard);
  if (value.fails !== FALSE) {
    const oneGroup = { codes: new Int32Array(1), count: 1 };
    checks.push({
      suspects: { from, sql: cast(value.fails, "INTEGER") },
      isCertain: true,
      culprits: where(rows, refusing(scope.dialect, summary, operand)),
      explain: replaying(summary.path, scope, (sample) => aggregateGroups(summary, sample, oneGroup, scope.run)),
    });
  }
  const offence = offenceOf(measure);
  const witnesses = offence ? afterStep(rows, { kind: "donde", predicate: offence }, database, checks) : rows;
  return {
    measure,
    requirementChecks: required.flatMap((each) => each.checks),
    requirements: required,
    checks,
    witnesses,
    witnessCount: countOf(witnesses),
    count: countOf(rows),
    value,
  };
}

/** Those that make the whole evidence invalid, whichever measure is judged. */
export function evidenceChecks(database: Database): Check[] {
  return [...database.tables.keys()].flatMap((relation) => {
    const factor = factorOf({ relation, alias: relation }, [], database);
    return [...readingChecks(factor), ...keyChecks(factor, { ...database, factors: [] })];
  });
}

export function sizeOf(relation: string, database: Database): Total {
  return countOf(rowsOf(factorOf({ relation, alias: relation }, [], database)));
}

/** A table has the same name in every query, unless it is there twice, so that scans of it can be told to be one. */
function factorOf(scan: Pick<Scan, "relation" | "alias">, others: readonly Factor[], { tables }: Database): Factor {
  const table = tables.get(scan.relation)!;
  const earlier = others.filter((factor) => factor.table === table).length;
  const row = `t${[...tables.keys()].indexOf(scan.relation) + 1}${earlier > 0 ? `_${earlier + 1}` : ""}`;
  return { alias: scan.alias, row, table };
}

function requirementOf(
  requirement: Requirement,
  database: Database,
): MeasureQuery["requirements"][number] & { checks: Check[] } {
  const { relation, condition } = requirement;
  if (!database.tables.has(relation)) return { requirement, checks: [] };
  const rows = rowsOf(factorOf({ relation, alias: condition?.alias ?? "" }, [], database));
  const checks: Check[] = [];
  const meeting = condition
    ? afterStep(rows, { kind: "donde", predicate: condition.predicate }, database, checks)
    : rows;
  return { requirement, count: countOf(meeting), checks };
}

/** A repeated alias is an error once both of its sides have rows. */
function aliasChecks(source: Source, factors: readonly Factor[]): Check[] {
  if (source.kind === "de") return [];
  const scans = scansOf(source);
  const onLeft = scansOf(source.left).length;
  const inner = [
    ...aliasChecks(source.left, factors.slice(0, onLeft)),
    ...aliasChecks(source.right, factors.slice(onLeft)),
  ];
  const repeated = scans.find((scan, i) => scans.findIndex((other) => other.alias === scan.alias) < i);
  if (!repeated) return inner;
  const diagnostic = { ...engineMessages.repeatedAlias(repeated.alias), path: `${repeated.path}.2` };
  return [...inner, { isCertain: false, culprits: { factors, conditions: [] }, explain: () => diagnostic }];
}

/** The rows that `step` leaves. Its checks are added to `checks`. */
function afterStep(rows: RowSet, step: Step, database: Database, checks: Check[]): RowSet {
  const scope = { ...database, factors: rows.factors };
  if (step.kind === "donde") {
    checks.push(...predicateChecks(rows, step.predicate, scope));
    return narrowed(rows, ...conjunctsOf(step.predicate, scope));
  }
  if (step.kind === "sin") {
    const other = factorOf(step.scan, rows.factors, database);
    const pairs = { ...rows, factors: [...rows.factors, other] };
    const pairScope = { ...database, factors: pairs.factors };
    checks.push(...predicateChecks(pairs, step.predicate, pairScope));
    const matches = narrowed(rowsOf(other), ...conjunctsOf(step.predicate, pairScope));
    return narrowed(rows, { sql: `NOT EXISTS (SELECT 1 FROM ${fromClause(matches)})` });
  }
  const { factor, failed, refuses } = groupsOf(rows, step, scope);
  if (failed !== FALSE) {
    const { path } = step.aggregates[0] ?? step.keys[0].expression;
    checks.push({
      suspects: countOf(where(rowsOf(factor), failed)),
      isCertain: true,
      culprits: where(rows, refuses),
      explain: replaying(path, scope, (sample) => group(sample, step, scope.run)),
    });
  }
  return rowsOf(factor);
}

/** Failures are checked apart, so here `and` can be SQL's own, in which an engine finds the equalities to join by. */
function conjunctsOf(predicate: Expression, scope: Scope): Condition[] {
  if (predicate.kind === "y") return predicate.operands.flatMap((operand) => conjunctsOf(operand, scope));
  const [factor = scope.factors[0], other] = factorsRead(predicate, scope);
  return [{ sql: termOf(predicate, scope).boolean ?? FALSE, factor: other ? undefined : factor }];
}

/** All that a query may ask for. */
export function totalsOf(query: MeasureQuery): Total[] {
  const { requirementChecks, requirements, checks, count, witnessCount, value } = query;
  return [
    ...[...requirementChecks, ...checks].flatMap(({ suspects }) => suspects ?? []),
    ...requirements.flatMap(({ count }) => count ?? []),
    count,
    witnessCount,
    ...kindsOf(value).map((kind) => ({ from: count.from, sql: value[kind]! })),
  ];
}
