/** What a user may say of how to read a table. */
export interface TableOptions {
  /** Cells that mean "missing": `TEXT`, or `COLUMN=TEXT`. */
  readonly nullMarkers?: readonly string[];
  /** Cells that are values, though they look like a marker or are one in other columns. Written as the markers are. */
  readonly notMissing?: readonly string[];
  /** Unsaid, a row of empty cells is kept if a measure asks what the relation's rows have. */
  readonly emptyRows?: "keep" | "skip";
  /** Whether `"` encloses a cell, or is a character like any other. */
  readonly quotes?: "csv" | "none";
}
