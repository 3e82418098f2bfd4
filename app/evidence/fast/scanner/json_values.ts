/** JSON's values. Each reader returns the position after what it read, or 0 to give up on the row. */
import { ABSENT, BOOL, PENDING } from "./columns.ts";
import { DEEPEST, MOST_DIGITS, OPEN_KEYS } from "./layout.ts";
import { numberTag, readNumber } from "./numbers.ts";
import { draft, intern } from "./texts.ts";
import { byteAt, characterLength, countLines, writeCharacter } from "./bytes.ts";

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const DOT = 0x2e;
export const COLON = 0x3a;
export const OPEN_LIST = 0x5b;
export const CLOSE_LIST = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
const BACKSLASH = 0x5c;

// Four letters as one little-endian word.
const TRUE = 0x65757274;
const FALS = 0x736c6166;
const NULL = 0x6c6c756e;

/** Past this many keys, looking for a repeated one by comparing each with all is slower than the plain reader. */
const MOST_KEYS_COMPARED = 64;

/** Where the text that `readString` drafted ends. */
export let draftEnd = 0;
/** What `readWord` read last. */
export let wordTag = 0;
export let wordValue = 0;
/** Whether the last nested value has a part that only the plain reader can vouch for. */
export let isDoubtful = false;

export function skipBlanks(start: i32): i32 {
  let at = start;
  for (let byte = byteAt(at); byte <= 0x20; byte = byteAt(++at)) {
    if (byte == 0x0a) countLines(1);
    else if (byte != 0x20 && byte != 0x0d && byte != 0x09) break;
  }
  return at;
}

/** Writes the string at `start`, unescaped, as the draft of a text. */
export function readString(start: i32): i32 {
  let at = start + 1;
  let out = draft;
  while (true) {
    const block = v128.load(at);
    v128.store(out, block);
    const marks = v128.or(i8x16.eq(block, i8x16.splat(<i8> QUOTE)), i8x16.eq(block, i8x16.splat(<i8> BACKSLASH)));
    // Read as signed, the bytes that are not ASCII are below a space too.
    const plain = ctz(i8x16.bitmask(v128.or(marks, i8x16.lt_s(block, i8x16.splat(0x20)))) | 0x10000);
    at += plain;
    out += plain;
    if (plain == 16) continue;
    if (byteAt(at) == QUOTE) break;
    at = readSpecials(at, out);
    if (at == 0) return 0;
    out = draftEnd;
  }
  draftEnd = out;
  return at + 1;
}

/** Drafts an escape, or a run of characters that are not ASCII. */
function readSpecials(start: i32, out: i32): i32 {
  if (byteAt(start) == BACKSLASH) return readEscape(start, out);
  let at = start;
  do {
    const length = characterLength(at);
    if (length == 0) return 0;
    store<i32>(out + at - start, load<i32>(at));
    at += length;
  } while (byteAt(at) >= 0x80);
  draftEnd = out + at - start;
  return at;
}

function readEscape(start: i32, out: i32): i32 {
  const letter = byteAt(start + 1);
  let code = letter == 0x75 ? hexAt(start + 2) : escapedBy(letter);
  if (code < 0) return 0;
  let at = start + (letter == 0x75 ? 6 : 2);
  if ((code & 0xfc00) == 0xd800 && byteAt(at) == BACKSLASH && byteAt(at + 1) == 0x75) {
    const low = hexAt(at + 2);
    if (low >= 0xdc00 && low <= 0xdfff) {
      code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
      at += 6;
    }
  }
  draftEnd = writeCharacter(out, code);
  return at;
}

function escapedBy(letter: i32): i32 {
  if (letter == QUOTE || letter == BACKSLASH || letter == 0x2f) return letter;
  if (letter == 0x6e) return 0x0a;
  if (letter == 0x74) return 0x09;
  if (letter == 0x72) return 0x0d;
  if (letter == 0x62) return 0x08;
  return letter == 0x66 ? 0x0c : -1;
}

/** The value of four hexadecimal digits, or -1. */
function hexAt(start: i32): i32 {
  let code = 0;
  for (let at = start; at < start + 4; at++) {
    const digit = byteAt(at) - 0x30;
    const letter = (byteAt(at) | 0x20) - 0x61;
    if (<u32> digit >= 10 && <u32> letter >= 6) return -1;
    code = (code << 4) | (<u32> digit < 10 ? digit : letter + 10);
  }
  return code;
}

/** `true`, `false` or `null`. `NaN`, `Infinity` and any other run of letters is left pending. */
export function readWord(start: i32): i32 {
  const word = load<i32>(start);
  const isTrue = <i32> (word == TRUE);
  const isFalse = <i32> (word == FALS) & <i32> (byteAt(start + 4) == 0x65);
  wordValue = isTrue;
  wordTag = BOOL;
  if (isTrue | isFalse) return start + 4 + isFalse;
  wordTag = word == NULL ? ABSENT : PENDING;
  if (word == NULL) return start + 4;
  let at = start + <i32> (byteAt(start) == 0x2d);
  while (<u32> ((byteAt(at) | 0x20) - 0x61) < 26) at++;
  return at == start ? 0 : at;
}

/** Whether a number that nobody wants may be past the limit on digits. */
export function isTooLong(start: i32, end: i32): bool {
  return numberTag == PENDING && end - start > load<i32>(MOST_DIGITS);
}

/** Checks a list or an object, and keeps nothing of it. */
export function skipNested(start: i32): i32 {
  isDoubtful = false;
  return skipValue(start, 0, OPEN_KEYS);
}

/** `keys` is where an object may list its keys, after those of the objects around it. */
function skipValue(start: i32, depth: i32, keys: i32): i32 {
  const first = byteAt(start);
  if (first == QUOTE) return readString(start);
  if (first == OPEN_LIST || first == OPEN_OBJECT) {
    return depth < load<i32>(DEEPEST) ? skipMembers(start, depth + 1, keys) : 0;
  }
  let end = readNumber(start, DOT);
  if (end != 0) {
    if (isTooLong(start, end)) isDoubtful = true;
    return end;
  }
  end = readWord(start);
  if (wordTag == PENDING) isDoubtful = true;
  return end;
}

function isAmong(key: i32, keys: i32, keysEnd: i32): bool {
  for (let other = keys; other < keysEnd; other += 4) if (load<i32>(other) == key) return true;
  return false;
}

function skipMembers(start: i32, depth: i32, keys: i32): i32 {
  const closer = byteAt(start) == OPEN_LIST ? CLOSE_LIST : CLOSE_OBJECT;
  let keysEnd = keys;
  let at = skipBlanks(start + 1);
  if (byteAt(at) == closer) return at + 1;
  while (true) {
    if (closer == CLOSE_OBJECT) {
      at = readKey(at);
      if (at == 0) return 0;
      if (keysEnd - keys == MOST_KEYS_COMPARED * 4) isDoubtful = true;
      else {
        const key = intern(draftEnd);
        if (isAmong(key, keys, keysEnd)) return 0;
        store<i32>(keysEnd, key);
        keysEnd += 4;
      }
    }
    at = skipValue(at, depth, keysEnd);
    if (at == 0) return 0;
    at = skipBlanks(at);
    if (byteAt(at) != COMMA) break;
    at = skipBlanks(at + 1);
  }
  return byteAt(at) == closer ? at + 1 : 0;
}

/** Drafts a key, and goes on to the start of its value. */
export function readKey(start: i32): i32 {
  if (byteAt(start) != QUOTE) return 0;
  const end = readString(start);
  if (end == 0) return 0;
  const colon = skipBlanks(end);
  return byteAt(colon) == COLON ? skipBlanks(colon + 1) : 0;
}
