/**
 * Zeroed typed arrays. Mutation evaluates thousands of tiny relations, where asking the system for each
 * buffer costs more than the work, so small arrays are cut from a slab and never reused.
 */
const SLAB_BYTES = 64 * 1024;
const SMALL_BYTES = 2048;

let slab = new ArrayBuffer(0);
let used = 0;

function cut(bytes: number): number {
  if (used + bytes > slab.byteLength) {
    slab = new ArrayBuffer(SLAB_BYTES);
    used = 0;
  }
  const offset = used;
  used += (bytes + 7) & ~7;
  return offset;
}

export function doubles(length: number): Float64Array {
  if (length * 8 > SMALL_BYTES) return new Float64Array(length);
  const offset = cut(length * 8);
  return new Float64Array(slab, offset, length);
}

export function indices(length: number): Int32Array {
  if (length * 4 > SMALL_BYTES) return new Int32Array(length);
  const offset = cut(length * 4);
  return new Int32Array(slab, offset, length);
}

export function offsets(length: number): Uint32Array {
  if (length * 4 > SMALL_BYTES) return new Uint32Array(length);
  const offset = cut(length * 4);
  return new Uint32Array(slab, offset, length);
}

export function octets(length: number): Uint8Array {
  if (length > SMALL_BYTES) return new Uint8Array(length);
  const offset = cut(length);
  return new Uint8Array(slab, offset, length);
}

const LEAST_SCRATCH_BYTES = 32 << 20;

/** Held weakly, so that a process which lives on gives it back. Its pages cost nothing until they are used. */
let scratch: WeakRef<ArrayBuffer> | undefined;
let scratchUsed = 0;
let isScratchOpen = false;

/**
 * While `work` runs, temporary arrays are cut from memory that the next work uses again, where new arrays would miss
 * the cache and pile up until they are collected. None may be used after it ends.
 */
export function withScratch<T>(work: () => T): T {
  return scoped(true, work);
}

/** For work inside `withScratch` whose results must outlive it. */
export function withoutScratch<T>(work: () => T): T {
  return scoped(false, work);
}

function scoped<T>(isOpen: boolean, work: () => T): T {
  const used = scratchUsed;
  const wasOpen = isScratchOpen;
  isScratchOpen = isOpen;
  try {
    return work();
  } finally {
    scratchUsed = used;
    isScratchOpen = wasOpen;
  }
}

/** For values that nothing keeps, such as an expression's. It is not zeroed. */
export function temporaryDoubles(length: number): Float64Array {
  if (!isScratchOpen || length * 8 <= SMALL_BYTES) return doubles(length);
  const offset = scratchUsed;
  return new Float64Array(cutScratch(length * 8), offset, length);
}

export function temporaryIndices(length: number): Int32Array {
  if (!isScratchOpen || length * 4 <= SMALL_BYTES) return indices(length);
  const offset = scratchUsed;
  return new Int32Array(cutScratch(length * 4), offset, length);
}

function cutScratch(bytes: number): ArrayBuffer {
  scratchUsed += Math.ceil(bytes / 64) * 64;
  const buffer = scratch?.deref();
  if (buffer && scratchUsed <= buffer.byteLength) return buffer;
  const larger = new ArrayBuffer(Math.max(LEAST_SCRATCH_BYTES, scratchUsed * 4));
  scratch = new WeakRef(larger);
  return larger;
}

/** `larger`, after copying `array` to its start. */
export function moved<T extends Float64Array | Int32Array | Uint32Array | Uint8Array>(array: T, larger: T): T {
  larger.set(array);
  return larger;
}

/** A list of row numbers that grows. */
export class IndexList {
  length = 0;
  #items: Int32Array;

  constructor(capacity = 16) {
    this.#items = indices(Math.max(capacity, 1));
  }

  push(index: number): void {
    if (this.length === this.#items.length) this.#items = moved(this.#items, indices(this.length * 2));
    this.#items[this.length++] = index;
  }

  at(position: number): number {
    return this.#items[position];
  }

  view(): Int32Array {
    return this.#items.subarray(0, this.length);
  }
}

/** A list of integers kept as stretches that go up by a fixed step. Lines and shapes of regular rows take no room. */
export class Progressions {
  #length = 0;
  #next = NaN;
  #step = 0;
  #start = 0;
  readonly #starts = new IndexList();
  readonly #firsts = new IndexList();
  readonly #steps = new IndexList();

  push(value: number): void {
    if (value !== this.#next) {
      if (this.#length === this.#start + 1) this.#step = value - this.#firsts.at(this.#firsts.length - 1);
      else {
        if (this.#length > 0) this.#steps.push(this.#step);
        this.#starts.push(this.#start = this.#length);
        this.#firsts.push(value);
      }
    }
    this.#next = value + this.#step;
    this.#length++;
  }

  at(position: number): number {
    const stretch = firstAbove(this.#starts.view(), this.#starts.length, position) - 1;
    const step = stretch < this.#steps.length ? this.#steps.at(stretch) : this.#step;
    return this.#firsts.at(stretch) + step * (position - this.#starts.at(stretch));
  }
}

/** The position of the first of `length` ascending numbers that is above `value`. */
export function firstAbove(sorted: Int32Array, length: number, value: number): number {
  let at = 0;
  for (let end = length; at < end;) {
    const middle = (at + end) >>> 1;
    if (sorted[middle] <= value) at = middle + 1;
    else end = middle;
  }
  return at;
}
