/** The text of a CSV's cell, as the plain reader's parser gives it. It is written as the draft of a text. */
import { byteAt, characterLength, countLines, spaceLength, spaceLengthBefore } from "./bytes.ts";
import { DELIMITER, HAS_QUOTES } from "./layout.ts";
import { draft } from "./texts.ts";

export const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
const QUOTE = 0x22;

export let cellEnd = 0;
/** Whether white space was left at either end of the cell. */
export let isPadded = false;

/** Returns the position after the cell, or 0 to give up on the row. The caller checks what stands there. */
export function readCell(start: i32): i32 {
  const delimiter = load<i32>(DELIMITER);
  let at = start;
  if (byteAt(at) <= QUOTE || byteAt(at) >= 0x80) {
    if (delimiter != TAB) { while (byteAt(at) == SPACE) at++; }
    if (byteAt(at) == QUOTE && load<i32>(HAS_QUOTES)) return readQuoted(at + 1, delimiter);
    at = afterLeadingSpace(at, delimiter);
  }
  at = inline.always(copyUntilMark(at, draft, delimiter));
  if (!isCellEnd(at, delimiter) || byteAt(cellEnd - 1) == SPACE) return finishUnquoted(at, delimiter);
  isPadded = false;
  return at;
}

function isCellEnd(at: i32, delimiter: i32): bool {
  const byte = byteAt(at);
  return byte == delimiter || byte == LINE_FEED || byte == RETURN;
}

/** In a TSV only plain spaces are dropped. */
function afterLeadingSpace(start: i32, delimiter: i32): i32 {
  let at = start;
  while (!isCellEnd(at, delimiter)) {
    const length = delimiter == TAB ? <i32> (byteAt(at) == SPACE) : spaceLength(at);
    if (length == 0 || (length > 1 && characterLength(at) == 0)) break;
    at += length;
  }
  return at;
}

/** Copies up to a quote, `mark`, a control character or one that is not ASCII, and returns where that is. */
function copyUntilMark(start: i32, to: i32, mark: i32): i32 {
  let at = start;
  let plain = 16;
  while (plain == 16) {
    const block = v128.load(at);
    v128.store(to + at - start, block);
    const marks = v128.or(i8x16.eq(block, i8x16.splat(<i8> QUOTE)), i8x16.eq(block, i8x16.splat(<i8> mark)));
    plain = ctz(i8x16.bitmask(v128.or(marks, i8x16.lt_s(block, i8x16.splat(<i8> SPACE)))) | 0x10000);
    at += plain;
  }
  cellEnd = to + at - start;
  return at;
}

/** Copies the character at `at` and the plain ones after it. */
function copyOn(at: i32, mark: i32): i32 {
  const length = byteAt(at) < 0x80 ? 1 : characterLength(at);
  if (length == 0) return 0;
  store<i32>(cellEnd, load<i32>(at));
  return copyUntilMark(at + length, cellEnd + length, mark);
}

function finishUnquoted(start: i32, delimiter: i32): i32 {
  let at = start;
  while (!isCellEnd(at, delimiter) && byteAt(at) != 0) {
    if (byteAt(at) == QUOTE && delimiter != TAB && load<i32>(HAS_QUOTES)) return 0;
    at = copyOn(at, delimiter);
    if (at == 0) return 0;
  }
  while (cellEnd > draft) {
    const length = delimiter == TAB ? <i32> (byteAt(cellEnd - 1) == SPACE) : spaceLengthBefore(cellEnd);
    if (length == 0) break;
    cellEnd -= length;
  }
  notePadding();
  return at;
}

function readQuoted(start: i32, delimiter: i32): i32 {
  let at = copyUntilMark(start, draft, QUOTE);
  while (byteAt(at) != QUOTE || byteAt(at + 1) == QUOTE) {
    const byte = byteAt(at);
    // A line break in a TSV's quotes may hide rows, which the plain reader looks into.
    if (byte == 0 || (delimiter == TAB && (byte == LINE_FEED || byte == RETURN))) return 0;
    if (byte == QUOTE || (byte == RETURN && byteAt(at + 1) == LINE_FEED)) at++;
    if (byteAt(at) == LINE_FEED) countLines(1);
    at = copyOn(at, QUOTE);
    if (at == 0) return 0;
  }
  notePadding();
  at++;
  if (delimiter == TAB) return isPadded ? 0 : at;
  while (byteAt(at) == SPACE) at++;
  return at;
}

function notePadding(): void {
  isPadded = cellEnd > draft && (spaceLength(draft) > 0 || spaceLengthBefore(cellEnd) > 0);
}
