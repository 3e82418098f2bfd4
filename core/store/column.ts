import type { Json } from "../value.ts";
import { doubles, firstAbove, indices, moved, octets } from "./arrays.ts";
import type { TextPool } from "./text_pool.ts";
import { ABSENT, cellOf, tagged, tagOf, valueOf, type Vector } from "./vector.ts";

/** One field of a relation. Only rows that have the field take room, so ragged logs stay linear in size. */
export class Column {
  count = 0;
  mask = 0;
  /** The latest row written, by which a reader notices a repeated key. */
  lastRow = -1;
  #tags: Uint8Array = octets(8);
  #data: Float64Array = doubles(8);
  /** The row of each cell; null while no row has been skipped. */
  #rows: Int32Array | null = null;
  readonly #boxed: Json[] = [];
  #vector: Vector | null = null;

  constructor(readonly name: string, readonly pool: TextPool) {}

  push(row: number, tag: number, cell: number): void {
    const at = this.count++;
    if (at === this.#tags.length) this.reserve(at * 2);
    if (row !== at) (this.#rows ??= indices(this.#tags.length).map((_, i) => i))[at] = row;
    this.#tags[at] = tag;
    this.#data[at] = cell;
    this.mask |= tag;
    this.lastRow = row;
  }

  pushValue(row: number, value: Json): void {
    const tag = tagOf(value);
    this.push(row, tag, cellOf(value, tag, this.pool, this.#boxed));
  }

  /** The value in a row that has this field. */
  valueIn(row: number): Json {
    const at = this.#rows === null ? row : firstAbove(this.#rows, this.count, row) - 1;
    return valueOf(this.#tags[at], this.#data[at], this.pool, this.#boxed);
  }

  /** The first row where the field is an explicit `null`, or -1. */
  firstNull(): number {
    if ((this.mask & ABSENT) === 0) return -1;
    const at = this.#tags.indexOf(ABSENT);
    return this.#rows === null ? at : this.#rows[at];
  }

  /** A cell for each of the relation's `length` rows. */
  vector(length: number): Vector {
    return this.#vector ??= this.count === length ? this.#whole() : this.#spread(length);
  }

  #whole(): Vector {
    const { mask, count } = this;
    const tags = (mask & (mask - 1)) === 0 ? null : this.#tags.subarray(0, count);
    return { mask, tags, data: this.#data.subarray(0, count), step: 1, boxed: this.#boxed };
  }

  #spread(length: number): Vector {
    const tags = octets(length).fill(ABSENT), data = doubles(length);
    for (let at = 0; at < this.count; at++) {
      const row = this.#rows === null ? at : this.#rows[at];
      tags[row] = this.#tags[at];
      data[row] = this.#data[at];
    }
    return tagged(tags, data, this.#boxed);
  }

  reserve(cells: number): void {
    const capacity = Math.ceil(cells);
    if (capacity <= this.#tags.length) return;
    this.#tags = moved(this.#tags, octets(capacity));
    this.#data = moved(this.#data, doubles(capacity));
    if (this.#rows !== null) this.#rows = moved(this.#rows, indices(capacity));
  }
}
