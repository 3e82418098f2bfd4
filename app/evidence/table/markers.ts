/** Which cells stand for a missing value. Nothing but an empty cell does, until the user says so. */
import type { TableOptions } from "./options.ts";

/** What R, pandas, databases and spreadsheets write. Letter case counts: `Na` is sodium, and `none` is often a choice. */
export const USUAL: ReadonlySet<string> = new Set(
  "NA N/A n/a N.A. n.a. <NA> NULL null Null (null) (NULL) [NULL] \\N NaN nan -NaN -nan NaT None N/D n/d S/D s/d - -- --- — – ?"
    .split(" "),
);
// Its source also goes to DuckDB. The bundle would spell the accents of a literal as \u escapes, which DuckDB refuses.
export const SPREADSHEET_ERROR = new RegExp(
  "^#(N\\/?[ADV]|[¡¿]?(DIV\\/0|VALUE|VALOR|REF|NUM|NULL|NULO|NAME|NOMBRE|SPILL|CALC)[!?])$",
);
/** Among numbers, these can mean nothing else either. */
const PLACEHOLDER =
  /^(-?inf(inity)?|n\/?[ad]|s\/d|null|nil|none|nan|missing|unknown|-+|\.{1,3}|[—–?]|#[\p{L}/¡!?0]+)$/iu;
const WHOLE_FLOAT = /^(-?\d+)[.,]0+$/;

export function isUsualMarker(cell: string): boolean {
  return USUAL.has(cell) || (cell[0] === "#" && SPREADSHEET_ERROR.test(cell));
}

export function isPlaceholder(cell: string): boolean {
  return isUsualMarker(cell) || PLACEHOLDER.test(cell);
}

/** What is said of one column's cells. Each is asked of with no spaces around it. */
export interface Markers {
  readonly missing: ReadonlySet<string>;
  readonly values: ReadonlySet<string>;
}

/** `names` are all that the column goes by. A measure that compares it with a text, one of `compared`, takes that for a value. */
export function markersOf(names: readonly string[], options: TableOptions, compared: Iterable<string> = []): Markers {
  const forColumn = (entries: readonly string[] = []): string[] =>
    entries.map((entry) => {
      const name = names.find((each) => entry.startsWith(`${each}=`));
      return (name === undefined ? entry : entry.slice(name.length + 1)).trim();
    });
  const values = forColumn(options.notMissing);
  const missing = new Set(forColumn(options.nullMarkers).filter((marker) => !values.includes(marker)));
  return { missing, values: new Set([...values, ...compared]) };
}

export function isMissing(cell: string, { missing, values }: Markers): boolean {
  if (missing.has(cell)) return true;
  if (cell === "") return !values.has("");
  // A column of floats spells the marker -999 as -999.0.
  return missing.size > 0 && missing.has(WHOLE_FLOAT.exec(cell)?.[1] ?? cell);
}
