/** Rows of JSON, one after another or in a list. It stops before the first row that it cannot vouch for. */
import { byteAt, countLines, lines, resetLines } from "./bytes.ts";
import { ABSENT, defer, markRow, PENDING, setCell, TEXT } from "./columns.ts";
import {
  CLOSE_LIST,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  DOT,
  draftEnd,
  isDoubtful,
  isTooLong,
  OPEN_LIST,
  OPEN_OBJECT,
  QUOTE,
  readKey,
  readString,
  readWord,
  skipBlanks,
  skipNested,
  wordTag,
  wordValue,
} from "./json_values.ts";
import {
  COLUMN_COUNT,
  FIRST_NULL,
  FORMAT,
  INPUT,
  IS_CLOSED,
  JSON_LIST,
  KEY_BYTES,
  KEY_COUNT,
  KEY_OF_TEXT,
  KEYS,
  KEYS_MET,
  LINES,
  ROW_LIMIT,
  ROWS,
} from "./layout.ts";
import { numberTag, numberValue, readNumber } from "./numbers.ts";
import { areSame, intern, textFor } from "./texts.ts";

// The parts of a key. Its lead is the bytes from the end of its value to the start of the next, when last seen.
const COLUMN = 0;
const LAST_ROW = 4;
const MET_AT = 8;
const NEXT_KEY = 12;
const LEAD = 16;
const LEAD_LENGTH = 20;
const LEAD_LINES = 24;

/** Stands for the opening brace, whose lead goes up to the first value. */
const OPENING = KEYS;

let keysEnd = KEYS;

/** Where the first row after `start` seems to begin: at a brace that follows another. 0 if there is none. */
export function guessJsonRow(start: i32, end: i32): i32 {
  const isList = load<i32>(FORMAT) == JSON_LIST;
  for (let at = start; at < end; at++) {
    if (byteAt(at) != CLOSE_OBJECT) continue;
    let next = skipBlanks(at + 1);
    if (isList && byteAt(next) != COMMA) continue;
    if (isList) next = skipBlanks(next + 1);
    if (byteAt(next) == OPEN_OBJECT) return next;
  }
  return 0;
}

/** Reads rows from `start` through the first that ends at `stop` or later. Returns where the next one starts. */
export function scanJson(start: i32, stop: i32, fileEnd: i32): i32 {
  const isList = load<i32>(FORMAT) == JSON_LIST;
  const limit = load<i32>(ROW_LIMIT);
  prepareKeys();
  resetLines();
  let at = start;
  let rows = 0;
  let linesBefore = 0;
  while (rows < limit && byteAt(at) == OPEN_OBJECT) {
    markRow(rows, at - start, linesBefore);
    const end = readRow(at, rows);
    if (end == 0) break;
    let next = inline.always(skipBlanks(end));
    const isClosed = isList ? byteAt(next) == CLOSE_LIST : next == fileEnd;
    if (isClosed) next += <i32> isList;
    else {
      if (isList && byteAt(next) != COMMA) break;
      if (isList) next = inline.always(skipBlanks(next + 1));
      if (byteAt(next) != OPEN_OBJECT) break;
    }
    at = next;
    rows++;
    linesBefore = lines;
    if (isClosed) store<i32>(IS_CLOSED, 1);
    if (isClosed || end > stop) break;
  }
  store<i32>(ROWS, rows);
  store<i32>(LINES, linesBefore);
  return at;
}

function prepareKeys(): void {
  keysEnd = KEYS;
  addKey(-1);
  for (let column = 0; column < load<i32>(COLUMN_COUNT); column++) store<i32>(column << 2, addKey(column), KEY_OF_TEXT);
}

function addKey(column: i32): i32 {
  const key = keysEnd;
  keysEnd += KEY_BYTES;
  store<i32>(key, column, COLUMN);
  store<i32>(key, -1, LAST_ROW);
  store<i32>(key, 0, MET_AT);
  store<i32>(key, 0, NEXT_KEY);
  return key;
}

function readRow(start: i32, row: i32): i32 {
  let at = start + 1;
  let key = OPENING;
  while (byteAt(at) != CLOSE_OBJECT) {
    // From the end of one value to the start of the next, a row nearly always repeats the last one to the byte.
    const length = load<i32>(key, LEAD_LENGTH);
    const isAsBefore = load<i32>(key, NEXT_KEY) != 0 && inline.always(areSame(at, load<i32>(key, LEAD), length)) &&
      byteAt(at + length) > 0x20;
    if (isAsBefore) {
      at += length;
      countLines(load<i32>(key, LEAD_LINES));
    } else {
      at = learnLead(at, key);
      if (at <= 0) return -at;
    }
    key = load<i32>(key, NEXT_KEY);
    if (load<i32>(key, LAST_ROW) == row) return 0;
    store<i32>(key, row, LAST_ROW);
    at = inline.always(readField(at, key, row));
    if (at == 0) return 0;
  }
  return at + 1;
}

/** Reads up to the value after that of `key`. If the row ends instead, it returns minus the position after it. */
function learnLead(start: i32, key: i32): i32 {
  const linesBefore = lines;
  let at = skipBlanks(start);
  if (byteAt(at) == CLOSE_OBJECT) return -(at + 1);
  if (key != OPENING) {
    if (byteAt(at) != COMMA) return 0;
    at = skipBlanks(at + 1);
  }
  at = readKey(at);
  if (at == 0) return 0;
  store<i32>(key, keyNamed(intern(draftEnd)), NEXT_KEY);
  store<i32>(key, start, LEAD);
  store<i32>(key, at - start, LEAD_LENGTH);
  store<i32>(key, lines - linesBefore, LEAD_LINES);
  return at;
}

function keyNamed(text: i32): i32 {
  if (load<i32>(text << 2, KEY_OF_TEXT) == 0) store<i32>(text << 2, addKey(-1), KEY_OF_TEXT);
  const key = load<i32>(text << 2, KEY_OF_TEXT);
  if (load<i32>(key, MET_AT) == 0) {
    const count = load<i32>(KEY_COUNT);
    const entry = KEYS_MET + (count << 3);
    store<i32>(entry, text);
    store<i32>(entry, 0, 4);
    store<i32>(key, entry, MET_AT);
    store<i32>(KEY_COUNT, count + 1);
  }
  return key;
}

function readField(start: i32, key: i32, row: i32): i32 {
  const column = load<i32>(key, COLUMN);
  const first = byteAt(start);
  if (first == QUOTE) {
    const end = inline.always(readString(start));
    if (column >= 0 && end != 0) setCell(column, row, TEXT, <f64> inline.always(textFor(column, draftEnd)));
    return end;
  }
  if (first < COLON) {
    const end = inline.always(readNumber(start, DOT));
    if (end != 0) {
      if (column >= 0) setCell(column, row, numberTag, numberValue);
      if (numberTag == PENDING && (column >= 0 || isTooLong(start, end))) {
        defer(column, row, start - INPUT, end - INPUT);
      }
      return end;
    }
  }
  if (first == OPEN_LIST || first == OPEN_OBJECT) return readNestedField(start, key, row);
  const end = inline.always(readWord(start));
  if (column >= 0) setCell(column, row, wordTag, <f64> wordValue);
  if (wordTag == PENDING) defer(column, row, start - INPUT, end - INPUT);
  if (wordTag == ABSENT && load<i32>(FIRST_NULL) < 0) store<i32>(FIRST_NULL, row);
  return end;
}

function readNestedField(start: i32, key: i32, row: i32): i32 {
  const column = load<i32>(key, COLUMN);
  const end = skipNested(start);
  store<i32>(load<i32>(key, MET_AT), 1, 4);
  if (column >= 0) setCell(column, row, PENDING, 0);
  if (column >= 0 || isDoubtful) defer(column, row, start - INPUT, end - INPUT);
  return end;
}
