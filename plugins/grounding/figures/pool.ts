/** A set of values that answers which of them is nearest to a claim. */
import type { Source } from "../labels/source.ts";
import type { Interval } from "./claim.ts";
import type { Line } from "./layout.ts";
import type { DecimalMark } from "./numeral.ts";
import type { Unit } from "./words.ts";

/** Where the evidence shows a value. */
export interface Sighting {
  readonly source: Source;
  readonly line: Line;
  readonly start: number;
  readonly end: number;
  readonly unit?: Unit;
  readonly shownMark?: DecimalMark;
  readonly workedOut?: string;
}

/** Absorbs the error of binary floats. A figure with more digits than it leaves is compared digit by digit. */
const SLACK = 1e-14;
export const MOST_FLOAT_DIGITS = 12;

const MOST_SIGHTINGS = 12;
/** When so many are refused, the evidence is too dense for labels to tell, and the next is taken. */
const MOST_REFUSED = 200;

export type Allows = (sighting: Sighting) => boolean;

export class Pool {
  readonly #values: number[] = [];
  readonly #sightings: Sighting[] = [];
  #sorted: ArrayLike<number> | undefined;
  /** For each of `#sorted`, the index of its first sighting. */
  #firsts: number[] = [];
  /** For each sighting, the index of the next of the same value, or -1. */
  #nexts: number[] = [];

  /** Everything is added before anything is asked. */
  add(value: number, sighting: Sighting): void {
    if (!Number.isFinite(value)) return;
    this.#values.push(value);
    this.#sightings.push(sighting);
  }

  get isEmpty(): boolean {
    return this.#values.length === 0;
  }

  /** Only the first of the sightings has been put to `allows`. */
  nearest({ value, low, high }: Interval, allows?: Allows): { sightings: Sighting[]; isEqual: boolean } | undefined {
    if (this.isEmpty) return undefined;
    const sorted = this.#sorted ?? this.#sort();
    const slack = Math.abs(value) * SLACK;
    let above = placeOf(value, sorted);
    let below = above - 1;
    let refused = 0;
    while (sorted[above] <= high + slack || sorted[below] >= low - slack) {
      const isAbove = sorted[above] <= high + slack &&
        !(sorted[below] >= low - slack && value - sorted[below] < sorted[above] - value);
      const place = isAbove ? above++ : below--;
      const sightings: Sighting[] = [];
      for (let i = this.#firsts[place]; i >= 0 && sightings.length < MOST_SIGHTINGS; i = this.#nexts[i]) {
        const isTaken = sightings.length > 0 || !allows || allows(this.#sightings[i]) || ++refused > MOST_REFUSED;
        if (isTaken) sightings.push(this.#sightings[i]);
      }
      if (sightings.length > 0) return { sightings, isEqual: Math.abs(sorted[place] - value) <= slack };
    }
  }

  /** Left until a pool is asked, since most reports ask few of them. */
  #sort(): ArrayLike<number> {
    const values = this.#values;
    const sorted = values.length === 1
      ? values
      : new Float64Array(values).sort().filter((value, i, all) => value !== all[i - 1]);
    this.#firsts = new Array(sorted.length).fill(-1);
    this.#nexts = new Array(values.length).fill(-1);
    for (let i = this.#values.length - 1; i >= 0; i--) {
      const place = placeOf(this.#values[i], sorted);
      this.#nexts[i] = this.#firsts[place];
      this.#firsts[place] = i;
    }
    return this.#sorted = sorted;
  }
}

/** Of the first that is not less than `value`. */
function placeOf(value: number, sorted: ArrayLike<number>): number {
  let from = 0, to = sorted.length;
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (sorted[middle] < value) from = middle + 1;
    else to = middle;
  }
  return from;
}
