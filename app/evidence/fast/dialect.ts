import type { BatchedTable, Cells } from "../../../core/store/batched_table.ts";
import type { JsonObject } from "../../../core/value.ts";
import type { Slot } from "./slot.ts";

/** The file has something that the scanner cannot vouch for, so the plain reader takes all of it. */
export class Unfit extends Error {}

/** What differs from one format to another, for rows that the scanner reads. */
export interface Dialect {
  /** The scanner's settings, for a column of each of `fields`. Equal texts of a `loose` one may get different numbers. */
  settingsFor(fields: readonly string[], loose?: ReadonlySet<string>): Uint8Array;
  /** Sees each batch first. False if it has made the settings change, and must be scanned again. */
  accepts(slot: Slot, fields: readonly string[]): boolean;
  cellsIn(slot: Slot, fields: readonly string[]): Cells;
  /**
   * Tells the table of the fields in a batch that was taken, and that starts on `line`.
   * Returns its first row with an explicit `null`, or -1.
   */
  survey(slot: Slot, table: BatchedTable, line: number): number;
  /** A row, from its first byte up to the next row's, as the plain reader gives it. */
  factOf(bytes: Uint8Array): JsonObject;
}
