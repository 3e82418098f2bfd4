/** The values of the evidence, sorted once, so that each figure of a report costs a binary search. */
import type { SourceText } from "../../../dsl/document.ts";
import { type Figure, figuresIn } from "./figure.ts";
import { isAmbiguous, type Reading, valueOf } from "./numeral.ts";
import { MOST_FLOAT_DIGITS, Pool, type Sighting } from "./pool.ts";
import { type Unit, UNITS } from "./words.ts";

/**
 * `bare` holds values with no unit, and `whole` the integers among them, which may be bytes; `written`, values with a
 * unit, as written; `fraction`, what could be restated as a percentage; `share`, percentages as fractions; and each
 * dimension, values in its base unit.
 */
export type PoolName = "bare" | "whole" | "written" | "fraction" | "share" | `${string}:${number}`;

/** Sizes of data are kept once in thousands and once in 1024s, so that 48 KB read one way is not 49 KB the other. */
export function poolsOf({ dimension, sizes }: Unit): { pool: PoolName; factor: number }[] {
  return (dimension === "data" ? [0, 1] : [0]).map((i) => ({
    pool: `${dimension}:${i}`,
    factor: sizes[i] ?? sizes[0],
  }));
}

/** The `3.6M` of `ls -lh` and `du` is a size. */
export function asSize({ line, written, unit }: Figure): Unit | undefined {
  return unit || written.end !== written.to + 1 ? undefined : UNITS.get(`${line.text[written.to]}B`);
}

const RATIO = /^(?: ?\/ ?| (?:of|out of|de|de cada|sobre) )$/;
const YEAR_OF_DATE = /(?<![\d.])(?:19|20)\d\d(?!\d)/g;

export class EvidenceIndex {
  readonly #pools = new Map<PoolName, Pool>();
  readonly #bySpelling = new Map<string, Sighting>();
  readonly #byDigits = new Map<string, Sighting>();
  #years: Map<string, Sighting> | undefined;

  constructor(readonly evidence: readonly SourceText[]) {
    for (const { file, text } of evidence) {
      let previous: Figure | undefined;
      for (const figure of figuresIn(text, file, false)) {
        this.#add(file, figure);
        if (figure.underHeading) this.#add(file, figure.underHeading);
        if (previous?.line === figure.line) this.#addRatio(file, previous, figure);
        previous = figure;
      }
    }
  }

  pool(name: PoolName): Pool {
    return this.#pools.get(name) ?? this.#pools.set(name, new Pool()).get(name)!;
  }

  /** A `1.234` copied as it stood is true whichever way it is read, unless the two texts show opposite conventions. */
  sameSpelling(figure: Figure): Sighting | undefined {
    const found = this.#bySpelling.get(spellingOf(figure));
    if (!found) return undefined;
    const { unit, shownMark } = found, own = figure.unit;
    const isOtherUnit = unit && own && (unit.dimension !== own.dimension || unit.sizes[0] !== own.sizes[0]);
    return isOtherUnit || shownMark && figure.shownMark && shownMark !== figure.shownMark ? undefined : found;
  }

  sameDigits(figure: Figure, reading: Reading): Sighting | undefined {
    return this.#byDigits.get(digitsOf(figure, reading));
  }

  /** A year inside a date backs a number that may be no more than that year. */
  sameYear(year: string): Sighting | undefined {
    return (this.#years ??= yearsIn(this.evidence)).get(year);
  }

  #add(file: string, figure: Figure): void {
    const { readings: [reading, other], unit, written } = figure, sighting = sightingOf(file, figure, written.end);
    if (isAmbiguous(written.numeral) && !this.#bySpelling.has(spellingOf(figure))) {
      this.#bySpelling.set(spellingOf(figure), sighting);
    }
    if (other) return;
    if (reading.digits.length > MOST_FLOAT_DIGITS) this.#addDigits(figure, sighting);
    const value = signedValue(figure), size = asSize(figure);
    this.pool(unit ? "written" : "bare").add(value, sighting);
    if (size) this.#addMeasured(value / 10 ** written.power, size, { ...sighting, unit: size });
    else if (unit) this.#addMeasured(value, unit, sighting);
    else if (reading.exponent === 0) this.pool("whole").add(value, sighting);
    else if (reading.exponent < 0 && Math.abs(value) < 10) this.pool("fraction").add(value * 100, sighting);
  }

  #addMeasured(value: number, unit: Unit, sighting: Sighting): void {
    for (const { pool, factor } of poolsOf(unit)) this.pool(pool).add(value * factor, sighting);
    if (unit.dimension === "percent") this.pool("share").add(value * unit.sizes[0] / 100, sighting);
  }

  /** Under its own digits, and under each rounding of them that a float could not tell apart. */
  #addDigits(figure: Figure, sighting: Sighting): void {
    const [{ digits, exponent }] = figure.readings;
    const mostDropped = digits.length > 40 ? 0 : Math.min(-exponent, digits.length - MOST_FLOAT_DIGITS - 1);
    this.#byDigits.set(digitsOf(figure, { digits, exponent }), sighting);
    for (let dropped = 1; dropped <= mostDropped; dropped++) {
      const kept = BigInt(digits.slice(0, -dropped)) + (digits.at(-dropped)! >= "5" ? 1n : 0n);
      this.#byDigits.set(digitsOf(figure, { digits: String(kept), exponent: exponent + dropped }), sighting);
    }
  }

  /** `45/60` and `45 of 60` are 75%. */
  #addRatio(file: string, part: Figure, whole: Figure): void {
    const from = part.written.end, to = whole.written.start;
    if (to - from > 9 || !RATIO.test(whole.line.text.slice(from, to))) return;
    const ratio = part.readings.length + whole.readings.length > 2 ? NaN : signedValue(part) / signedValue(whole);
    if (ratio <= 1) this.pool("fraction").add(100 * ratio, sightingOf(file, part, whole.written.end));
  }
}

function sightingOf(file: string, { line, written, unit, shownMark }: Figure, end: number): Sighting {
  return { file, line, start: written.start, end, unit, shownMark };
}

function yearsIn(evidence: readonly SourceText[]): Map<string, Sighting> {
  const years = new Map<string, Sighting>();
  for (const { file, text } of evidence) {
    for (const [i, written] of text.split(/\r\n|[\n\r]/).entries()) {
      for (const { 0: year, index: start } of written.matchAll(YEAR_OF_DATE)) {
        const isInDate = /^[-/]\d\d?[-/T\s,"]|^-?Q\d/.test(written.substr(start + 4, 4)) ||
          /(?:\d[/-]|\d,? |de )$/.test(written.slice(Math.max(0, start - 3), start));
        if (isInDate && !years.has(year)) {
          years.set(year, { file, line: { number: i + 1, written }, start, end: start + 4 });
        }
      }
    }
  }
  return years;
}

function signedValue({ written, readings }: Figure): number {
  return written.isNegative ? 0 - valueOf(readings[0]) : valueOf(readings[0]);
}

function spellingOf({ written: { isNegative, numeral, power } }: Figure): string {
  return `${isNegative ? "-" : ""}${numeral}e${power}`;
}

function digitsOf({ written }: Figure, { digits, exponent }: Reading): string {
  const trimmed = digits.replace(/(?<!0)0+$/, "");
  return `${written.isNegative ? "-" : ""}${trimmed.replace(/^0+/, "")}e${exponent + digits.length - trimmed.length}`;
}
