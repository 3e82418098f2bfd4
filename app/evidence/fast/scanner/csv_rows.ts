/** The rows of a CSV, each cell read as its column's plan says. It stops before the first row that it cannot vouch for. */
import { byteAt, countLines, isAscii, lines, resetLines } from "./bytes.ts";
import { BOOL, defer, FLOAT, INT, markRow, PENDING, setCell, TEXT } from "./columns.ts";
import { cellEnd, isPadded, LINE_FEED, readCell, RETURN, SPACE } from "./csv_cells.ts";
import {
  AS_ASCII,
  AS_BOOLEAN,
  AS_FLOAT,
  AS_INTEGER,
  AS_TEXT,
  DELIMITER,
  EMPTY_ROWS,
  FINDINGS,
  FIRST_EMPTY_LINE,
  FORM_AMBIGUOUS,
  FORM_BOOLEAN,
  FORM_DECIMAL,
  FORM_EXPONENT,
  FORM_INTEGER,
  HEADING_COUNT,
  IS_CLOSED,
  LINES,
  MOST_DIGITS,
  NAME_COUNT,
  PLAN_BYTES,
  PLAN_COLUMN,
  PLAN_HEADING,
  PLAN_KIND,
  PLAN_MARK,
  PLANS,
  ROW_LIMIT,
  ROWS,
  SKIPS_EMPTY_ROWS,
  WIDTH,
} from "./layout.ts";
import { digitAt, numberDecimals, numberTag, numberValue, readNumber } from "./numbers.ts";
import { areSame, draft, intern, textFor } from "./texts.ts";

// Four letters as one little-endian word, and the bits that make them small.
const TRUE = 0x65757274;
const FALS = 0x736c6166;
const LOWER_CASE = 0x20202020;
const HASH_SIGN = 0x23;

/** Of the row being read: whether a cell surely has something in it, and how many equal their headings. */
let isFilled = false;
let headingsMet = 0;
/** Rows of empty cells that were stepped over, and the lines before the first. */
let emptyRows = 0;
let firstEmptyLine = 0;

/** A line feed may be inside quotes, so this is only a guess. 0 if there is none. */
export function guessCsvRow(start: i32, end: i32): i32 {
  for (let at = start; at < end; at++) if (byteAt(at) == LINE_FEED) return afterEmptyLines(at + 1, 0);
  return 0;
}

/** Reads rows from `start` through the first that ends at `stop` or later. Returns where the next one starts. */
export function scanCsv(start: i32, stop: i32, fileEnd: i32): i32 {
  const limit = load<i32>(ROW_LIMIT);
  for (let place = 0; place < load<i32>(WIDTH); place++) store<i64>(place << 3, <i64> -1 << 32, FINDINGS);
  resetLines();
  emptyRows = 0;
  let at = start;
  let rows = 0;
  while (rows < limit) {
    markRow(rows, at - start, lines);
    const end = readRow(at, rows, fileEnd);
    if (end == 0) break;
    const next = byteAt(end) > SPACE && byteAt(end) != load<i32>(DELIMITER) ? end : afterEmptyLines(end, fileEnd);
    if (next == 0) break;
    at = next;
    rows++;
    store<i32>(LINES, lines);
    store<i32>(EMPTY_ROWS, emptyRows);
    if (next == fileEnd) store<i32>(IS_CLOSED, 1);
    if (next == fileEnd || end > stop) break;
  }
  store<i32>(ROWS, rows);
  store<i32>(FIRST_EMPTY_LINE, firstEmptyLine);
  return at;
}

/** The position after the end of a line, or 0 if none is at `at`. */
function afterLineEnd(at: i32, fileEnd: i32): i32 {
  const feed = at + <i32> (byteAt(at) == RETURN);
  if (byteAt(feed) != LINE_FEED) return at == fileEnd ? at : 0;
  countLines(1);
  return feed + 1;
}

/** Steps over blank lines and rows of empty cells. 0 if it cannot tell where the next row starts, or they are rows too. */
function afterEmptyLines(start: i32, fileEnd: i32): i32 {
  const delimiter = load<i32>(DELIMITER);
  let line = start;
  while (line != fileEnd) {
    let at = line;
    let hasCells = false;
    for (; byteAt(at) == SPACE || byteAt(at) == delimiter; at++) if (byteAt(at) == delimiter) hasCells = true;
    const linesBefore = lines;
    const next = afterLineEnd(at, fileEnd);
    // With one column, a blank line before a row is a row too.
    if (next == 0) {
      return byteAt(at) == 0 || byteAt(at) == RETURN || (line != start && load<i32>(WIDTH) == 1) ? 0 : line;
    }
    if (hasCells && !load<i32>(SKIPS_EMPTY_ROWS)) return 0;
    if (hasCells && emptyRows++ == 0) firstEmptyLine = linesBefore;
    line = next;
  }
  return line;
}

function readRow(start: i32, row: i32, fileEnd: i32): i32 {
  const delimiter = load<i32>(DELIMITER);
  const last = load<i32>(WIDTH) - 1;
  isFilled = false;
  headingsMet = 0;
  let at = start;
  for (let place = 0; place <= last; place++) {
    at = inline.always(readValue(at, place, row, fileEnd));
    if (at == 0 || (place < last && byteAt(at++) != delimiter)) return 0;
  }
  while (byteAt(at) == delimiter) at++;
  if (!isFilled || headingsMet == load<i32>(HEADING_COUNT)) return 0;
  return afterLineEnd(at, fileEnd);
}

function readValue(start: i32, place: i32, row: i32, fileEnd: i32): i32 {
  const delimiter = load<i32>(DELIMITER);
  const plan = PLANS + place * PLAN_BYTES;
  const kind = load<i32>(plan, PLAN_KIND);
  const column = load<i32>(plan, PLAN_COLUMN);
  // Most numbers and booleans stand bare, and are read where they are.
  if (kind >= AS_BOOLEAN) {
    const mark = load<i32>(plan, PLAN_MARK);
    const end = kind == AS_BOOLEAN
      ? booleanEnd(start)
      : inline.always(readNumber(start, mark == delimiter ? -1 : mark));
    const next = byteAt(end);
    if (end != 0 && (next == delimiter || next == LINE_FEED || next == RETURN)) {
      if (inline.always(takeValue(start, end, place, row))) return end;
    }
  }
  const end = inline.always(readCell(start));
  // A cell that the input cuts short must not be taken for one of the column's.
  if (end == 0 || (byteAt(end) == 0 && end != fileEnd)) return 0;
  if (cellEnd == draft) return end;
  if (isHeading(load<i32>(plan, PLAN_HEADING))) headingsMet++;
  if (kind != AS_TEXT && (kind != AS_ASCII || !isAscii(draft, cellEnd))) takeDraft(place, row);
  else if (cellEnd - draft > load<i32>(MOST_DIGITS) && mayBeNumber()) return 0;
  else {
    noteFilled(place, row);
    if (column >= 0) takeText(place, column, row);
  }
  return end;
}

function isHeading(name: i32): bool {
  return name != 0 && load<i32>(name) == cellEnd - draft && areSame(name + 4, draft, cellEnd - draft);
}

/** The plain reader refuses an integer past the limit on digits, even among texts. */
function mayBeNumber(): bool {
  return <u32> ((byteAt(draft) | 0x20) - 0x61) >= 26 && (isPadded || digitAt(cellEnd - 1) < 10);
}

function noteFilled(place: i32, row: i32): void {
  if (!isPadded) isFilled = true;
  if (load<i32>(place << 3, FINDINGS + 4) < 0) store<i32>(place << 3, row, FINDINGS + 4);
}

function takeText(place: i32, column: i32, row: i32): void {
  const mayMarkMissing = isPadded || byteAt(draft) == HASH_SIGN;
  // No marker that this plan is used with ends in a digit. Any other cell is looked up among them.
  const text = digitAt(cellEnd - 1) < 10 ? inline.always(textFor(column, cellEnd)) : intern(cellEnd);
  if (mayMarkMissing || text < load<i32>(NAME_COUNT)) deferCell(place, row, text);
  else setCell(column, row, TEXT, <f64> text);
}

/** A cell that was quoted, or had spaces around it, or is not of its column's kind. */
function takeDraft(place: i32, row: i32): void {
  const plan = PLANS + place * PLAN_BYTES;
  const kind = load<i32>(plan, PLAN_KIND);
  store<u8>(cellEnd, 0);
  if (kind >= AS_BOOLEAN) {
    const end = kind == AS_BOOLEAN ? booleanEnd(draft) : readNumber(draft, load<i32>(plan, PLAN_MARK));
    if (end == cellEnd && takeValue(draft, end, place, row)) return;
  }
  noteFilled(place, row);
  deferCell(place, row, intern(cellEnd));
}

function deferCell(place: i32, row: i32, text: i32): void {
  const column = load<i32>(PLANS + place * PLAN_BYTES, PLAN_COLUMN);
  if (column >= 0) setCell(column, row, PENDING, 0);
  defer(place, row, text, 0);
}

function booleanEnd(start: i32): i32 {
  const word = load<i32>(start) | LOWER_CASE;
  const isFalse = <i32> (word == FALS) & <i32> ((byteAt(start + 4) | 0x20) == 0x65);
  return (<i32> (word == TRUE) | isFalse) != 0 ? start + 4 + isFalse : 0;
}

/** Takes the boolean or the number just read, unless it is one for the plain reader. */
function takeValue(start: i32, end: i32, place: i32, row: i32): bool {
  const plan = PLANS + place * PLAN_BYTES;
  const kind = load<i32>(plan, PLAN_KIND);
  let tag = BOOL;
  let value = <f64> (start + 5 - end);
  let form = FORM_BOOLEAN;
  if (kind != AS_BOOLEAN) {
    if (numberTag == PENDING || (kind == AS_INTEGER && numberTag != INT)) return false;
    tag = kind == AS_FLOAT ? FLOAT : INT;
    value = numberValue;
    form = numberTag == INT ? FORM_INTEGER : formOfFloat(start, load<i32>(plan, PLAN_MARK));
  }
  const column = load<i32>(plan, PLAN_COLUMN);
  if (column >= 0) setCell(column, row, tag, value);
  store<i32>(place << 3, load<i32>(place << 3, FINDINGS) | form, FINDINGS);
  isFilled = true;
  if (load<i32>(place << 3, FINDINGS + 4) < 0) store<i32>(place << 3, row, FINDINGS + 4);
  return true;
}

function formOfFloat(start: i32, mark: i32): i32 {
  if (numberDecimals != 3) return numberDecimals == 0 ? FORM_EXPONENT : FORM_DECIMAL;
  const first = start + <i32> (byteAt(start) == 0x2d);
  const isShort = byteAt(first + 1) == mark || byteAt(first + 2) == mark || byteAt(first + 3) == mark;
  return isShort && digitAt(first) != 0 ? FORM_AMBIGUOUS : FORM_DECIMAL;
}
