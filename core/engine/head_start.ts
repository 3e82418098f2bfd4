/** Work on a measure that was done while its relation was being read. */
import type { Measure, Requirement } from "../measure/plan.ts";
import type { Run } from "../scalars/function.ts";
import type { Table } from "../store/table.ts";
import type { Scalar } from "../value.ts";
import type { Frame } from "./frame.ts";

export interface HeadStart {
  /** How many of the measure's steps were run, and the rows that came out of them. */
  readonly steps: number;
  readonly frame: Frame;
  /** The summary, if there are no more steps. The frame then holds its witnesses. */
  readonly value?: Scalar;
}

/** It throws what the work raised, or gives undefined if all of it must be done over the whole columns. */
export type Resume = (run: Run) => HeadStart | undefined;

export const HEAD_STARTS: WeakMap<Table, ReadonlyMap<Measure | Requirement, Resume>> = new WeakMap();

export function headStartOf(work: Measure | Requirement, table: Table | undefined, run: Run): HeadStart | undefined {
  return table && HEAD_STARTS.get(table)?.get(work)?.(run);
}
