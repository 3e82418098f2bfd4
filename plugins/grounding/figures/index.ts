/** The values of the evidence, sorted once, so that each figure of a report costs a binary search. */
import type { Source } from "../labels/source.ts";
import type { Figure } from "./figure.ts";
import { isAmbiguous, type Reading, valueOf } from "./numeral.ts";
import { type Allows, MOST_FLOAT_DIGITS, Pool, type Sighting } from "./pool.ts";
import { type Unit, UNITS } from "./words.ts";

/**
 * `bare` holds values with no unit, and `whole` the integers among them, which may be bytes; `written`, values with a
 * unit, as written; `fraction`, what could be restated as a percentage; `share`, percentages as fractions; and each
 * dimension, values in its base unit.
 */
export type PoolName = "bare" | "whole" | "written" | "fraction" | "share" | `${string}:${number}`;

/** A pool to look in, and what takes a figure to that pool's unit. */
export type Route = { readonly pool: PoolName; readonly factor: number };

/** Sizes of data are kept once in thousands and once in 1024s, so that 48 KB read one way is not 49 KB the other. */
const ROUTES: ReadonlyMap<Unit, readonly Route[]> = new Map(
  UNITS.values().map((unit) => {
    const { dimension, sizes } = unit;
    const routes = (dimension === "data" ? [0, 1] : [0]).map((i): Route => ({
      pool: `${dimension}:${i}`,
      factor: sizes[i] ?? sizes[0],
    }));
    return [unit, routes];
  }),
);

export function poolsOf(unit: Unit): readonly Route[] {
  return ROUTES.get(unit)!;
}

/** The `3.6M` of `ls -lh` and `du` is a size. */
export function asSize({ line, written, unit }: Figure): Unit | undefined {
  return unit || written.end !== written.to + 1 ? undefined : UNITS.get(`${line.text[written.to]}B`);
}

const RATIO = /^(?: ?\/ ?| (?:of|out of|de|de cada|sobre) )$/;
const MOST_SPELT = 24;
const YEAR_OF_DATE = /(?<![\d.])(?:19|20)\d\d(?!\d)/g;

export class EvidenceIndex {
  readonly #pools = new Map<PoolName, Pool>();
  readonly #bySpelling = new Map<string, Sighting[]>();
  readonly #byDigits = new Map<string, Sighting>();
  #years: Map<string, Sighting> | undefined;

  constructor(readonly sources: readonly Source[]) {
    for (const source of sources) {
      const hasTimings = source.text.includes("(time in ");
      for (const line of source.reader.lines) {
        const figures = source.reader.on(line);
        for (const [i, figure] of figures.entries()) {
          this.add(source, hasTimings ? withUnitOfTimings(source, figure) : figure);
          if (i > 0) this.#addRatio(source, figures[i - 1], figure);
        }
      }
    }
  }

  /** Everything is added before anything is asked. */
  add(source: Source, figure: Figure): void {
    const { written, underHeading } = figure;
    this.#add(source, figure);
    if (written.mayBeNegative) this.#add(source, { ...figure, written: { ...written, isNegative: true } });
    if (underHeading) this.#add(source, underHeading);
  }

  pool(name: PoolName): Pool {
    return this.#pools.get(name) ?? this.#pools.set(name, new Pool()).get(name)!;
  }

  /** A `1.234` copied as it stood is true whichever way it is read, unless the two texts show opposite conventions. */
  sameSpelling(figure: Figure, allows: Allows = () => true): Sighting | undefined {
    const found = this.#bySpelling.get(spellingOf(figure))?.find(allows);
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
    return (this.#years ??= yearsIn(this.sources)).get(year);
  }

  #add(source: Source, figure: Figure): void {
    const { readings: [reading, other], unit, written } = figure, sighting = sightingOf(source, figure);
    if (isAmbiguous(written.numeral)) {
      const same = this.#bySpelling.get(spellingOf(figure));
      if (!same) this.#bySpelling.set(spellingOf(figure), [sighting]);
      else if (same.length < MOST_SPELT) same.push(sighting);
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
  #addRatio(source: Source, part: Figure, whole: Figure): void {
    const from = part.written.end, to = whole.written.start;
    if (to - from > 9 || !RATIO.test(whole.line.text.slice(from, to))) return;
    const ratio = part.readings.length + whole.readings.length > 2 ? NaN : signedValue(part) / signedValue(whole);
    if (ratio <= 1) this.pool("fraction").add(100 * ratio, sightingOf(source, part, whole.written.end));
  }
}

export function sightingOf(source: Source, figure: Figure, end = figure.written.end): Sighting {
  const { line, written, unit, shownMark, workedOut } = figure;
  return { source, line, start: written.start, end, unit, shownMark, workedOut };
}

/** pytest-benchmark gives the unit of its times, and the scale of its rates, in its headings alone. */
function withUnitOfTimings(source: Source, figure: Figure): Figure {
  const { line, written: { start, end }, readings } = figure;
  const unit = /^Name \(time in (\w+)\)/.exec(source.tables[line.number - 1]?.headings[0].text ?? "")?.[1];
  // What stands in parentheses is a ratio to the best.
  if (!unit || line.written[start - 1] === "(") return figure;
  const heading = source.cellAt(line, start, end)?.column?.name.text ?? "";
  if (/^(?:Min|Max|Mean|StdDev|Median|IQR)$/.test(heading)) return { ...figure, unit: UNITS.get(unit) };
  const power = heading.includes("Kops") ? 3 : heading.includes("Mops") ? 6 : 0;
  const scaled = readings.map(({ digits, exponent }) => ({ digits, exponent: exponent + power }));
  return power === 0 ? figure : { ...figure, underHeading: { ...figure, readings: scaled } };
}

function yearsIn(sources: readonly Source[]): Map<string, Sighting> {
  const years = new Map<string, Sighting>();
  for (const source of sources) {
    for (const line of source.reader.lines) {
      const { written } = line;
      for (const { 0: year, index: start } of written.matchAll(YEAR_OF_DATE)) {
        const isInDate = /^[-/]\d\d?[-/T\s,"]|^-?Q\d/.test(written.substr(start + 4, 4)) ||
          /(?:\d[/-]|\d,? |de )$/.test(written.slice(Math.max(0, start - 3), start));
        if (isInDate && !years.has(year)) years.set(year, { source, line, start, end: start + 4 });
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
