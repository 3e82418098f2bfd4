/** What in the evidence backs each figure of a text, as rows. */
import type { Relations } from "../../../catalogs/grounding/embedded.ts";
import type { SourceText } from "../../../dsl/document.ts";
import { type Choice, Chooser } from "../labels/choice.ts";
import { Report } from "../labels/mention.ts";
import { Source } from "../labels/source.ts";
import { spelledAt, withDigits } from "../labels/spelled.ts";
import type { Statement } from "../labels/statements.ts";
import { hedgedInterval, type Interval, roundingInterval, signsOf } from "./claim.ts";
import { likeliest, NO_SOURCE, sourceOf, textOf } from "./excerpt.ts";
import { type Figure, FigureReader } from "./figure.ts";
import { asSize, EvidenceIndex, type PoolName, poolsOf, type Route, sightingOf } from "./index.ts";
import { isYear } from "./names.ts";
import { type Reading, valueOf } from "./numeral.ts";
import { type Allows, MOST_FLOAT_DIGITS, type Sighting } from "./pool.ts";
import { COUNTED, isPlural } from "./words.ts";

/** How the evidence's value became the figure. `calculo` is a total or a rate that follows from a summary. */
type Support = "igual" | "redondeo" | "conversion" | "aproximacion" | "calculo";
/** These back nothing: what a summary states instead, the value under another label, and a near miss. */
type Hint = "desmentida" | "ajena" | "cercana" | "ninguna";
type Match = Support | Hint;

/**
 * The figure is backed when `lecturas_respaldadas` reaches `lecturas`, which is 2 when nothing shows whether its
 * separator marks decimals or thousands. With no source in the evidence, the fields of `fuente` are "" and 0.
 */
export type FigureRow = Relations["cifra_de_informe"] & { readonly coincidencia: Match };

type Backing = { readonly sightings: readonly Sighting[]; readonly match: Match; readonly allows?: Allows };

const BEST_FIRST: readonly Match[] = ["igual", "redondeo", "conversion", "calculo", "aproximacion"];
const NEAR = 0.05;

export interface FigureOptions {
  /** Any equal value backs a figure, whatever its label: for asking whether a text holds a number at all. */
  readonly byValue?: boolean;
}

/** Of several runs in `evidence`, the last stands. */
export function figureRows(
  report: SourceText,
  evidence: readonly SourceText[],
  { byValue = false }: FigureOptions = {},
): FigureRow[] {
  const sources = evidence.map((text) => new Source(text));
  const index = new EvidenceIndex(sources);
  const chooser = new Chooser(sources);
  const reader = new FigureReader(report.text, report.file, true);
  const words = new Report(report.text);
  const rows: FigureRow[] = [];
  for (const line of reader.lines) {
    const figures = reader.on(line);
    const choices = byValue ? [] : words.mentions(figures).map((mention) => chooser.choose(mention));
    for (const [i, figure] of figures.entries()) rows.push(rowOf(report.file, figure, index, choices.at(i)));
  }
  return rows;
}

/** Counts in words are figures only where a summary settles them, and only those that it belies are given. */
export function beliedWordRows(report: SourceText, evidence: readonly SourceText[]): FigureRow[] {
  const text = withDigits(report.text);
  if (text === report.text) return [];
  const chooser = new Chooser(evidence.map((each) => new Source(each)));
  const reader = new FigureReader(text, report.file, true);
  const words = new Report(text);
  const { lines } = new Report(report.text);
  return reader.lines.filter((line) => line.isProse && line.written !== lines[line.number - 1]).flatMap((line) =>
    words.mentions(reader.on(line)).flatMap((mention) => {
      const { figure } = mention.phrase;
      const start = spelledAt(lines[line.number - 1], figure.written.end);
      // "Make sure that no tests fail" and "one test covers it" are no results.
      const isResult = mention.label && mention.label.kind !== "count" && mention.near.every((word) => word.isKnown);
      const choice = start !== undefined && isResult ? chooser.choose(mention) : undefined;
      const row = choice?.isSettled ? rowOf(report.file, figure, new EvidenceIndex([]), choice) : undefined;
      if (row?.coincidencia !== "desmentida") return [];
      return [{ ...row, columna: start! + 1, texto: lines[line.number - 1].slice(start, figure.written.end) }];
    })
  );
}

function rowOf(archivo: string, figure: Figure, index: EvidenceIndex, choice: Choice | undefined): FigureRow {
  const { line, written, readings } = figure;
  const stated = choice?.stated ?? [];
  const refused: Sighting[] = [];
  const allows = (sighting: Sighting): boolean => {
    const isAllowed = choice?.allows(sighting) ?? true;
    if (!isAllowed) refused.push(sighting);
    return isAllowed;
  };
  const summaries = stated.length > 0 ? indexOf(stated) : undefined;
  const backed = readings.map((_, i) =>
    (summaries && backingIn(summaries, figure, i, (sighting) => isNoFalseWhole(figure, sighting))) ??
      backingIn(index, figure, i, allows)
  ).filter((backing) => backing !== undefined);
  const copy = backed.length < readings.length ? copyOf(figure, index, allows) : undefined;
  const shown = copy ?? backed.at(0) ?? hintFor(choice, refused) ?? nearMiss(figure, index);
  const source = shown ? sourceOf(likeliest(shown.sightings, figure, shown.allows)) : NO_SOURCE;
  return {
    archivo,
    linea: line.number,
    columna: written.start + 1,
    texto: textOf(line.written, written),
    lecturas: readings.length,
    lecturas_respaldadas: copy ? readings.length : backed.length,
    coincidencia: shown?.match ?? "ninguna",
    fuente: source.fuente,
    linea_fuente: source.linea_fuente,
    texto_fuente: source.texto_fuente,
    renglon_fuente: source.renglon_fuente,
  };
}

function indexOf(statements: readonly Statement[]): EvidenceIndex {
  const index = new EvidenceIndex([]);
  // What was printed comes first, so that it is shown rather than the same value worked out.
  for (const { source, figure } of statements) if (!figure.workedOut) index.add(source, figure);
  for (const { source, figure } of statements) if (figure.workedOut) index.add(source, figure);
  return index;
}

/** 99.6% of the tests is not 100% of them. */
function isNoFalseWhole({ unit, readings }: Figure, { line, start, end, workedOut }: Sighting): boolean {
  if (unit?.dimension !== "percent" || valueOf(readings[0]) !== 100) return true;
  return (workedOut ?? line.written.slice(start, end)).startsWith("100");
}

function backingIn(index: EvidenceIndex, figure: Figure, reading: number, allows?: Allows): Backing | undefined {
  const { underHeading, readings } = figure;
  return backingOf(figure, readings[reading], index, allows) ??
    (underHeading && backingOf(underHeading, underHeading.readings[reading], index, allows));
}

/** What to show beside a figure that nothing backs. */
function hintFor(choice: Choice | undefined, refused: readonly Sighting[]): Backing | undefined {
  const stated = choice?.isSettled &&
    (choice.stated.findLast(({ name, isEarlier, figure }) => !name && !isEarlier && !figure.workedOut) ??
      choice.stated.at(0));
  if (stated) return { sightings: [sightingOf(stated.source, stated.figure)], match: "desmentida" };
  return refused.length > 0 ? { sightings: refused.slice(0, 1), match: "ajena" } : undefined;
}

function routesOf(figure: Figure, { exponent }: Reading): Route[] {
  const { unit, written } = figure;
  const bare: Route = { pool: "bare", factor: 1 };
  if (unit) {
    const own = poolsOf(unit);
    // Programs print shares as fractions, and sizes in bytes, without saying so.
    const unsaid = unit.dimension === "percent" ? "fraction" : unit.dimension === "data" ? "whole" : undefined;
    return [...own, bare, ...unsaid ? own.map(({ factor }): Route => ({ pool: unsaid, factor })) : []];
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

function backingOf(figure: Figure, reading: Reading, index: EvidenceIndex, allows?: Allows): Backing | undefined {
  const { digits } = reading;
  if (digits.length > MOST_FLOAT_DIGITS && digits.replace(/^0+|(?<!0)0+$/g, "").length > MOST_FLOAT_DIGITS) {
    const sighting = index.sameDigits(figure, reading);
    return sighting && { sightings: [sighting], match: "igual" };
  }
  const rounding = roundingInterval(reading);
  const along = ({ pool, factor }: Route, sign: number): Backing | undefined => {
    const values = index.pool(pool);
    if (values.isEmpty) return undefined;
    const found = values.nearest(scaled(rounding, sign * factor), allows);
    const hedged = found?.isEqual ? undefined : hedgedInterval(figure, reading);
    if (found && (found.isEqual || mayBeRounded(figure, reading, pool, hedged !== undefined))) {
      const { sightings, isEqual } = found;
      if (sightings[0].workedOut) return { sightings: sightings.slice(0, 1), match: "calculo" };
      const match = isConverted(figure, sightings[0], pool) ? "conversion" : isEqual ? "igual" : "redondeo";
      return { sightings, match, allows };
    }
    const near = hedged && values.nearest(scaled(hedged, sign * factor), allows);
    return near && { sightings: near.sightings, match: "aproximacion", allows };
  };
  let best: Backing | undefined;
  for (const sign of signsOf(figure)) {
    for (const route of routesOf(figure, reading)) {
      const backing = along(route, sign);
      if (backing?.match === "igual") return backing;
      if (backing && (!best || BEST_FIRST.indexOf(backing.match) < BEST_FIRST.indexOf(best.match))) best = backing;
    }
  }
  return best;
}

/** "0" is no rounding of 0.3, "3 failures" of 2.7, nor "12 retries" of 12.31 s. */
function mayBeRounded(
  { line, unit, written }: Figure,
  { digits, exponent }: Reading,
  pool: PoolName,
  isHedged: boolean,
): boolean {
  if (unit || exponent !== 0 || isHedged) return true;
  const isFactor = /^ (?:times|veces) (?:\w+er|as|more|less|más|menos|m[ae][jyn]or)\b/.test(
    line.text.substr(written.end, 20),
  );
  const isCount = isPlural(written.next) && !isFactor;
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
function copyOf(figure: Figure, index: EvidenceIndex, allows?: Allows): Backing | undefined {
  const { numeral, start, end, next } = figure.written;
  const mayBeYear = isYear(numeral) && end - start === 4 && !COUNTED.has(next) &&
    !/[:=]/.test(figure.line.text.slice(Math.max(0, start - 4), start));
  const sighting = mayBeYear ? index.sameYear(numeral) : index.sameSpelling(figure, allows);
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
