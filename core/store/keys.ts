/** Turns keys into small numbers, for joins, groups and `clave` headers alike. */
import { keyOf, type Scalar } from "../value.ts";
import { temporaryDoubles, temporaryIndices, withScratch } from "./arrays.ts";
import type { TextPool } from "./text_pool.ts";
import { BOOL, FLOAT, INT, only, TEXT, valueAt, type Vector } from "./vector.ts";

/** Rows with equal keys have equal codes. Codes count up from 0 in order of first appearance. */
export interface Codes {
  readonly codes: Int32Array;
  readonly count: number;
}

/** The keys of some rows: a vector for each part of the key. None may hold nested values. */
export interface KeyedRows {
  readonly length: number;
  readonly keys: readonly Vector[];
}

/** One coding for the rows of all `sides`, laid end to end. Inside `withScratch` it is temporary. */
export function encodeKeys(sides: readonly KeyedRows[], pool: TextPool): Codes {
  const parts = sides[0].keys.map((_, part) => encodePart(sides, part, pool));
  if (parts.length === 0) return { codes: temporaryIndices(totalRows(sides)).fill(0), count: 1 };
  return parts.reduce((a, b) => {
    const pairs = temporaryDoubles(a.codes.length);
    for (let i = 0; i < pairs.length; i++) pairs[i] = a.codes[i] * b.count + b.codes[i];
    return encodeNumbers([pairs]);
  });
}

function totalRows(sides: ReadonlyArray<{ readonly length: number }>): number {
  return sides.reduce((sum, side) => sum + side.length, 0);
}

function encodePart(sides: readonly KeyedRows[], part: number, pool: TextPool): Codes {
  const mask = sides.reduce((kinds, side) => kinds | side.keys[part].mask, 0);
  if (mask !== TEXT && !only(mask, INT | FLOAT | BOOL)) return encodeMixed(sides, part, pool);
  return encodeNumbers(sides.map(({ keys, length }) => {
    const { data, step } = keys[part];
    return step === 1 ? data : temporaryDoubles(length).fill(data[0]);
  }));
}

function encodeMixed(sides: readonly KeyedRows[], part: number, pool: TextPool): Codes {
  const codes = temporaryIndices(totalRows(sides));
  const seen = new Map<Scalar | null, number>();
  // V8 hashes an integer by its lowest 64 bits alone, so multiples of 2^64 would all collide.
  const seenIntegers = new Map<Scalar | null, number>();
  let at = 0;
  for (const { keys, length } of sides) {
    for (let row = 0; row < length; row++) {
      const key = keyOf(valueAt(keys[part], row, pool) as Scalar | null);
      const [known, name] = typeof key === "bigint" ? [seenIntegers, key.toString(16)] : [seen, key];
      if (!known.has(name)) known.set(name, seen.size + seenIntegers.size);
      codes[at++] = known.get(name)!;
    }
  }
  return { codes, count: seen.size + seenIntegers.size };
}

function encodeNumbers(sides: readonly Float64Array[]): Codes {
  const codes = temporaryIndices(totalRows(sides));
  const spans = sides.map(spanOf);
  const lowest = Math.min(...spans.map(([low]) => low));
  const range = Math.max(...spans.map(([, high]) => high)) - lowest + 1;
  // Pooled texts and most ids are close together, and then the value itself is the slot.
  const isDense = codes.length > 0 && range <= codes.length * 4 + 65;
  const count = withScratch(() => isDense ? encodeDense(sides, lowest, range, codes) : encodeHashed(sides, codes));
  return { codes, count };
}

/** The least and the greatest of some integers. With a fraction among them, the span is endless. */
function spanOf(cells: Float64Array): [number, number] {
  let lowest = Infinity;
  let highest = -Infinity;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell < lowest) lowest = cell;
    if (cell > highest) highest = cell;
    if (Math.floor(cell) !== cell) return [-Infinity, Infinity];
  }
  return [lowest, highest];
}

/** Like the next, it fills `codes` and returns how many differ. */
function encodeDense(sides: readonly Float64Array[], lowest: number, range: number, codes: Int32Array): number {
  const slots = temporaryIndices(range).fill(0);
  let count = 0;
  let row = 0;
  for (const cells of sides) {
    for (let i = 0; i < cells.length; i++) {
      const slot = (cells[i] - lowest) | 0;
      if (slots[slot] === 0) slots[slot] = ++count;
      codes[row++] = slots[slot] - 1;
    }
  }
  return count;
}

const probe = new Float64Array(1);
const probeBits = new Int32Array(probe.buffer);

function encodeHashed(sides: readonly Float64Array[], codes: Int32Array): number {
  const bits = 32 - Math.clz32(codes.length * 1.5 + 1);
  const slots = temporaryIndices(2 ** bits).fill(0);
  const wrap = slots.length - 1;
  const cellOfCode = temporaryDoubles(codes.length);
  let count = 0;
  let row = 0;
  for (const cells of sides) {
    for (let i = 0; i < cells.length; i++) {
      probe[0] = cells[i] + 0; // Makes -0 into 0.
      const mixed = Math.imul(probeBits[0], 0x85ebca6b) ^ probeBits[1] ^ (probeBits[0] >>> 16);
      let slot = Math.imul(mixed, 0x9e3779b1) >>> (32 - bits);
      while (slots[slot] !== 0 && cellOfCode[slots[slot] - 1] !== cells[i]) slot = (slot + 1) & wrap;
      if (slots[slot] === 0) {
        cellOfCode[count] = cells[i];
        slots[slot] = ++count;
      }
      codes[row++] = slots[slot] - 1;
    }
  }
  return count;
}
