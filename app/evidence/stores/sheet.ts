/** One sheet to one relation. A row's number in the sheet stands for its line. */
import type { Range } from "@e965/xlsx";
import type { Table } from "../../../core/store/table.ts";
import { type Intake, knownName } from "../intake.ts";
import { failAtLine, Grid, isEmptyCell } from "../table/grid.ts";
import { knownFields } from "../table/header.ts";
import { headerIndex } from "../table/layout.ts";
import { messages as tableMessages } from "../table/messages.ts";
import { footnotesStart } from "./footnotes.ts";
import { messages } from "./messages.ts";
import { addressOf, type Sheet } from "./sheet_cells.ts";

const SAMPLED_ROWS = 200;

export function readSheet(sheet: Sheet, table: Table, intake: Intake): void {
  const known = knownFields(intake.options.expectations?.get(table.name));
  const { first, last } = headerRows(sheet, known);

  if (rowsBetween(0, first - 1).some((row) => sheet.filledIn(row).length > 0)) {
    intake.notes.push(tableMessages.skippedTitle(intake.file, first + 1));
  }
  if (last > first) intake.notes.push(messages.stackedHeader(intake.file, first + 1, last + 1));
  const footnotes = footnotesStart(sheet, last + 1);
  if (footnotes < sheet.height) intake.notes.push(messages.skippedFootnotes(intake.file, footnotes + 1));
  const bottom = rowsBetween(last, footnotes - 1).findLast((row) => sheet.filledIn(row).length > 0) ?? last;
  // A title or a footnote may stand in a column that the table does not use.
  const below = rowsBetween(first, bottom);
  const columns = sheet.columns.filter((column) => below.some((row) => sheet.isFilled(row, column)));
  const grid = new Grid(headerOf(sheet, rowsBetween(first, last), columns, known), last + 1, table, intake);

  // A cell that is merged down over several rows is each one's.
  const merges = Map.groupBy(sheet.merges.filter(({ s, e }) => s.r > last && e.r > s.r), ({ s }) => s.r);
  const mergeIn = new Map<number, Range>();
  for (let row = last + 1; row <= bottom; row++) {
    for (const merge of merges.get(row) ?? []) mergeIn.set(merge.s.c, merge);
    const record = columns.map((column, i) => {
      const merge = mergeIn.get(column);
      const from = merge && row <= merge.e.r ? merge.s.r : row;
      if (sheet.isUncomputed(from, column) && grid.isUsed(i)) {
        failAtLine(row + 1, messages.uncomputed(addressOf(from, column)));
      }
      return sheet.cell(from, column);
    });
    if (record.every(isEmptyCell) && !columns.some((column) => sheet.isUncomputed(row, column))) {
      grid.addEmptyRow(row + 1);
    } else grid.addRow(record, row + 1);
  }
  grid.finish();
}

/** Whether one of the sheet's first rows has a cell that names one of `fields`. */
export function namesAny(sheet: Sheet, fields: readonly string[]): boolean {
  return rowsBetween(0, Math.min(SAMPLED_ROWS, sheet.height) - 1).some((row) =>
    sheet.filledIn(row).some((column) => knownName(textAt(sheet, row, column), fields) !== undefined)
  );
}

function rowsBetween(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

function textAt(sheet: Sheet, row: number, column: number): string {
  return String(sheet.cell(row, column) ?? "");
}

/** The row that a CSV's header would be, and those that merged cells tie to it. */
function headerRows(sheet: Sheet, known: readonly string[]): { first: number; last: number } {
  const { merges, columns } = sheet;
  const mergeAt = (row: number, column: number): Range | undefined =>
    merges.find((merge) => covers(merge, row, column));
  const top = rowsBetween(0, sheet.height - 1).find((row) => sheet.filledIn(row).length > 0) ?? 0;
  const sample = rowsBetween(top, Math.min(top + SAMPLED_ROWS, sheet.height) - 1);
  const found = headerIndex(sample.map((row) => columns.map((column) => textAt(sheet, row, column))), known);
  if (found < 0) failAtLine(top + 1, tableMessages.noHeader());

  /** Whether `row` names groups of the columns that the next row names. */
  const isAboveNames = (row: number): boolean => {
    if (merges.some(({ s, e }) => s.r <= row && row < e.r)) return true;
    const groups = merges.filter(({ s, e }) => e.r === row && e.c > s.c && sheet.isFilled(s.r, s.c));
    const under = sheet.filledIn(row + 1);
    const isTitle = sheet.filledIn(row).length === 1 && groups[0]?.s.c <= under[0] && row < top + found;
    const isNamed = ({ s, e }: Range): boolean => under.filter((column) => s.c <= column && column <= e.c).length > 1;
    const areNames = row < top + found ||
      under.every((column) => typeof sheet.cell(row + 1, column) === "string") ||
      under.every((column) => mergeAt(row, column));
    return groups.length > 0 && !isTitle && groups.every(isNamed) && areNames;
  };
  let first = top + found;
  let last = first;
  while (first > top && isAboveNames(first - 1)) first--;
  while (last + 1 < sheet.height && isAboveNames(last)) last++;
  return { first, last: last > first && namesIndex(sheet, first, last) ? last + 1 : last };
}

/** Under a header of several rows, pandas adds one for the names of its index, empty if that has none. */
function namesIndex(sheet: Sheet, first: number, last: number): boolean {
  const isNameless = (column: number): boolean => rowsBetween(first, last).every((row) => !sheet.isFilled(row, column));
  const isMerged = (column: number): boolean => sheet.merges.some((merge) => covers(merge, last, column));
  return sheet.filledIn(last + 1).every((column) => isNameless(column) && !isMerged(column));
}

function covers({ s, e }: Range, row: number, column: number): boolean {
  return s.r <= row && row <= e.r && s.c <= column && column <= e.c;
}

/** `Sales` over `Q1` is `Sales Q1`; or `Q1`, if the project knows that name and no other column has it. */
function headerOf(
  sheet: Sheet,
  rows: readonly number[],
  columns: readonly number[],
  known: readonly string[],
): string[] {
  const levels = columns.map((column) =>
    rows.flatMap((row) => {
      const merge = rows.length > 1 ? sheet.merges.find((each) => covers(each, row, column)) : undefined;
      const text = merge && merge.s.r < row ? "" : textAt(sheet, row, merge?.s.c ?? column);
      return text === "" ? [] : [text];
    })
  );
  const leaves = levels.map((texts) => texts.at(-1) ?? "");
  return levels.map((texts, i) => {
    const joined = texts.join(" ");
    const isOnly = leaves.indexOf(leaves[i]) === leaves.lastIndexOf(leaves[i]);
    return isOnly && knownName(leaves[i], known) && !knownName(joined, known) ? leaves[i] : joined;
  });
}
