/** Turns keys into small numbers, for joins, groups and `clave` headers alike. */
import { keyOf, type Scalar } from "../value.ts";
import { doubles, indices } from "./arrays.ts";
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

/** One coding for the rows of all `sides`, laid end to end. */
export function encodeKeys(sides: readonly KeyedRows[], pool: TextPool): Codes {
  const parts = sides[0].keys.map((_, part) => encodePart(sides, part, pool));
  if (parts.length === 0) return { codes: indices(totalRows(sides)), count: 1 };
  return parts.reduce((a, b) => {
    const pairs = doubles(a.codes.length);
    for (let i = 0; i < pairs.length; i++) pairs[i] = a.codes[i] * b.count + b.codes[i];
    return encodeNumbers(pairs);
  });
}

function totalRows(sides: readonly KeyedRows[]): number {
  return sides.reduce((sum, side) => sum + side.length, 0);
}

function encodePart(sides: readonly KeyedRows[], part: number, pool: TextPool): Codes {
  const mask = sides.reduce((kinds, side) => kinds | side.keys[part].mask, 0);
  if (mask !== TEXT && !only(mask, INT | FLOAT | BOOL)) return encodeMixed(sides, part, pool);
  const first = sides[0].keys[part];
  if (sides.length === 1 && first.step === 1) return encodeNumbers(first.data);
  const cells = doubles(totalRows(sides));
  let at = 0;
  for (const { keys, length } of sides) {
    if (keys[part].step === 0) cells.fill(keys[part].data[0], at, at + length);
    else cells.set(keys[part].data, at);
    at += length;
  }
  return encodeNumbers(cells);
}

function encodeMixed(sides: readonly KeyedRows[], part: number, pool: TextPool): Codes {
  const codes = indices(totalRows(sides));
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

function encodeNumbers(cells: Float64Array): Codes {
  let lowest = Infinity, highest = -Infinity, whole = true;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell < lowest) lowest = cell;
    if (cell > highest) highest = cell;
    if (Math.floor(cell) !== cell) whole = false;
  }
  // Pooled texts and most ids are close together, and then the value itself is the slot.
  const isDense = whole && cells.length > 0 && highest - lowest <= cells.length * 4 + 64;
  return isDense ? encodeDense(cells, lowest, highest - lowest + 1) : encodeHashed(cells);
}

function encodeDense(cells: Float64Array, lowest: number, range: number): Codes {
  const codes = indices(cells.length), slots = indices(range);
  let count = 0;
  for (let i = 0; i < cells.length; i++) {
    const slot = (cells[i] - lowest) | 0;
    if (slots[slot] === 0) slots[slot] = ++count;
    codes[i] = slots[slot] - 1;
  }
  return { codes, count };
}

const probe = new Float64Array(1);
const probeBits = new Int32Array(probe.buffer);

function encodeHashed(cells: Float64Array): Codes {
  const codes = indices(cells.length);
  const bits = 32 - Math.clz32(cells.length * 2 + 1);
  const firstRows = indices(2 ** bits), wrap = firstRows.length - 1;
  let count = 0;
  for (let i = 0; i < cells.length; i++) {
    probe[0] = cells[i] + 0; // Makes -0 into 0.
    let slot = Math.imul(Math.imul(probeBits[0], 0x85ebca6b) ^ probeBits[1] ^ (probeBits[0] >>> 16), 0x9e3779b1) >>>
      (32 - bits);
    while (firstRows[slot] !== 0 && cells[firstRows[slot] - 1] !== cells[i]) slot = (slot + 1) & wrap;
    if (firstRows[slot] === 0) {
      firstRows[slot] = i + 1;
      codes[i] = count++;
    } else codes[i] = codes[firstRows[slot] - 1];
  }
  return { codes, count };
}
