import type { Json } from "../value.ts";
import { doubles, octets, temporaryDoubles } from "./arrays.ts";
import type { TextPool } from "./text_pool.ts";

/** What a cell holds. Each is one bit, so the kinds in a whole vector fit in one `mask`. */
export const INT = 1; // An integer that a double holds exactly.
export const FLOAT = 2; // A finite float.
export const BOOL = 4; // 0 or 1.
export const TEXT = 8; // A number in the text pool.
export const ABSENT = 16;
export const BIG = 32; // Any other integer, as a position in `boxed`.
export const NON_FINITE = 64;
export const NESTED = 128; // An array, an object or a whole fact, as a position in `boxed`.

/** The values of one field or expression, for many rows. */
export interface Vector {
  /** Exactly the kinds that occur. */
  readonly mask: number;
  /** The kind of each cell, or null when they are all of one kind. */
  readonly tags: Uint8Array | null;
  readonly data: Float64Array;
  /** 0 for a constant, whose only cell stands for every row. */
  readonly step: 0 | 1;
  readonly boxed: readonly Json[];
}

const NOTHING_BOXED: readonly Json[] = [];
const LARGEST_INT = BigInt(Number.MAX_SAFE_INTEGER);

export function only(mask: number, allowed: number): boolean {
  return (mask & ~allowed) === 0;
}

export function uniform(tag: number, data: Float64Array, step: 0 | 1 = 1): Vector {
  return { mask: tag, tags: null, data, step, boxed: NOTHING_BOXED };
}

export function tagged(tags: Uint8Array, data: Float64Array, boxed: readonly Json[] = NOTHING_BOXED): Vector {
  let mask = 0;
  for (let i = 0; i < tags.length; i++) mask |= tags[i];
  return { mask, tags: (mask & (mask - 1)) === 0 ? null : tags, data, step: 1, boxed };
}

export function tagOf(value: Json): number {
  switch (typeof value) {
    case "bigint":
      return value <= LARGEST_INT && value >= -LARGEST_INT ? INT : BIG;
    case "number":
      return Number.isFinite(value) ? FLOAT : NON_FINITE;
    case "boolean":
      return BOOL;
    case "string":
      return TEXT;
    default:
      return value === null ? ABSENT : NESTED;
  }
}

/** The number that stands for `value` in a vector's `data`. */
export function cellOf(value: Json, tag: number, pool: TextPool, boxed: Json[]): number {
  if (tag === TEXT) return pool.intern(value as string);
  return tag === BIG || tag === NESTED ? boxed.push(value) - 1 : Number(value);
}

export function valueOf(tag: number, cell: number, pool: TextPool, boxed: readonly Json[]): Json {
  switch (tag) {
    case INT:
      return BigInt(cell);
    case FLOAT:
    case NON_FINITE:
      return cell;
    case BOOL:
      return cell === 1;
    case TEXT:
      return pool.text(cell);
    case ABSENT:
      return null;
    default:
      return boxed[cell];
  }
}

export function tagAt(vector: Vector, row: number): number {
  return vector.tags === null ? vector.mask : vector.tags[row];
}

export function valueAt(vector: Vector, row: number, pool: TextPool): Json {
  return valueOf(tagAt(vector, row), vector.data[row * vector.step], pool, vector.boxed);
}

export function constant(value: Json, pool: TextPool): Vector {
  const mask = tagOf(value), boxed: Json[] = [], data = doubles(1);
  data[0] = cellOf(value, mask, pool, boxed);
  return { mask, tags: null, data, step: 0, boxed };
}

/** The slow and general way to make a vector. */
export function fromValues(length: number, pool: TextPool, valueFor: (row: number) => Json): Vector {
  const tags = octets(length), data = doubles(length), boxed: Json[] = [];
  for (let row = 0; row < length; row++) {
    const value = valueFor(row);
    data[row] = cellOf(value, tags[row] = tagOf(value), pool, boxed);
  }
  return tagged(tags, data, boxed);
}

export function gather(vector: Vector, rows: Int32Array): Vector {
  if (vector.step === 0) return vector;
  const source = vector.data, data = temporaryDoubles(rows.length);
  for (let i = 0; i < rows.length; i++) data[i] = source[rows[i]];
  if (vector.tags === null) return { mask: vector.mask, tags: null, data, step: 1, boxed: vector.boxed };
  const sourceTags = vector.tags, tags = octets(rows.length);
  for (let i = 0; i < rows.length; i++) tags[i] = sourceTags[rows[i]];
  return tagged(tags, data, vector.boxed);
}

export function slice(vector: Vector, start: number, length: number): Vector {
  if (vector.step === 0 || length === vector.data.length) return vector;
  const data = vector.data.subarray(start, start + length);
  if (vector.tags !== null) return tagged(vector.tags.subarray(start, start + length), data, vector.boxed);
  return { mask: vector.mask, tags: null, data, step: 1, boxed: vector.boxed };
}

/** The first row of one of these kinds, or -1. */
export function firstRowOf(vector: Vector, kinds: number): number {
  if ((vector.mask & kinds) === 0) return -1;
  return vector.tags === null ? 0 : vector.tags.findIndex((tag) => (tag & kinds) !== 0);
}
