/** The values of the evidence, sorted once, so that each figure of a report costs a binary search. */
import type { SourceText } from "../../../dsl/document.ts";
import type { Interval } from "./claim.ts";
import { isAmbiguous, type Reading, valueOf } from "./numeral.ts";
import { type Figure, figuresIn } from "./scan.ts";

/** Where the evidence first shows a value. */
export interface Sighting {
  readonly file: string;
  readonly figure: Figure;
}

/** Absorbs the error of binary floats. A figure with more digits than it leaves is compared digit by digit. */
const SLACK = 1e-14;
export const MOST_FLOAT_DIGITS = 12;

export class Pool {
  readonly #sightings = new Map<number, Sighting>();
  #sorted: Float64Array | undefined;

  add(value: number, sighting: Sighting): void {
    if (Number.isFinite(value) && !this.#sightings.has(value)) this.#sightings.set(value, sighting);
  }

  /** The value of the interval that is nearest to its own. */
  nearest({ value, low, high }: Interval): (Sighting & { isEqual: boolean }) | undefined {
    const sorted = this.#sorted ??= Float64Array.from(this.#sightings.keys()).sort(), slack = Math.abs(value) * SLACK;
    let from = 0, to = sorted.length;
    while (from < to) {
      const middle = (from + to) >>> 1;
      if (sorted[middle] < value) from = middle + 1;
      else to = middle;
    }
    const [best] = [sorted[from], sorted[from - 1]].filter((each) => each >= low - slack && each <= high + slack)
      .sort((a, b) => Math.abs(a - value) - Math.abs(b - value));
    return best === undefined ? undefined : { ...this.#sightings.get(best)!, isEqual: Math.abs(best - value) <= slack };
  }
}

/**
 * Pools are `bare`, for values with no unit; `written`, for those with one, as written; one for each dimension, in its
 * base unit; `fraction`, for what could be restated as a percentage; and `share`, for percentages as fractions.
 */
export class EvidenceIndex {
  readonly #pools = new Map<string, Pool>();
  readonly #bySpelling = new Map<string, Sighting>();
  readonly #byDigits = new Map<string, Sighting>();

  constructor(evidence: readonly SourceText[]) {
    for (const { file, text } of evidence) {
      let previous: Figure | undefined;
      for (const figure of figuresIn(text, file, false)) {
        this.#add({ file, figure });
        if (previous?.line === figure.line) this.#addRatio({ file, figure: previous }, figure);
        previous = figure;
      }
    }
  }

  pool(name: string): Pool {
    if (!this.#pools.has(name)) this.#pools.set(name, new Pool());
    return this.#pools.get(name)!;
  }

  /** A `1.234` copied as it stood is true whichever way it is read, unless the two texts show opposite conventions. */
  sameSpelling(figure: Figure): Sighting | undefined {
    const found = this.#bySpelling.get(spellingOf(figure));
    if (!found) return undefined;
    const { unit, shownMark } = found.figure;
    const isOtherUnit = unit && figure.unit &&
      (unit.dimension !== figure.unit.dimension || unit.sizes[0] !== figure.unit.sizes[0]);
    return isOtherUnit || shownMark && figure.shownMark && shownMark !== figure.shownMark ? undefined : found;
  }

  sameDigits(figure: Figure, reading: Reading): Sighting | undefined {
    return this.#byDigits.get(digitsOf(figure, reading));
  }

  #add(sighting: Sighting): void {
    const { figure } = sighting, { readings: [reading, other], unit } = figure;
    if (isAmbiguous(figure.numeral) && !this.#bySpelling.has(spellingOf(figure))) {
      this.#bySpelling.set(spellingOf(figure), sighting);
    }
    if (other) return;
    if (reading.digits.length > MOST_FLOAT_DIGITS) this.#addDigits(sighting, reading);
    const value = signedValue(figure), isCompound = /^0\d/.test(figure.numeral);
    if (!isCompound) this.pool(unit ? "written" : "bare").add(value, sighting);
    for (const size of unit?.sizes ?? []) this.pool(unit!.dimension).add(value * size, sighting);
    if (unit?.dimension === "percent") this.pool("share").add(value * unit.sizes[0] / 100, sighting);
    if (!unit && reading.exponent < 0 && Math.abs(value) < 10) this.pool("fraction").add(value * 100, sighting);
  }

  /** Under its own digits, and under each rounding of them that a float could not tell apart. */
  #addDigits(sighting: Sighting, { digits, exponent }: Reading): void {
    const mostDropped = digits.length > 40 ? 0 : Math.min(-exponent, digits.length - MOST_FLOAT_DIGITS);
    this.#byDigits.set(digitsOf(sighting.figure, { digits, exponent }), sighting);
    for (let dropped = 1; dropped <= mostDropped; dropped++) {
      const kept = BigInt(digits.slice(0, -dropped)) + (digits.at(-dropped)! >= "5" ? 1n : 0n);
      this.#byDigits.set(digitsOf(sighting.figure, { digits: String(kept), exponent: exponent + dropped }), sighting);
    }
  }

  /** `45/60` and `45 of 60` are 75%. */
  #addRatio(part: Sighting, whole: Figure): void {
    if (!/^(?: ?\/ ?| (?:of|out of|de|de cada|sobre) )$/.test(whole.line.text.slice(part.figure.end, whole.start))) {
      return;
    }
    if (part.figure.readings.length + whole.readings.length > 2) return;
    const ratio = signedValue(part.figure) / signedValue(whole);
    if (ratio <= 1) this.pool("fraction").add(100 * ratio, { ...part, figure: { ...part.figure, end: whole.end } });
  }
}

function signedValue({ isNegative, readings }: Figure): number {
  return isNegative ? 0 - valueOf(readings[0]) : valueOf(readings[0]);
}

function spellingOf({ isNegative, numeral, power }: Figure): string {
  return `${isNegative ? "-" : ""}${numeral}e${power}`;
}

function digitsOf({ isNegative }: Figure, { digits, exponent }: Reading): string {
  const trimmed = digits.replace(/(?<!0)0+$/, "");
  return `${isNegative ? "-" : ""}${trimmed.replace(/^0+/, "")}e${exponent + digits.length - trimmed.length}`;
}
