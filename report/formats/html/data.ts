/** What the page carries for its script. */

/** A table's cells in one column. Row `i` holds `values[picks[i]]`, or `values[i]` where few repeat. */
export interface Column {
  readonly values: readonly string[];
  readonly picks?: readonly number[];
  /** In a column of places, where the values are files. 0 is for no line. */
  readonly lines?: readonly number[];
}

export interface TableData {
  readonly length: number;
  readonly columns: readonly Column[];
}

export const ROWS_A_PAGE = 50;

export function valueAt({ values, picks }: Column, row: number): string {
  return values[picks ? picks[row] : row];
}

export function cellAt(column: Column, row: number): string {
  const line = column.lines?.[row];
  return line ? `${valueAt(column, row)}:${line}` : valueAt(column, row);
}

/** The script's wording, in the page's language. `{name}` stands for a number. */
export interface ScriptWords {
  readonly rows: string;
  readonly rowsFound: string;
  readonly found: string;
  readonly nothingFound: string;
  readonly first: string;
  readonly previous: string;
  readonly next: string;
  readonly last: string;
  readonly page: string;
}
