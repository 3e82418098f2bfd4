/**
 * A column's type depends on all of its cells, and only our reader knows the rules. So DuckDB sorts the cells by their
 * shape, such as `9,999.99`, and sends one of each: the reader decides on those as it would on them all.
 */
import { WHITE_SPACE } from "../../../core/sql/pattern.ts";
import { all, FALSE, not, when } from "../../../core/sql/term.ts";
import { NOTE_MARK } from "../../evidence/table/grid.ts";
import { USUAL } from "../../evidence/table/markers.ts";
import type { ColumnRules } from "../../evidence/table/types.ts";
import type { Session } from "../session.ts";
import { anyOf, isBlank, isNamedMarker, isPaddedMatch, literally, PADDING } from "./cells.ts";
import type { CsvScan } from "./csv_scan.ts";

/** A column with more shapes than this is text, whichever they are. */
const MOST_SHAPES = 2000;
const LONGEST_WORD = 16;
const SPACE = anyOf(WHITE_SPACE);
const NOTE = `(?i)${NOTE_MARK.source}`;
const PAD = anyOf(PADDING);

export interface Survey {
  /** For each column, a cell of each shape, as written. */
  readonly samples: readonly string[][];
  readonly repeatsHeader: boolean;
  readonly hasEmptyRows: boolean;
}

export function isEmptyRow({ header }: CsvScan): string {
  return all(header.map((_, i) => isBlank(`cell_${i + 1}`)));
}

export async function surveyOf(session: Session, scan: CsvScan, rules: readonly ColumnRules[]): Promise<Survey> {
  const { header } = scan;
  const cells = rules.map(({ markers }, i) => when(not(isNamedMarker(`cell_${i + 1}`, markers)), `cell_${i + 1}`));
  const isHeader = header.length === 1
    ? FALSE
    : all(header.map((name, i) => isPaddedMatch(`COALESCE(cell_${i + 1}, '')`, [literally(name)])));
  const entries = [...cells, when(isHeader, "'yes'"), when(isEmptyRow(scan), "'yes'")];
  const exact = rules.flatMap(({ declared }, i) => declared?.type === "booleano" ? [i] : []);
  const unnested = `SELECT unnest(range(${entries.length})) AS place, unnest([${
    entries.join(", ")
  }]) AS cell FROM ${scan.from()}`;
  // What the reader might refuse comes first, so that it is never among those left out.
  const isTelling = `(${isPaddedMatch("sample", [...USUAL].map(literally))} OR ` +
    `regexp_matches(sample, '${NOTE}|^#|total|^sum|^${SPACE}|${SPACE}$|[\\r\\n]'))`;
  const rows = await session.query(
    `SELECT CAST(place AS VARCHAR) AS c1, sample AS c2 FROM (SELECT place, MIN(cell) AS sample FROM (${unnested}) ` +
      `WHERE cell IS NOT NULL GROUP BY place, ${shapeOf(exact)}) ` +
      `QUALIFY row_number() OVER (PARTITION BY place ORDER BY ${isTelling} DESC, sample) <= ${MOST_SHAPES}`,
  );
  const samples = entries.map((): string[] => []);
  for (const [place, cell] of rows) samples[Number(place)].push(cell!);
  return {
    samples: samples.slice(0, header.length),
    repeatsHeader: samples[header.length].length > 0,
    hasEmptyRows: samples[header.length + 1].length > 0,
  };
}

/**
 * Digits are all alike, except a leading zero and zeros after a decimal mark, and so is all that can only be text. Cells of
 * `exact` columns are their own shape. The commonest cells are told by one pattern, since `translate` is ten times slower.
 */
function shapeOf(exact: readonly number[]): string {
  const has = (pattern: string): string => `regexp_matches(cell, '${pattern}')`;
  const flags = (...patterns: string[]): string =>
    patterns.map((pattern, i) => `CASE WHEN ${has(pattern)} THEN '${i}' ELSE '' END`).join(" || ");
  const zeros = flags("^[^0-9]*0", `[.,]0+${SPACE}*$`);
  const spacing = flags(`^${PAD}|${PAD}$`, `^${SPACE}*$`, '^\\s+"', "\\r", "\\t.*\\n|\\n.*\\t");
  const prose = `concat('text ', ${when(has(NOTE), "'note'")}, ${when(has(`^${SPACE}|${SPACE}$|[\\r\\n]`), spacing)})`;
  return [
    "CASE",
    ...exact.length > 0 ? [`WHEN place IN (${exact.join(", ")}) THEN cell`] : [],
    `WHEN ${has("^[1-9][0-9]*$")} THEN repeat('9', strlen(cell))`,
    `WHEN ${
      has("^-?[0-9]+[.][0-9]+$")
    } THEN concat_ws(' ', starts_with(cell, '-'), strpos(cell, '.'), strlen(cell), ${zeros})`,
    `WHEN NOT ${has("[0-9]")} THEN CASE WHEN length(cell) <= ${LONGEST_WORD} THEN cell ELSE ${prose} END`,
    `WHEN ${has("^[^#]*([A-DF-Za-df-z]|[0-9][-:/][0-9])")} THEN ${prose}`,
    `ELSE translate(cell, '012345678', '999999999') || ' ' || ${zeros}`,
    "END",
  ].join(" ");
}
