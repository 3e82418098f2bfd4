/**
 * The scanner, in AssemblyScript: a stretch of a file into columns, checking every byte. `deno task scanner` compiles
 * this folder into ../scanner.embedded.ts. It words no error: it stops, and the plain reader says what is wrong.
 */
import { clearColumns, closeColumns } from "./columns.ts";
import { guessCsvRow, scanCsv } from "./csv_rows.ts";
import { guessJsonRow, scanJson } from "./json_rows.ts";
import {
  CHECKSUM,
  CSV,
  END,
  FIRST_NULL,
  FORMAT,
  INPUT,
  IS_CLOSED,
  KEY_COUNT,
  PADDING,
  ROW_LIMIT,
  ROWS,
  START,
} from "./layout.ts";
import { preparePowers } from "./numbers.ts";
import { clearTexts, closeTexts } from "./texts.ts";

/** A wrong guess lands inside a row, and soon meets what no row is followed by. Then the next one is tried. */
const MOST_GUESSES = 32;

/**
 * Scans `length` bytes of input, through the first row that ends at `stop` or later. With `mustGuess`, the input starts
 * anywhere, and the caller has to check that START is where the rows before it ended.
 */
export function scan(length: i32, stop: i32, endsFile: bool, mustGuess: bool): void {
  const end = INPUT + length;
  memory.fill(end, 0, PADDING);
  preparePowers();
  store<i32>(ROWS, 0);
  let at = INPUT;
  for (let guesses = 0; guesses < MOST_GUESSES; guesses++) {
    const start = mustGuess ? guessRow(at, end) : at;
    if (start == 0) return;
    at = scanFrom(start, INPUT + stop, endsFile ? end : 0);
    if (!mustGuess || at - start > (stop >> 2) || load<i32>(ROWS) == load<i32>(ROW_LIMIT)) return;
    if (at == end) return;
  }
}

function guessRow(start: i32, end: i32): i32 {
  return load<i32>(FORMAT) == CSV ? guessCsvRow(start, end) : guessJsonRow(start, end);
}

function scanFrom(start: i32, stop: i32, fileEnd: i32): i32 {
  clearColumns();
  clearTexts();
  store<i32>(IS_CLOSED, 0);
  store<i32>(FIRST_NULL, -1);
  store<i32>(KEY_COUNT, 0);
  const end = load<i32>(FORMAT) == CSV ? scanCsv(start, stop, fileEnd) : scanJson(start, stop, fileEnd);
  closeColumns(load<i32>(ROWS));
  closeTexts();
  store<i32>(START, start - INPUT);
  store<i32>(END, end - INPUT);
  store<i32>(CHECKSUM, checksum(start, end));
  return end;
}

/** By which a stretch that is read again is known to be the same. Fletcher's two sums, in four lanes. */
function checksum(start: i32, end: i32): i32 {
  let sums = i32x4.splat(0);
  let weighted = sums;
  let at = start;
  for (; at + 16 <= end; at += 16) {
    const block = v128.load(at);
    sums = i32x4.add(sums, v128.xor(block, i32x4.shr_u(block, 13)));
    weighted = i32x4.add(weighted, sums);
  }
  const lanes = i32x4.add(i32x4.mul(sums, i32x4.splat(0x01000193)), i32x4.shl(weighted, 1));
  let sum = i32x4.extract_lane(lanes, 0) + 3 * i32x4.extract_lane(lanes, 1) + 5 * i32x4.extract_lane(lanes, 2) +
    7 * i32x4.extract_lane(lanes, 3);
  for (; at < end; at++) sum = sum * 31 + <i32> load<u8>(at);
  return sum;
}
