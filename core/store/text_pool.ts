import { Fault } from "../diagnostic.ts";
import { indices, moved, octets, offsets, temporaryIndices } from "./arrays.ts";
import { messages } from "./messages.ts";
import { decode, encodeInto } from "./utf8.ts";

/**
 * The arrays of a pool that was filled elsewhere, with the hash of each text. They have room to spare.
 * A text that is in no slot may be there twice, has no hash, and is good only for its characters.
 */
export interface PoolParts {
  readonly size: number;
  readonly bytes: Uint8Array;
  readonly starts: Uint32Array;
  readonly slots: Int32Array;
  readonly hashes: Int32Array;
}

const MOST_BYTES = 2 ** 32 - 1;
/** The searches here are quadratic at worst, which only a longer needle can make felt. */
const LONGEST_NEEDLE = 64;
/** Texts looked up together, so that their misses of the cache overlap. */
const LOOKUPS_AT_ONCE = 128;

/**
 * Every distinct text of one body of evidence, once, as UTF-8. Equal texts get equal numbers, so comparing and
 * joining never look at characters; and byte order is code point order, which is the language's.
 */
export class TextPool {
  size = 0;
  /** Texts that measures read as they are, and that no witness shows. */
  readonly secrets: Set<string> = new Set();
  #bytes: Uint8Array = octets(128);
  /** Text `n` runs from `#starts[n]` to `#starts[n + 1]`. */
  #starts: Uint32Array = offsets(16);
  /**
   * Open addressing. The low bits of a hash choose a slot, so there they are free to hold a text's number plus one.
   * The high bits are the hash's own, and spare most comparisons of bytes.
   */
  #slots: Int32Array = indices(16);
  #scratch: Uint8Array = octets(96);
  #hashes: Int32Array | undefined;
  /** Only keeps the compiler from dropping the reads that warm the cache. */
  #warmed = 0;

  static over({ size, bytes, starts, slots, hashes }: PoolParts): TextPool {
    const pool = new TextPool();
    pool.size = size;
    pool.#bytes = bytes;
    pool.#starts = starts;
    pool.#slots = slots;
    pool.#hashes = hashes.subarray(0, size);
    return pool;
  }

  intern(text: string): number {
    if (this.#scratch.length < text.length * 3) this.#scratch = octets(text.length * 3);
    return this.internBytes(this.#scratch, 0, encodeInto(text, this.#scratch));
  }

  internBytes(source: Uint8Array, start: number, end: number): number {
    return this.#internHashed(source, start, end, hashOf(source, start, end));
  }

  /** Takes in the texts `ids` of another pool, and writes the number of each here in `numbers`, at its number there. */
  internFrom(other: TextPool, ids: Int32Array, numbers: Int32Array): void {
    const bytes = other.#bytes;
    const starts = other.#starts;
    const hashes = other.#hashes?.length === other.size ? other.#hashes : other.#allHashes();
    for (let first = 0; first < ids.length; first += LOOKUPS_AT_ONCE) {
      const end = Math.min(first + LOOKUPS_AT_ONCE, ids.length);
      this.#warm(hashes, ids, first, end);
      for (let i = first; i < end; i++) {
        const id = ids[i];
        numbers[id] = this.#internHashed(bytes, starts[id], starts[id + 1], hashes[id]);
      }
    }
  }

  #warm(hashes: Int32Array, ids: Int32Array, first: number, end: number): void {
    const slots = this.#slots;
    const wrap = slots.length - 1;
    let warmed = this.#warmed;
    for (let i = first; i < end; i++) warmed |= slots[hashes[ids[i]] & wrap];
    this.#warmed = warmed;
  }

  #allHashes(): Int32Array {
    const hashes = indices(this.size);
    for (let id = 0; id < hashes.length; id++) hashes[id] = hashOf(this.#bytes, this.#starts[id], this.#starts[id + 1]);
    return hashes;
  }

  #internHashed(source: Uint8Array, start: number, end: number, hash: number): number {
    const slots = this.#slots;
    const wrap = slots.length - 1;
    for (let slot = hash & wrap;; slot = (slot + 1) & wrap) {
      const entry = slots[slot];
      if (entry === 0) return this.#add(source, start, end, hash, slot);
      const id = (entry & wrap) - 1;
      if (((entry ^ hash) & ~wrap) === 0 && this.#holds(id, source, start, end)) return id;
    }
  }

  /** Pages that stay unused cost nothing. */
  #reserve(factor: number): void {
    const texts = Math.ceil(this.size * factor) + 2;
    const bytes = Math.min(Math.ceil(this.#starts[this.size] * factor), MOST_BYTES);
    if (bytes > this.#bytes.length) this.#bytes = moved(this.#bytes, octets(bytes));
    if (texts > this.#starts.length) this.#starts = moved(this.#starts, offsets(texts));
  }

  /** Makes room for so many more texts, in the hash table too, which then need not be rebuilt on the way. */
  expect(texts: number): void {
    if (texts === 0) return;
    this.#reserve(1 + texts / this.size);
    // Unlike the other arrays, all of a hash table is soon in use, so a wild guess is followed only so far.
    const length = 2 ** Math.ceil(Math.log2(1.5 * Math.min(this.size + texts, this.size * 16)));
    if (length > this.#slots.length) this.#rehash(length);
  }

  text(id: number): string {
    return decode(this.#bytes, this.#starts[id], this.#starts[id + 1]);
  }

  /** What `reader` makes of a text's bytes, which costs less than a string. */
  read<T>(id: number, reader: (bytes: Uint8Array, start: number, end: number) => T): T {
    return reader(this.#bytes, this.#starts[id], this.#starts[id + 1]);
  }

  compare(a: number, b: number): number {
    if (a === b) return 0;
    const bytes = this.#bytes, starts = this.#starts;
    const endA = starts[a + 1], endB = starts[b + 1];
    let i = starts[a], j = starts[b];
    for (; i < endA && j < endB; i++, j++) if (bytes[i] !== bytes[j]) return bytes[i] - bytes[j];
    return (endA - i) - (endB - j);
  }

  includes(haystack: number, needle: number): boolean {
    const bytes = this.#bytes, starts = this.#starts;
    const from = starts[needle], length = starts[needle + 1] - from;
    if (length > LONGEST_NEEDLE) return this.text(haystack).includes(this.text(needle));
    for (let i = starts[haystack], last = starts[haystack + 1] - length; i <= last; i++) {
      let matched = 0;
      while (matched < length && bytes[i + matched] === bytes[from + matched]) matched++;
      if (matched === length) return true;
    }
    return false;
  }

  /** Writes in `marks` whether each of the texts `ids` includes `needle`. */
  markIncluding(ids: Float64Array, needle: number, marks: Float64Array): Float64Array {
    // A pool with few texts, such as a batch's, is searched from end to end, which skips most bytes.
    const length = this.#starts[needle + 1] - this.#starts[needle];
    if (
      this.size > ids.length * 4 || this.#starts[this.size] > ids.length * 256 || length < 2 || length > LONGEST_NEEDLE
    ) {
      for (let i = 0; i < ids.length; i++) marks[i] = +this.includes(ids[i], needle);
      return marks;
    }
    const found = this.#textsIncluding(this.#bytes.subarray(this.#starts[needle], this.#starts[needle + 1]));
    for (let i = 0; i < ids.length; i++) marks[i] = found[ids[i] | 0];
    return marks;
  }

  /** Horspool's search. */
  #textsIncluding(needle: Uint8Array): Int32Array {
    const bytes = this.#bytes;
    const starts = this.#starts;
    const found = temporaryIndices(this.size).fill(0);
    const last = needle.length - 1;
    const shifts = octets(256).fill(needle.length);
    for (let i = 0; i < last; i++) shifts[needle[i]] = last - i;
    let id = 0;
    for (let at = last, end = starts[this.size]; at < end; at += shifts[bytes[at]]) {
      let matched = 0;
      while (matched <= last && bytes[at - matched] === needle[last - matched]) matched++;
      if (matched <= last) continue;
      while (starts[id + 1] <= at) id++;
      if (starts[id] <= at - last) found[id] = 1;
    }
    return found;
  }

  #holds(id: number, source: Uint8Array, start: number, end: number): boolean {
    const bytes = this.#bytes;
    let at = this.#starts[id];
    if (this.#starts[id + 1] - at !== end - start) return false;
    for (let i = start; i < end; i++) if (bytes[at++] !== source[i]) return false;
    return true;
  }

  #add(source: Uint8Array, start: number, end: number, hash: number, slot: number): number {
    const id = this.size++;
    let at = this.#starts[id];
    if (at + end - start > this.#bytes.length) this.#makeRoom(at + end - start);
    if (id + 2 > this.#starts.length) this.#starts = moved(this.#starts, offsets(this.#starts.length * 2));
    const bytes = this.#bytes;
    for (let i = start; i < end; i++) bytes[at++] = source[i];
    this.#starts[id + 1] = at;
    const { length } = this.#slots;
    this.#slots[slot] = (hash & ~(length - 1)) | (id + 1);
    if (this.size * 1.5 > length) this.#rehash(length * (length < 2 ** 21 ? 4 : 2));
    return id;
  }

  #makeRoom(bytes: number): void {
    if (bytes > MOST_BYTES) throw new Fault(messages.tooMuchText());
    this.#bytes = moved(this.#bytes, octets(Math.min(bytes * 2, MOST_BYTES)));
  }

  #rehash(length: number): void {
    const old = this.#slots;
    const slots = this.#slots = indices(length);
    const hashes = this.#allHashes();
    const wrap = length - 1;
    for (let i = 0; i < old.length; i++) {
      if (old[i] === 0) continue;
      const id = (old[i] & (old.length - 1)) - 1;
      let slot = hashes[id] & wrap;
      while (slots[slot] !== 0) slot = (slot + 1) & wrap;
      slots[slot] = (hashes[id] & ~wrap) | (id + 1);
    }
  }
}

/** Four bytes at a time. The scanner of app/evidence/fast computes the same. */
function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = (end - start) | 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    hash = mixed(hash, bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24));
  }
  let rest = 0;
  for (let shift = 0; at < end; at++, shift += 8) rest |= bytes[at] << shift;
  return mixed(mixed(hash, rest), 0);
}

function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}
