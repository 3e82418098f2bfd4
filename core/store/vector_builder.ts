import type { Json } from "../value.ts";
import { doubles, moved, octets, temporaryIndices } from "./arrays.ts";
import type { TextPool } from "./text_pool.ts";
import { BIG, NESTED, tagAt, TEXT, type Vector } from "./vector.ts";

const BOXED = BIG | NESTED;

/** One vector out of many, laid end to end. Their texts move to its pool. */
export class VectorBuilder {
  length = 0;
  #mask = 0;
  /** Null while all cells are of one kind. */
  #tags: Uint8Array | null = null;
  #data: Float64Array;
  readonly #boxed: Json[] = [];
  #vector?: Vector;

  /** The cells go in `room` for as long as they fit. */
  constructor(readonly pool: TextPool, room: Float64Array) {
    this.#data = room;
  }

  append(vector: Vector, length: number, pool: TextPool): void {
    if (length === 0) return;
    const start = this.length;
    this.#vector = undefined;
    this.length += length;
    if (this.length > this.#data.length) this.#grow();
    const cells = this.#data.subarray(start, this.length);
    if (vector.step === 0) cells.fill(vector.data[0]);
    else cells.set(vector.data);
    this.#appendTags(vector, start);
    if (vector.mask & TEXT && pool !== this.pool) moveTexts(cells, vector, pool, this.pool);
    if (vector.mask & BOXED) {
      for (let i = 0; i < length; i++) {
        if (tagAt(vector, i) & BOXED) cells[i] = this.#boxed.push(vector.boxed[cells[i]]) - 1;
      }
    }
  }

  vector(): Vector {
    const tags = this.#tags?.subarray(0, this.length) ?? null;
    return this.#vector ??= {
      mask: this.#mask,
      tags,
      data: this.#data.subarray(0, this.length),
      step: 1,
      boxed: this.#boxed,
    };
  }

  #grow(): void {
    const capacity = Math.ceil(this.length * 1.5);
    this.#data = moved(this.#data, doubles(capacity));
    this.#tags &&= moved(this.#tags, octets(capacity));
  }

  #appendTags({ mask, tags }: Vector, start: number): void {
    const before = this.#mask;
    this.#mask |= mask;
    if ((this.#mask & (this.#mask - 1)) === 0) return;
    this.#tags ??= octets(this.#data.length).fill(before, 0, start);
    if (tags === null) this.#tags.fill(mask, start, this.length);
    else this.#tags.set(tags, start);
  }
}

/** Each distinct text is looked up once. */
function moveTexts(cells: Float64Array, { tags }: Vector, from: TextPool, to: TextPool): void {
  const numbers = temporaryIndices(from.size).fill(0);
  const distinct = temporaryIndices(from.size);
  let count = 0;
  for (let i = 0; i < cells.length; i++) {
    const id = cells[i] | 0;
    if ((tags !== null && tags[i] !== TEXT) || numbers[id] !== 0) continue;
    numbers[id] = 1;
    distinct[count++] = id;
  }
  to.internFrom(from, distinct.subarray(0, count), numbers);
  for (let i = 0; i < cells.length; i++) if (tags === null || tags[i] === TEXT) cells[i] = numbers[cells[i] | 0];
}
