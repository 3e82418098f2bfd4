/** Where the scanners put what they read. */
import {
  CELLS,
  COLUMN_CELLS,
  COLUMN_COUNT,
  DEFERRED,
  DEFERRED_COUNT,
  MASKS,
  MOST_ROWS,
  ROW_LINES,
  ROW_STARTS,
  TAGS,
} from "./layout.ts";

// The tags of core/store/vector.ts.
export const INT = 1;
export const FLOAT = 2;
export const BOOL = 4;
export const TEXT = 8;
export const ABSENT = 16;
/** The cell is in the list of deferred values. */
export const PENDING = 0;

export function clearColumns(): void {
  for (let column = 0; column < load<i32>(COLUMN_COUNT); column++) {
    memory.fill(TAGS + column * COLUMN_CELLS, <u8> ABSENT, MOST_ROWS);
  }
  store<i32>(DEFERRED_COUNT, 0);
}

export function setCell(column: i32, row: i32, tag: i32, value: f64): void {
  const cell = column * COLUMN_CELLS + row;
  store<u8>(cell, tag, TAGS);
  store<f64>(cell << 3, value, CELLS);
}

export function markRow(row: i32, offset: i32, lines: i32): void {
  store<i32>(row << 2, offset, ROW_STARTS);
  store<i32>(row << 2, lines, ROW_LINES);
}

export function defer(column: i32, row: i32, first: i32, second: i32): void {
  const count = load<i32>(DEFERRED_COUNT);
  const entry = DEFERRED + (count << 4);
  store<i32>(entry, row);
  store<i32>(entry, column, 4);
  store<i32>(entry, first, 8);
  store<i32>(entry, second, 12);
  store<i32>(DEFERRED_COUNT, count + 1);
}

/** Forgets what a row that was given up on left behind, finds each column's kinds, and zeroes the absent cells. */
export function closeColumns(rows: i32): void {
  let deferred = load<i32>(DEFERRED_COUNT);
  while (deferred > 0 && load<i32>(DEFERRED + ((deferred - 1) << 4)) >= rows) deferred--;
  store<i32>(DEFERRED_COUNT, deferred);
  for (let column = 0; column < load<i32>(COLUMN_COUNT); column++) {
    const first = column * COLUMN_CELLS;
    const mask = kindsIn(TAGS + first, rows);
    store<i32>(column << 2, mask, MASKS);
    if ((mask & ABSENT) == 0) continue;
    for (let cell = first; cell < first + rows; cell++) {
      store<i64>(cell << 3, select<i64>(0, load<i64>(cell << 3, CELLS), load<u8>(cell, TAGS) == ABSENT), CELLS);
    }
  }
}

function kindsIn(tags: i32, rows: i32): i32 {
  let kinds: u64 = 0;
  let row = 0;
  for (; row + 8 <= rows; row += 8) kinds |= load<u64>(tags + row);
  for (; row < rows; row++) kinds |= <u64> load<u8>(tags + row);
  kinds |= kinds >> 32;
  kinds |= kinds >> 16;
  return <i32> (kinds | (kinds >> 8)) & 0xff;
}
