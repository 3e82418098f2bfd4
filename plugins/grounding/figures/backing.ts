/** What in the evidence backs each figure of a text, as rows. */
import type { Relations } from "../../../catalogs/grounding/embedded.ts";
import type { SourceText } from "../../../dsl/document.ts";
import { hedgedInterval, type Interval, roundingInterval, signsOf } from "./claim.ts";
import { likeliest, NO_SOURCE, sourceOf, textOf } from "./excerpt.ts";
import { type Figure, figuresIn } from "./figure.ts";
import { asSize, EvidenceIndex, type PoolName, poolsOf } from "./index.ts";
import { isYear } from "./names.ts";
import type { Reading } from "./numeral.ts";
import { MOST_FLOAT_DIGITS, type Sighting } from "./pool.ts";
import { COUNTED, isPlural } from "./words.ts";

/** How the evidence's value became the figure. `cercana` backs nothing: it is a near miss, kept as a hint. */
type Match = "igual" | "redondeo" | "conversion" | "aproximacion" | "cercana" | "ninguna";

/**
 * The figure is backed when `lecturas_respaldadas` reaches `lecturas`, which is 2 when nothing shows whether its
 * separator marks decimals or thousands. With no source in the evidence, the fields of `fuente` are "" and 0.
 */
export type FigureRow = Relations["cifra_de_informe"] & { readonly coincidencia: Match };

type Backing = { readonly sightings: readonly Sighting[]; readonly match: Match };

/** A pool to look in, and what takes the figure to that pool's unit. */
type Route = { readonly pool: PoolName; readonly factor: number };

const BEST_FIRST: readonly Match[] = ["igual", "redondeo", "conversion", "aproximacion"];
const NEAR = 0.05;

export function figureRows(report: SourceText, evidence: readonly SourceText[]): FigureRow[] {
  const index = new EvidenceIndex(evidence);
  return Array.from(figuresIn(report.text, report.file, true), (figure) => {
    const { line, written, readings, underHeading } = figure;
    const backed = readings.flatMap((reading, i) =>
      backingOf(figure, reading, index) ?? (underHeading && backingOf(underHeading, underHeading.readings[i], index)) ??
        []
    );
    const copy = backed.length < readings.length ? copyOf(figure, index) : undefined;
    const shown = copy ?? backed.at(0) ?? nearMiss(figure, index);
    return {
      archivo: report.file,
      linea: line.number,
      columna: written.start + 1,
      texto: textOf(line.written, written),
      lecturas: readings.length,
      lecturas_respaldadas: copy ? readings.length : backed.length,
      coincidencia: shown?.match ?? "ninguna",
      ...shown ? sourceOf(likeliest(shown.sightings, figure)) : NO_SOURCE,
    };
  });
}

function routesOf(figure: Figure, { exponent }: Reading): Route[] {
  const { unit, written } = figure;
  const bare: Route = { pool: "bare", factor: 1 };
  if (unit) {
    const own = poolsOf(unit);
    // Programs print shares as fractions, and sizes in bytes, without saying so.
    const unsaid = unit.dimension === "percent" ? "fraction" : unit.dimension === "data" ? "whole" : undefined;
    return [...own, bare, ...own.flatMap(({ factor }): Route[] => unsaid ? [{ pool: unsaid, factor }] : [])];
  }
  // "100 tests" is not the 100% of a progress bar.
  if (COUNTED.has(written.next)) return [bare];
  const size = asSize(figure);
  const sizes = size ? poolsOf(size) : [];
  return [
    bare,
    { pool: "written", factor: 1 },
    ...exponent < 0 && /^[01]?[.,]/.test(written.numeral) ? [{ pool: "share" as const, factor: 1 }] : [],
    ...sizes.map(({ pool, factor }) => ({ pool, factor: factor / 10 ** written.power })),
  ];
}

function backingOf(figure: Figure, reading: Reading, index: EvidenceIndex): Backing | undefined {
  if (reading.digits.replace(/^0+|(?<!0)0+$/g, "").length > MOST_FLOAT_DIGITS) {
    const sighting = index.sameDigits(figure, reading);
    return sighting && { sightings: [sighting], match: "igual" };
  }
  const rounding = roundingInterval(reading);
  const hedged = hedgedInterval(figure, reading);
  const along = ({ pool, factor }: Route, sign: number): Backing[] => {
    const found = index.pool(pool).nearest(scaled(rounding, sign * factor));
    if (found && (found.isEqual || mayBeRounded(figure, reading, pool, hedged !== undefined))) {
      const { sightings, isEqual } = found;
      return [{
        sightings,
        match: isConverted(figure, sightings[0], pool) ? "conversion" : isEqual ? "igual" : "redondeo",
      }];
    }
    const near = hedged && index.pool(pool).nearest(scaled(hedged, sign * factor));
    return near ? [{ sightings: near.sightings, match: "aproximacion" }] : [];
  };
  const routes = routesOf(figure, reading);
  return signsOf(figure).flatMap((sign) => routes.flatMap((route) => along(route, sign)))
    .sort((a, b) => BEST_FIRST.indexOf(a.match) - BEST_FIRST.indexOf(b.match))[0];
}

/** "0" is no rounding of 0.3, "3 failures" of 2.7, nor "12 retries" of 12.31 s. */
function mayBeRounded(
  { unit, written }: Figure,
  { digits, exponent }: Reading,
  pool: PoolName,
  isHedged: boolean,
): boolean {
  if (unit || exponent !== 0 || isHedged) return true;
  const isCount = isPlural(written.next);
  return digits !== "0" && !(isCount && (pool === "written" || digits.length === 1));
}

function isConverted({ unit }: Figure, source: Sighting, pool: PoolName): boolean {
  if (pool === "whole") return unit?.sizes[0] !== 1;
  return pool === "fraction" || pool === "share" || !!unit && !!source.unit && unit.sizes[0] !== source.unit.sizes[0];
}

function scaled({ value, low, high }: Interval, factor: number): Interval {
  const ends = [low * factor, high * factor];
  return { value: value * factor, low: Math.min(...ends), high: Math.max(...ends) };
}

/** The same characters in the evidence, where the value is in doubt. */
function copyOf(figure: Figure, index: EvidenceIndex): Backing | undefined {
  const { numeral, start, end, next } = figure.written;
  const mayBeYear = isYear(numeral) && end - start === 4 && !COUNTED.has(next) &&
    !/[:=]/.test(figure.line.text.slice(Math.max(0, start - 4), start));
  const sighting = mayBeYear ? index.sameYear(numeral) : index.sameSpelling(figure);
  return sighting && { sightings: [sighting], match: "igual" };
}

function nearMiss(figure: Figure, index: EvidenceIndex): Backing | undefined {
  const [reading] = figure.readings;
  const { value } = roundingInterval(reading);
  const sign = figure.written.isNegative ? -1 : 1;
  const around = { value, low: value * (1 - NEAR), high: value * (1 + NEAR) };
  const [near] = routesOf(figure, reading).flatMap(({ pool, factor }) =>
    index.pool(pool).nearest(scaled(around, sign * factor)) ?? []
  );
  return near && { sightings: near.sightings, match: "cercana" };
}
