/** Where a value stands in a table, a list or a benchmark's summary. */
import type { Axis, Name } from "./axis.ts";

export interface Place {
  readonly axis: Axis;
  readonly name: Name;
}

export interface Cell {
  /** One for each column of names in its row. */
  readonly rows: readonly Place[];
  /** For `key=value` and for a list, the key. */
  readonly column?: Place;
  /** The keys of a text are no one table's, so another key is a weaker rival than another column. */
  readonly isKey?: boolean;
  /** Of a benchmark, where a time with no other word is the mean or the median. */
  readonly isTiming?: boolean;
}

/** It gives the cell at a place of one line, from the start and end of the value. */
export type CellFinder = (start: number, end: number) => Cell | undefined;
