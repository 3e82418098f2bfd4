/** What in the evidence backs each figure of a text, as rows. */
import type { SourceText } from "../../../dsl/document.ts";
import { hedgedInterval, type Interval, roundingInterval, signsOf } from "./claim.ts";
import { EvidenceIndex, MOST_FLOAT_DIGITS, type Sighting } from "./index.ts";
import type { Reading } from "./numeral.ts";
import { type Figure, figuresIn } from "./scan.ts";
import { isPlural } from "./words.ts";

/** How the evidence's value became the figure. `cercana` backs nothing: it is a near miss, kept as a hint. */
export type Match = "igual" | "redondeo" | "conversion" | "aproximacion" | "cercana" | "ninguna";

/** A row of the relation `cifra`. The figure is backed when `lecturas_respaldadas` reaches `lecturas`. */
export type FigureRow = {
  readonly archivo: string;
  readonly linea: number;
  readonly columna: number;
  readonly texto: string;
  /** 2 when nothing shows whether its separator marks decimals or thousands; else 1. */
  readonly lecturas: number;
  readonly lecturas_respaldadas: number;
  readonly coincidencia: Match;
  /** Where the evidence has the value, how it writes it, and that line; "" and 0 when there is none. */
  readonly fuente: string;
  readonly linea_fuente: number;
  readonly texto_fuente: string;
  readonly renglon_fuente: string;
};

type Backing = Sighting & { readonly match: Match };

/** A pool to look in, and what takes the figure to that pool's unit. */
type Route = { readonly pool: string; readonly factor: number; readonly isConversion?: boolean };

const NEAR = 0.05, EXCERPT = 160;

export function figureRows(report: SourceText, evidence: readonly SourceText[]): FigureRow[] {
  const index = new EvidenceIndex(evidence);
  return Array.from(figuresIn(report.text, report.file, true), (figure) => {
    const each = figure.readings.map((reading) => backingOf(figure, reading, index)), backed = each.filter(Boolean);
    const copied = backed.length < each.length ? index.sameSpelling(figure) : undefined;
    const shown = copied ? { ...copied, match: "igual" as const } : backed[0] ?? nearMiss(figure, index);
    return {
      archivo: report.file,
      linea: figure.line.number,
      columna: figure.start + 1,
      texto: textOf(figure),
      lecturas: each.length,
      lecturas_respaldadas: copied ? each.length : backed.length,
      coincidencia: shown?.match ?? "ninguna",
      fuente: shown?.file ?? "",
      linea_fuente: shown?.figure.line.number ?? 0,
      texto_fuente: shown ? textOf(shown.figure) : "",
      renglon_fuente: shown ? excerptOf(shown.figure) : "",
    };
  });
}

function routesOf({ unit }: Figure): Route[] {
  const bare = { pool: "bare", factor: 1 };
  if (!unit) return [bare, { pool: "written", factor: 1 }];
  const own = unit.sizes.map((factor) => ({ pool: unit.dimension, factor }));
  // Programs print shares as fractions, and sizes in bytes, without saying so.
  const unsaid = { percent: "fraction", data: "bare" }[unit.dimension];
  return [...own, bare, ...unsaid ? own.map(({ factor }) => ({ pool: unsaid, factor, isConversion: true })) : []];
}

function backingOf(figure: Figure, reading: Reading, index: EvidenceIndex): Backing | undefined {
  if (reading.digits.replace(/^0+|(?<!0)0+$/g, "").length > MOST_FLOAT_DIGITS) {
    const same = index.sameDigits(figure, reading);
    return same && { ...same, match: "igual" };
  }
  const routes = routesOf(figure), rounding = roundingInterval(reading), hedged = hedgedInterval(figure, reading);
  if (!figure.unit && reading.exponent < 0 && rounding.value <= 1) {
    routes.push({ pool: "share", factor: 1, isConversion: true });
  }
  const found = signsOf(figure).flatMap((sign) =>
    routes.flatMap((route): Backing[] => {
      const pool = index.pool(route.pool),
        factor = sign * route.factor,
        rounded = pool.nearest(scaled(rounding, factor));
      if (rounded && (rounded.isEqual || mayBeRounded(figure, reading, route))) {
        return [{
          ...rounded,
          match: isConverted(figure, rounded, route) ? "conversion" : rounded.isEqual ? "igual" : "redondeo",
        }];
      }
      const near = hedged && pool.nearest(scaled(hedged, factor));
      return near ? [{ ...near, match: "aproximacion" }] : [];
    })
  );
  return found.find(({ match }) => match === "igual") ?? found.find(({ match }) => match !== "aproximacion") ??
    found[0];
}

/** "0 failures" is no rounding of 0.3, nor "12 tests" of 12.31 s. */
function mayBeRounded({ unit, next }: Figure, { digits, exponent }: Reading, { pool }: Route): boolean {
  return unit !== undefined || exponent !== 0 || Number(digits) !== 0 && !(pool === "written" && isPlural(next));
}

function isConverted({ unit }: Figure, { figure: source }: Sighting, route: Route): boolean {
  return route.isConversion ??
    (unit !== undefined && source.unit !== undefined && unit.sizes[0] !== source.unit.sizes[0]);
}

function scaled({ value, low, high }: Interval, factor: number): Interval {
  const ends = [low * factor, high * factor];
  return { value: value * factor, low: Math.min(...ends), high: Math.max(...ends) };
}

function nearMiss(figure: Figure, index: EvidenceIndex): Backing | undefined {
  const { value } = roundingInterval(figure.readings[0]),
    around = { value, low: value * (1 - NEAR), high: value * (1 + NEAR) };
  const [near] = routesOf(figure).flatMap(({ pool, factor }) =>
    index.pool(pool).nearest(scaled(around, figure.isNegative ? -factor : factor)) ?? []
  );
  return near && { ...near, match: "cercana" };
}

function textOf({ line, start, end }: Figure): string {
  return line.written.slice(start, Math.min(end, start + EXCERPT)).replace(/[*`]/g, "");
}

function excerptOf({ line: { written }, start }: Figure): string {
  const from = Math.max(0, Math.min(start - EXCERPT / 2, written.length - EXCERPT)), to = from + EXCERPT;
  return `${from > 0 ? "…" : ""}${written.slice(from, to).trim().toWellFormed()}${to < written.length ? "…" : ""}`;
}
