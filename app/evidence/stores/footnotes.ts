/** The notes that people write under a sheet's table. A row that may be a fact with one cell is never taken for one. */
import { isEmptyCell, NOTE_MARK } from "../table/grid.ts";
import type { Sheet } from "./sheet_cells.ts";

const FEWEST_WORDS = 3;

/** The first row of the notes, or the sheet's height if it has none. `top` is the table's first row under its header. */
export function footnotesStart(sheet: Sheet, top: number): number {
  let tableEnd = sheet.height;
  while (tableEnd > top && mayBeNote(sheet, tableEnd - 1)) tableEnd--;
  // With one cell in every row, nothing tells a note from a fact.
  if (tableEnd === top) return sheet.height;
  let isApart = false;
  for (let row = tableEnd; row < sheet.height; row++) {
    const [column] = sheet.filledIn(row);
    if (column === undefined) {
      isApart = true;
      continue;
    }
    const text = sheet.cell(row, column) as string;
    const above = Array.from({ length: tableEnd - top }, (_, i) => sheet.cell(top + i, column))
      .filter((cell) => !isEmptyCell(cell)).map((cell) => typeof cell === "string" ? cell : "");
    const isMarked = NOTE_MARK.test(text) && !above.some((cell) => NOTE_MARK.test(cell));
    const isWide = sheet.merges.some(({ s, e }) => s.r === row && s.c === column && e.c > column);
    const isProse = wordsIn(text) >= FEWEST_WORDS && above.every((cell) => 2 * wordsIn(cell) < wordsIn(text));
    if (isMarked || (isApart && (isWide || isProse)) || (isWide && isProse)) return row;
    // It is a fact, so what follows must stand apart from it too.
    isApart = false;
  }
  return sheet.height;
}

function mayBeNote(sheet: Sheet, row: number): boolean {
  const [column, other] = sheet.filledIn(row);
  if (column === undefined) return true;
  return other === undefined && typeof sheet.cell(row, column) === "string";
}

function wordsIn(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}
