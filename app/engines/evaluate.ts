/** Measures evaluated by an engine. Only counts, values and the first witnesses come back. */
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { type Outcome, passes, type Verdict } from "../../core/engine/evaluate.ts";
import { type Frame, NO_ROWS } from "../../core/engine/frame.ts";
import { type Measure, scansOf } from "../../core/measure/plan.ts";
import type { Check } from "../../core/sql/checks.ts";
import { type Database, evidenceChecks, type MeasureQuery, queryOf, sizeOf, totalsOf } from "../../core/sql/query.ts";
import { isFilter, type RowSet } from "../../core/sql/rows.ts";
import { type Cells, valuesIn } from "../../core/sql/table.ts";
import { kindsOf } from "../../core/sql/term.ts";
import { firstRowsQuery, frameOf, sharedRowsQuery } from "../../core/sql/witnesses.ts";
import type { Scalar } from "../../core/value.ts";
import type { Engine } from "./engine.ts";
import { isQueryFailure, Totals } from "./totals.ts";

/** With more witnesses than this, a scan of its own stops at once, and beats numbering them all in a shared one. */
const MOST_ROWS_SHARED = 1_000_000;
const MOST_FILTERS_SHARED = 200;

/** A verdict that still lacks its witnesses. */
interface Counted extends Omit<Verdict, "witnesses"> {
  readonly query: MeasureQuery;
  readonly count: number;
}

export interface Evaluation {
  readonly engine: Engine;
  readonly database: Database;
  readonly mostWitnesses: number;
  onMeasure(measure: Measure): void;
}

export interface Evaluated {
  readonly outcomes: ReadonlyMap<Measure, Outcome>;
  /** Relations with no rows, of those that a green measure with no witnesses read. */
  readonly empty: ReadonlySet<string>;
}

export async function evaluateOnEngine(measures: readonly Measure[], evaluation: Evaluation): Promise<Evaluated> {
  const { engine, database } = evaluation;
  const outcomes = new Map<Measure, Outcome>();
  /** A fault of one measure leaves the others to be judged. */
  const attempt = async (measure: Measure, work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (!isQueryFailure(error)) throw error;
      outcomes.set(measure, { kind: "error", diagnostic: error.diagnostics[0] });
    }
  };

  const queries: MeasureQuery[] = [];
  for (const measure of measures) await attempt(measure, () => queries.push(queryOf(measure, database)));
  const keyChecks = evidenceChecks(database);
  const totals = new Totals(engine, [
    ...keyChecks.flatMap(({ suspects }) => suspects ?? []),
    ...queries.flatMap(totalsOf),
    ...[...database.tables.keys()].map((relation) => sizeOf(relation, database)),
  ]);
  const invalid = await firstFailure(keyChecks, totals, evaluation);
  if (invalid) {
    for (const measure of measures) outcomes.set(measure, { kind: "error", diagnostic: invalid });
    return { outcomes, empty: new Set() };
  }

  const verdicts: Counted[] = [];
  for (const query of queries) {
    evaluation.onMeasure(query.measure);
    await attempt(query.measure, async () => verdicts.push(await verdictOf(query, totals, evaluation)));
  }
  const shared = await sharedWitnesses(verdicts, evaluation);
  for (const verdict of verdicts) {
    const { query: { measure }, kind, value, unmet } = verdict;
    await attempt(measure, async () => {
      outcomes.set(measure, {
        kind,
        value,
        unmet,
        witnesses: await witnessesOf(verdict, shared.get(verdict), evaluation),
      });
    });
  }
  const empty = new Set<string>();
  for (const { query } of verdicts.filter(({ kind, count }) => kind === "green" && count === 0)) {
    for (const { relation } of scansOf(query.measure.source)) {
      if (Number(await totals.of(sizeOf(relation, database))) === 0) empty.add(relation);
    }
  }
  return { outcomes, empty };
}

async function verdictOf(query: MeasureQuery, totals: Totals, evaluation: Evaluation): Promise<Counted> {
  const check = async (checks: readonly Check[]): Promise<void> => {
    const failure = await firstFailure(checks, totals, evaluation);
    if (failure) throw new Fault(failure);
  };
  await check(query.requirementChecks);
  for (const { requirement, count } of query.requirements) {
    if (count && Number(await totals.of(count)) > 0) continue;
    return { query, kind: "no-evidence", value: 0n, count: 0, unmet: requirement };
  }
  await check(query.checks);
  const count = Number(await totals.of(query.count));
  const cells: (string | null)[] = [];
  for (const kind of kindsOf(query.value)) {
    cells.push(await totals.of({ from: query.count.from, sql: query.value[kind]! }));
  }
  const value = count === 0 ? 0n : valuesIn(cells, [query.value])[0] as Scalar;
  const kind = passes(query.measure, value) ? "green" : "red";
  return { query, kind, value, count: Number(await totals.of(query.witnessCount)) };
}

async function firstFailure(
  checks: readonly Check[],
  totals: Totals,
  evaluation: Evaluation,
): Promise<Diagnostic | undefined> {
  for (const { suspects, isCertain, culprits, explain } of checks) {
    if (suspects && Number(await totals.of(suspects)) === 0) continue;
    const sample = await firstRows(culprits, 1, evaluation);
    if (isCertain || sample.length > 0) return explain(sample);
  }
  return undefined;
}

async function firstRows(rows: RowSet, most: number, { engine, database }: Evaluation): Promise<Frame> {
  return frameOf(rows, await engine.query(firstRowsQuery(rows, most)), database.run.pool);
}

/** The witnesses of filters over one table, from one scan of it. Those that it leaves out are asked for one by one. */
async function sharedWitnesses(verdicts: readonly Counted[], evaluation: Evaluation): Promise<Map<Counted, Cells[]>> {
  const { engine, mostWitnesses } = evaluation;
  const found = new Map<Counted, Cells[]>();
  const filters = verdicts.filter(({ query, count }) =>
    isFilter(query.witnesses) && count > 0 && count <= MOST_ROWS_SHARED
  );
  for (const ofTable of Map.groupBy(filters, ({ query }) => query.count.from).values()) {
    while (ofTable.length > 1) {
      const batch = ofTable.splice(0, MOST_FILTERS_SHARED);
      const sql = sharedRowsQuery(engine.dialect, batch.map(({ query }) => query.witnesses), mostWitnesses);
      const rows = await engine.query(sql).catch((error) => isQueryFailure(error) ? undefined : Promise.reject(error));
      for (const [i, verdict] of batch.entries()) {
        const own = rows?.filter((cells) => cells[i] !== null && Number(cells[i]) <= mostWitnesses);
        if (own) {
          found.set(
            verdict,
            own.sort((a, b) => Number(a[i]) - Number(b[i])).map((cells) => cells.slice(batch.length)),
          );
        }
      }
    }
  }
  return found;
}

async function witnessesOf(
  { query, count }: Counted,
  known: Cells[] | undefined,
  evaluation: Evaluation,
): Promise<Frame> {
  if (count === 0) return { ...NO_ROWS, omitted: 0 };
  const frame = known
    ? frameOf(query.witnesses, known, evaluation.database.run.pool)
    : await firstRows(query.witnesses, evaluation.mostWitnesses, evaluation);
  return { ...frame, omitted: Math.max(0, count - frame.length) };
}
