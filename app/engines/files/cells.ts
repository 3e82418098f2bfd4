/** What our readers do to the text of a table's cell, as DuckDB's SQL. */
import { DUCKDB } from "../../../core/sql/dialects/duckdb.ts";
import { WHITE_SPACE } from "../../../core/sql/pattern.ts";
import { FALSE } from "../../../core/sql/term.ts";
import { hasLookalikes } from "../../evidence/table/lookalikes.ts";
import type { Markers } from "../../evidence/table/markers.ts";

const { quoteText } = DUCKDB;

/** What may pad a cell that has no quotes. */
export const PADDING = WHITE_SPACE.replace(/[\r\n]/g, "");

/** A pattern that matches just this text. */
export function literally(text: string): string {
  return text.replace(/\W/gu, (each) => DUCKDB.patterns.character(each.codePointAt(0)!));
}

export function anyOf(characters: string): string {
  return `[${literally(characters)}]`;
}

export function trimmed(cell: string, characters = WHITE_SPACE): string {
  return `regexp_replace(${cell}, '^${anyOf(characters)}+|${anyOf(characters)}+$', '', 'g')`;
}

/** Whether a cell matches one of `patterns`, white space around it aside. It is far faster than trimming each cell. */
export function isPaddedMatch(cell: string, patterns: readonly string[]): string {
  const space = `${anyOf(WHITE_SPACE)}*`;
  return `regexp_full_match(${cell}, ${quoteText(`${space}(?:${patterns.join("|")})${space}`)})`;
}

export function isBlank(cell: string): string {
  return `(${cell} IS NULL OR ${isPaddedMatch(cell, [])})`;
}

/** As `isMissing`, of a cell that is not blank. */
export function isNamedMarker(cell: string, { missing }: Markers): string {
  const patterns = [...missing].map((marker) => literally(marker) + (/^-?\d+$/.test(marker) ? "(?:[.,]0+)?" : ""));
  return patterns.length === 0 ? FALSE : isPaddedMatch(cell, patterns);
}

/** As `asCompared`. */
export function respelt(text: string, markers: Markers): string {
  if (!hasLookalikes(markers)) return text;
  const plain = `replace(replace(nfc_normalize(${text}), chr(160), ' '), chr(8239), ' ')`;
  const values = [...markers.values].map(quoteText).join(", ");
  return `CASE WHEN ${plain} IN (${values}) AND ${text} NOT IN (${values}) THEN ${plain} ELSE ${text} END`;
}
