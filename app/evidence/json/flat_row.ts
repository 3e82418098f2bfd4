/**
 * The hot loop: one flat JSON object from bytes straight into columns, with no string and no object made.
 * It gives up on anything else, errors included, and the general reader takes that row.
 */
import { Fault } from "../../../core/diagnostic.ts";
import { messages } from "../../../core/json/messages.ts";
import type { Limits } from "../../../core/limits.ts";
import type { Shape, Table } from "../../../core/store/table.ts";
import { decode } from "../../../core/store/utf8.ts";
import { ABSENT, BIG, BOOL, FLOAT, INT, NON_FINITE, TEXT } from "../../../core/store/vector.ts";

export const GAVE_UP = -1;

const QUOTE = 0x22, BACKSLASH = 0x5c, COMMA = 0x2c, COLON = 0x3a, CLOSE = 0x7d, MINUS = 0x2d, DOT = 0x2e, ZERO = 0x30;
const NEWLINE = 0x0a, SPACE = 0x20;
const TRUE = 0x65757274, ALSE = 0x65736c61, NULL = 0x6c6c756e; // Four letters as one little-endian word.
const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));
const NUMBER = /^-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const WIDEST_ROW = 1024;
const LONGEST_INTEGER = 40;

export class FlatRowScanner {
  /** Line feeds inside the row just read. */
  newlines = 0;
  readonly #shapes: Shape[] = [];
  readonly #tags = new Uint8Array(WIDEST_ROW);
  readonly #cells = new Float64Array(WIDEST_ROW);
  readonly #bigs: bigint[] = [];
  #shape!: Shape;

  /** Up to 15 digits are exact in a double. */
  readonly mostDigits: number;

  constructor(readonly nullIsAbsent: boolean, limits: Limits) {
    this.mostDigits = Math.min(15, limits.digitos);
  }

  /** `bytes[start]` is `{`, and zeros follow the data. Returns the position after the row, or `GAVE_UP`. */
  scan(bytes: Uint8Array, view: DataView, start: number, table: Table, line: number): number {
    const shapes = this.#shapes, tags = this.#tags, cells = this.#cells;
    let at = start + 1, shape = table.emptyShape, count = 0, kinds = 0;
    this.newlines = 0;
    for (; bytes[at] !== CLOSE; count++) {
      // From the end of one value to the start of the next, a row nearly always repeats the last one to the byte.
      const guess = shape.likelyNext, lead = guess === null ? null : guess.lead;
      if (lead !== null && startsWith(view, at, lead.words, lead.length) && bytes[at + lead.length] > SPACE) {
        at += lead.length;
        this.newlines += lead.newlines;
        shape = guess!;
      } else {
        const next = this.#key(bytes, view, at, table, shape);
        if (next === GAVE_UP) return GAVE_UP;
        at = next;
        if (this.#shape === shape) break;
        shape = this.#shape;
      }
      if (count === WIDEST_ROW) return GAVE_UP;
      shapes[count] = shape;

      const byte = bytes[at];
      if (byte === QUOTE) at = this.#text(bytes, at, count, table);
      else at = byte < COLON ? this.#number(bytes, at, count, table) : this.#word(view, at, count);
      if (at === GAVE_UP) return GAVE_UP;
      kinds |= tags[count];
    }

    const row = table.length;
    if (kinds & BIG || (kinds & ABSENT && this.nullIsAbsent)) shape = this.#storeUnusual(table, count);
    else {
      for (let i = 0; i < count; i++) {
        const column = shapes[i].column!;
        if (column.lastRow === row) throw new Fault(messages.repeatedKey(column.name));
        column.push(row, tags[i], cells[i]);
      }
    }
    table.endRow(shape, line);
    return at + 1;
  }

  /** Like the two below, it stores the value at `start` as cell `index`, and returns the position after it. */
  #text(bytes: Uint8Array, start: number, index: number, { pool }: Table): number {
    let at = start + 1, byte;
    while ((byte = bytes[at]) !== QUOTE && byte !== BACKSLASH && byte >= SPACE) at++;
    this.#tags[index] = TEXT;
    if (byte === QUOTE) this.#cells[index] = pool.internBytes(bytes, start + 1, at++);
    else {
      const text = escapedText(bytes, start, at = endOfString(bytes, at));
      if (text === undefined) return GAVE_UP;
      this.#cells[index] = pool.intern(text);
    }
    return at;
  }

  #number(bytes: Uint8Array, start: number, index: number, table: Table): number {
    const isNegative = bytes[start] === MINUS, firstDigit = isNegative ? start + 1 : start;
    let at = firstDigit, byte = bytes[at], value = 0, decimals = -1;
    for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]) value = value * 10 + (byte - ZERO);
    const digits = at - firstDigit;
    if (digits === 0 || (digits > 1 && bytes[firstDigit] === ZERO)) return GAVE_UP;
    if (byte === DOT) {
      for (decimals = 0; ((byte = bytes[++at]) - ZERO) >>> 0 < 10; decimals++) value = value * 10 + (byte - ZERO);
      if (decimals === 0) return GAVE_UP;
    }
    if (at - firstDigit > this.mostDigits || (byte | 0x20) === 0x65) {
      at = endOfExponent(bytes, at);
      return (this.#tags[index] = this.#longNumber(decode(bytes, start, at), index, table)) === 0 ? GAVE_UP : at;
    }
    this.#tags[index] = decimals < 0 ? INT : FLOAT;
    if (decimals < 0) this.#cells[index] = isNegative ? 0 - value : value;
    // Both operands are exact, so the one rounding of the division gives the nearest double.
    else this.#cells[index] = (isNegative ? -value : value) / POWERS_OF_TEN[decimals];
    return at;
  }

  #word(view: DataView, start: number, index: number): number {
    const isFalse = view.getUint8(start) === 0x66, at = isFalse ? start + 1 : start, word = view.getInt32(at, true);
    if (isFalse ? word !== ALSE : word !== TRUE && word !== NULL) return GAVE_UP;
    this.#cells[index] = word === TRUE ? 1 : 0;
    this.#tags[index] = word === NULL ? ABSENT : BOOL;
    return at + 4;
  }

  /** Reads up to the next value and leaves its shape in `#shape`; or stops on the closing brace, with the same shape. */
  #key(bytes: Uint8Array, view: DataView, start: number, table: Table, shape: Shape): number {
    const newlinesBefore = this.newlines;
    let at = this.#blanks(bytes, start);
    this.#shape = shape;
    if (bytes[at] === CLOSE) return at;
    if (shape.parent !== null) {
      if (bytes[at] !== COMMA) return GAVE_UP;
      at = this.#blanks(bytes, at + 1);
    }
    if (bytes[at] !== QUOTE) return GAVE_UP;
    const end = endOfString(bytes, at + 1), name = escapedText(bytes, at, end);
    if (name === undefined || bytes[at = this.#blanks(bytes, end)] !== COLON) return GAVE_UP;
    at = this.#blanks(bytes, at + 1);
    this.#shape = table.extend(shape, name);
    const length = at - start;
    if (length >= 4 && this.#shape.lead?.length !== length) {
      const wordAt = (i: number): number => view.getInt32(start + Math.min(i * 4, length - 4), true);
      const words = Array.from({ length: Math.ceil(length / 4) }, (_, i) => wordAt(i));
      this.#shape.lead = { words, length, newlines: this.newlines - newlinesBefore };
    }
    return at;
  }

  #blanks(bytes: Uint8Array, start: number): number {
    for (let at = start;; at++) {
      const byte = bytes[at];
      if (byte === NEWLINE) this.newlines++;
      else if (byte !== SPACE && byte !== 0x0d && byte !== 0x09) return at;
    }
  }

  /** Stores a number with many digits or an exponent, and returns its tag, or 0. */
  #longNumber(token: string, index: number, table: Table): number {
    const parts = NUMBER.exec(token), value = this.#cells[index] = Number(token);
    if (parts === null) return 0;
    if (parts[1] ?? parts[2]) return Number.isFinite(value) ? FLOAT : NON_FINITE;
    if (token.length > Math.min(LONGEST_INTEGER, table.limits.digitos)) return 0;
    if (Number.isSafeInteger(value)) return INT;
    this.#bigs[index] = BigInt(token);
    return BIG;
  }

  #storeUnusual(table: Table, count: number): Shape {
    let shape = table.emptyShape;
    for (let i = 0; i < count; i++) {
      const column = this.#shapes[i].column!, tag = this.#tags[i];
      if (column.lastRow === table.length) throw new Fault(messages.repeatedKey(column.name));
      column.lastRow = table.length;
      if (tag === ABSENT && this.nullIsAbsent) continue;
      if (tag === BIG) column.pushValue(table.length, this.#bigs[i]);
      else column.push(table.length, tag, this.#cells[i]);
      // `extend` would make the shape without this row's nulls the likely one, which the next row is not.
      const likely = shape.likelyNext, next = table.extend(shape, column.name);
      shape.likelyNext = likely ?? next;
      shape = next;
    }
    return shape;
  }
}

function endOfExponent(bytes: Uint8Array, start: number): number {
  let at = start, byte;
  while (((byte = bytes[at]) - ZERO) >>> 0 < 10 || (byte | 0x20) === 0x65 || byte === MINUS || byte === 0x2b) at++;
  return at;
}

/** Compares four bytes at a time; the last word overlaps the one before it. */
function startsWith(view: DataView, at: number, words: readonly number[], length: number): boolean {
  if (at + length > view.byteLength) return false;
  const last = words.length - 1;
  for (let i = 0; i < last; i++) if (view.getInt32(at + i * 4, true) !== words[i]) return false;
  return view.getInt32(at + length - 4, true) === words[last];
}

/** The position after the closing quote, from anywhere inside a string but after a backslash. */
export function endOfString(bytes: Uint8Array, inside: number): number {
  let at = inside;
  while (bytes[at] !== QUOTE && bytes[at] >= SPACE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at + 1;
}

function escapedText(bytes: Uint8Array, start: number, end: number): string | undefined {
  if (bytes[end - 1] !== QUOTE) return undefined;
  try {
    return JSON.parse(decode(bytes, start, end));
  } catch {
    return undefined;
  }
}
