import { doubles, indices, moved, octets } from "./arrays.ts";
import { decode, encodeInto } from "./utf8.ts";

export const HASH_SEED = 0x811c9dc5 | 0;
export const HASH_PRIME = 0x01000193;

/**
 * Every distinct text of one body of evidence, once, as UTF-8. Equal texts get equal numbers, so comparing and
 * joining never look at characters; and byte order is code point order, which is the language's.
 */
export class TextPool {
  size = 0;
  #bytes: Uint8Array = octets(128);
  /** Text `n` runs from `#starts[n]` to `#starts[n + 1]`. */
  #starts: Float64Array = doubles(16);
  /** Open addressing: a hash, then its text's number plus one. Side by side, a probe costs one cache miss. */
  #slots: Int32Array = indices(32);
  #scratch: Uint8Array = octets(96);

  intern(text: string): number {
    if (this.#scratch.length < text.length * 3) this.#scratch = octets(text.length * 3);
    return this.internBytes(this.#scratch, 0, encodeInto(text, this.#scratch));
  }

  internBytes(source: Uint8Array, start: number, end: number): number {
    let hash = HASH_SEED;
    for (let i = start; i < end; i++) hash = Math.imul(hash ^ source[i], HASH_PRIME);
    return this.internHashed(source, start, end, hash);
  }

  /** For a reader that computed the FNV-1a hash while it looked for the text's end. */
  internHashed(source: Uint8Array, start: number, end: number, hash: number): number {
    const slots = this.#slots;
    const wrap = slots.length - 2;
    for (let slot = firstSlot(hash) & wrap;; slot = (slot + 2) & wrap) {
      const id = slots[slot + 1] - 1;
      if (id < 0) return this.#add(source, start, end, hash, slot);
      if (slots[slot] === hash && this.#holds(id, source, start, end)) return id;
    }
  }

  /** Makes room for `factor` times the texts that it has. Pages that stay unused cost nothing. */
  reserve(factor: number): void {
    const texts = Math.ceil(this.size * factor) + 2, bytes = Math.ceil(this.#starts[this.size] * factor);
    if (bytes > this.#bytes.length) this.#bytes = moved(this.#bytes, octets(bytes));
    if (texts > this.#starts.length) this.#starts = moved(this.#starts, doubles(texts));
  }

  text(id: number): string {
    return decode(this.#bytes, this.#starts[id], this.#starts[id + 1]);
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
    // The plain search below is quadratic at worst, which only a long needle can make felt.
    if (length > 64) return this.text(haystack).includes(this.text(needle));
    for (let i = starts[haystack], last = starts[haystack + 1] - length; i <= last; i++) {
      let matched = 0;
      while (matched < length && bytes[i + matched] === bytes[from + matched]) matched++;
      if (matched === length) return true;
    }
    return false;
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
    if (at + end - start > this.#bytes.length) this.#bytes = moved(this.#bytes, octets((at + end - start) * 2));
    if (id + 2 > this.#starts.length) this.#starts = moved(this.#starts, doubles(this.#starts.length * 2));
    const bytes = this.#bytes;
    for (let i = start; i < end; i++) bytes[at++] = source[i];
    this.#starts[id + 1] = at;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = id + 1;
    if (this.size * 3 > this.#slots.length) this.#rehash();
    return id;
  }

  #rehash(): void {
    const old = this.#slots;
    const slots = this.#slots = indices(old.length * (old.length < 2 ** 21 ? 4 : 2));
    const wrap = slots.length - 2;
    for (let i = 0; i < old.length; i += 2) {
      if (old[i + 1] === 0) continue;
      let slot = firstSlot(old[i]) & wrap;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & wrap;
      slots[slot] = old[i];
      slots[slot + 1] = old[i + 1];
    }
  }
}

function firstSlot(hash: number): number {
  return (hash ^ (hash >>> 15)) << 1;
}
