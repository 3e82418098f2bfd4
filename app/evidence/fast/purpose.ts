import type { RunningRelation } from "../../../core/engine/running/relation.ts";
import type { ScanSizes } from "../../../core/engine/running/scan.ts";
import type { Measure } from "../../../core/measure/plan.ts";
import type { Table } from "../../../core/store/table.ts";

/** The sizes at which the fast path changes its ways. Tests make them tiny, to meet every boundary in a few rows. */
export interface Tuning extends ScanSizes {
  /** The plain reader is done with a smaller file before the scanner has started. */
  readonly fewestBytes: number;
  /** The most that one thread scans at a time. */
  readonly chunkBytes: number;
  /** Starting a thread takes as long as scanning a good part of this. */
  readonly bytesPerThread: number;
  /** Besides the main one, which also runs the measures and so cannot keep up with many. */
  readonly mostThreads: number;
  /** Chunks that the main thread may scan ahead, while it waits for another thread's. */
  readonly chunksAhead: number;
}

export const TUNING: Tuning = {
  fewestBytes: 1 << 20,
  chunkBytes: 960 << 10,
  bytesPerThread: 24 << 20,
  get mostThreads() {
    return Math.min(navigator.hardwareConcurrency - 1, 7);
  },
  chunksAhead: 2,
  witnessesKept: 1024,
  groupsInFirstBatch: 5000,
  groups: 500_000,
  rowsRedone: 1_000_000,
};

/** What the evidence is read for. Knowing it, a reader need not hold what these measures do not use. */
export class Purpose {
  /** The tables that the fast path has filled. A later file of the same relation goes on where the last one stopped. */
  readonly scanned: Map<Table, RunningRelation> = new Map();

  constructor(readonly measures: readonly Measure[], readonly tuning: Tuning = TUNING) {}
}
