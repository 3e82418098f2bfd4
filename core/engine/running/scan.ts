/** The first steps of one measure, run on each batch of its relation as it is read. */
import { Fault } from "../../diagnostic.ts";
import type { Aggregation, Expression, Grouping } from "../../measure/plan.ts";
import type { Run } from "../../scalars/function.ts";
import { withScratch } from "../../store/arrays.ts";
import type { Batch, BatchedTable } from "../../store/batched_table.ts";
import { filter } from "../expression.ts";
import { type Frame, frameOver, NO_ROWS, rowOf } from "../frame.ts";
import { group } from "../group.ts";
import type { HeadStart } from "../head_start.ts";
import { RunningTotals } from "./totals.ts";
import { RunningWitnesses } from "./witnesses.ts";

/** Filters over one relation, and then a grouping, a summary, or neither. */
export interface ScanPlan {
  readonly alias: string;
  /** The fields that it reads, and those of them that `tiene` asks about. */
  readonly fields: readonly string[];
  readonly asked: readonly string[];
  readonly predicates: readonly Expression[];
  readonly grouping?: Grouping;
  readonly summary?: Aggregation;
  /** Where only some of the summary's rows are witnesses, what they meet. */
  readonly offence?: Expression;
}

export interface ScanSizes {
  readonly witnessesKept: number;
  /** With more groups than this in the first batch, or than `groups` in all, grouping whole columns is faster. */
  readonly groupsInFirstBatch: number;
  readonly groups: number;
  /** Up to so many rows, a measure that raised runs again on whole columns, so that of its faults it gives the usual one. */
  readonly rowsRedone: number;
}

export class RunningScan {
  /** It gave up, and the work needs the whole columns. */
  isAbandoned = false;
  #failed?: { readonly index: number; readonly textBuilt: number };
  #textBuilt = 0;
  readonly #witnesses: RunningWitnesses;
  readonly #totals?: RunningTotals;

  /** `start` is the state in which each evaluation begins. */
  constructor(readonly plan: ScanPlan, readonly table: BatchedTable, readonly start: Run, readonly sizes: ScanSizes) {
    const { grouping, summary } = plan;
    this.#witnesses = new RunningWitnesses(table, sizes.witnessesKept, (index) => this.#witnessesIn(index));
    if (grouping) this.#totals = new RunningTotals(grouping.keys, grouping.aggregates);
    else if (summary && summary.aggregate !== "contar") this.#totals = new RunningTotals([], [summary]);
  }

  take(batch: Batch): void {
    if (this.isAbandoned || this.#failed) return;
    const run = { ...this.start, pool: batch.pool, textBuilt: this.#textBuilt };
    try {
      withScratch(() => this.#advance(batch, run));
      this.#textBuilt = run.textBuilt;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.#failed = { index: batch.index, textBuilt: this.#textBuilt };
    }
  }

  resume(run: Run): HeadStart | undefined {
    if (this.#missedMembers()) return undefined;
    if (this.#failed && this.table.length > this.sizes.rowsRedone) {
      this.#raise(this.#failed.index, { ...run, textBuilt: this.#failed.textBuilt });
    }
    if (this.isAbandoned || this.#failed || run.textBuilt + this.#textBuilt > run.limits.texto_construido) return;
    run.textBuilt += this.#textBuilt;
    const { alias, predicates, grouping } = this.plan;
    if (grouping) return { steps: predicates.length + 1, frame: this.#totals!.frame(grouping, this.table, run) };
    const count = this.#witnesses.length;
    const frame = count === 0 ? NO_ROWS : frameOver(alias, this.#witnesses);
    return {
      steps: predicates.length,
      frame,
      value: this.#totals?.groupCount ? this.#totals.resultOf(0, 0) : BigInt(count),
    };
  }

  /** `tiene(p.a)` also looks in columns such as `a.b`, which nothing named before the rows were read. */
  #missedMembers(): boolean {
    const { asked, fields } = this.plan;
    return [...this.table.fields()].some((field) =>
      asked.some((name) => field.startsWith(`${name}.`)) && !fields.includes(field)
    );
  }

  #advance(batch: Batch, run: Run): void {
    const frame = this.#filtered(batch, run);
    if (!this.plan.grouping) this.#witnesses.take(batch, this.#offenders(frame, run));
    if (frame.length === 0 || !this.#totals) return;
    const { groups, groupsInFirstBatch } = this.sizes;
    const isTaken = this.#totals.take(frame, batch.firstRow, run, batch.index === 0 ? groupsInFirstBatch : groups);
    this.isAbandoned = !isTaken || this.#totals.groupCount > groups;
  }

  #filtered(batch: Batch, run: Run): Frame {
    const { alias, predicates } = this.plan;
    const narrowed = (frame: Frame, predicate: Expression) =>
      frame.length === 0 ? frame : filter(frame, predicate, run);
    return predicates.reduce(narrowed, frameOver(alias, batch));
  }

  #offenders(frame: Frame, run: Run): Frame {
    return this.plan.offence ? filter(frame, this.plan.offence, run) : frame;
  }

  #witnessesIn(index: number): Int32Array {
    const batch = this.table.batchAt(index, this.plan.fields);
    const run = { ...this.start, pool: batch.pool };
    const { length, bindings } = this.#offenders(this.#filtered(batch, run), run);
    return new Int32Array(length).map((_, row) => batch.firstRow + rowOf(bindings[0], row));
  }

  /**
   * Runs the batch that failed by itself, now that a message can name all of the relation's fields. It returns if
   * the fault needs earlier rows too, as a sum that overflows does.
   */
  #raise(index: number, state: Run): void {
    const { fields, grouping, summary } = this.plan;
    const batch = this.table.batchAt(index, fields);
    const run = { ...state, pool: batch.pool };
    const frame = this.#filtered(batch, run);
    if (grouping) group(frame, grouping, run);
    else if (summary) group(frame, { kind: "agrupar", keys: [], aggregates: [{ ...summary, name: "" }] }, run);
  }
}
