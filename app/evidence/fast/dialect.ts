import type { BatchedTable, Cells } from "../../../core/store/batched_table.ts";
import type { JsonObject } from "../../../core/value.ts";
import type { Slot } from "./slot.ts";

/** The file has something that the scanner cannot vouch for, so the plain reader takes all of it. */
export class Unfit extends Error {}

/** What differs from one format to another, for rows that the scanner reads. */
export interface Dialect {
  /** The scanner's settings, for a column of each of `fields`. */
  settingsFor(fields: readonly string[]): Uint8Array;
  cellsIn(slot: Slot, fields: readonly string[]): Cells;
  /** Sees each batch once, and tells the table of its fields. Returns its first row with an explicit `null`, or -1. */
  survey(slot: Slot, cells: Cells, table: BatchedTable): number;
  /** A row, from its first byte up to the next row's, as the plain reader gives it. */
  factOf(bytes: Uint8Array): JsonObject;
}
