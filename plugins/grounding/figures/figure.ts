/** The figures of a report, or of evidence, each read by the convention that its text shows. */
import { unitOfKey, type Written } from "./context.ts";
import { type Line, linesOf, SEPARATOR, type Table } from "./layout.ts";
import {
  type Convention,
  conventionIn,
  type DecimalMark,
  isAmbiguous,
  markOfLanguage,
  marksOf,
  type Reading,
  readingOf,
} from "./numeral.ts";
import { quantitiesOn } from "./scan.ts";
import { COUNTED, isMoney, SCALES, type Unit, UNITS } from "./words.ts";

export interface Figure {
  readonly line: Line;
  readonly written: Written;
  readonly unit: Unit | undefined;
  /** Two, when nothing shows whether the separator marks decimals or thousands. */
  readonly readings: readonly Reading[];
  /** The decimal mark that other numerals showed, for a numeral that needed it. */
  readonly shownMark?: DecimalMark;
  /** The same figure in the unit or scale that heads its column or row. */
  readonly underHeading?: Figure;
  /** The value, for one that its line does not print and that follows from it, such as a run's total. */
  readonly workedOut?: string;
}

/** Enough to tell, however long the text. */
const VOTING_LINES = 2000, LONGEST_HEADING = 80;

export function* figuresIn(text: string, file: string, isReport: boolean): Generator<Figure> {
  const reader = new FigureReader(text, file, isReport);
  for (const line of reader.lines) yield* reader.on(line);
}

export class FigureReader {
  /** Those that hold digits. */
  readonly lines: readonly Line[];
  /** Left until a numeral is ambiguous, which in most texts none is. */
  #marks: { language: DecimalMark | undefined; convention: Convention } | undefined;

  constructor(readonly text: string, file: string, readonly isReport: boolean) {
    this.lines = linesOf(text, file, isReport);
  }

  on(line: Line): Figure[] {
    const quantities = quantitiesOn(line);
    const headingAt = line.table && headingFinder(line.text, line.table);
    const marks = quantities.some(({ numeral }) => isAmbiguous(numeral)) ? this.#marksOn(line, quantities) : undefined;
    return quantities.map((written) => {
      const figure = figureOf(line, written, marks?.shown, marks?.language);
      return !headingAt || written.unit || written.power !== 0 ? figure : withHeading(figure, headingAt(written.start));
    });
  }

  #marksOn(line: Line, quantities: readonly Written[]): { shown: Convention; language: DecimalMark | undefined } {
    this.#marks ??= { language: markOfLanguage(this.text, this.isReport), convention: conventionOf(this.lines) };
    const { language, convention } = this.#marks;
    const mayDiffer = convention === "mixed" || !this.isReport;
    return {
      shown: mayDiffer && conventionIn(quantities) || convention,
      language: line.isProse || !this.isReport ? language : ".",
    };
  }
}

/** A report's own words outvote the output that it quotes. */
function conventionOf(lines: readonly Line[]): Convention {
  const hasProse = lines.some(({ isProse }) => isProse);
  const voters = lines.filter(({ text, isProse }) => isProse === hasProse && /\d[.,]\d/.test(text));
  return conventionIn(voters.slice(0, VOTING_LINES).flatMap(quantitiesOn));
}

function figureOf(line: Line, written: Written, shown: Convention, language: DecimalMark | undefined): Figure {
  const { numeral, power, unit } = written;
  if (!isAmbiguous(numeral)) return { line, written, unit, readings: [readingOf(numeral, marksOf(numeral)[0], power)] };
  const mark = markByItself(line.text, written, shown, language) ?? (shown === "mixed" ? undefined : shown ?? language);
  const readings = (mark ? [mark] : marksOf(numeral)).map((each) => readingOf(numeral, each, power));
  return { line, written, unit, readings, shownMark: mark && mark === shown ? mark : undefined };
}

/** CSV, JSON and exponents are written as programs do. Rows, people and sums of money come whole. */
function markByItself(
  text: string,
  written: Written,
  shown: Convention,
  language: DecimalMark | undefined,
): DecimalMark | undefined {
  const { numeral, start, end, to, next, unit, power } = written;
  const [separator, other] = numeral.includes(".") ? [".", ","] as const : [",", "."] as const;
  if (text[start - 1] === SEPARATOR || text[end] === SEPARATOR || /^[eE]$/.test(text[to])) return separator;
  if (power !== 0 || shown === separator && language === separator) return undefined;
  const isCount = COUNTED.has(next) && !/^(?:\/| p[eo]r )/.test(text.substr(end + next.length + 1, 5));
  const isSum = isMoney(unit) && !shown && (separator === "," ? start < written.from : language !== "." || end > to);
  return isCount || isSum ? other : undefined;
}

/** The headings of the column and of the row at each place, asked for from left to right. */
function headingFinder(text: string, table: Table): (at: number) => readonly string[] {
  const rowHeading = text.split(table.separator, 2).find((cell) => cell.trim() !== "") ?? "";
  let column = 0, next = text.indexOf(table.separator);
  return (at) => {
    for (; next >= 0 && next < at; next = text.indexOf(table.separator, next + 1)) column++;
    return [table.headings[column] ?? "", rowHeading].filter(({ length }) => length <= LONGEST_HEADING);
  };
}

function withHeading(figure: Figure, headings: readonly string[]): Figure {
  for (const heading of headings.filter((each) => /[%(_]/.test(each))) {
    const [, scale = ""] = /\((?:in |en )?[$€]?(\p{L}+)/u.exec(heading) ?? [];
    const power = SCALES.get(scale === "miles" && /\(en /.test(heading) ? "mil" : scale) ??
      (scale === "M" ? 6 : /^k$/i.test(scale) ? 3 : 0);
    const unit = heading.includes("%") ? UNITS.get("%") : unitOfKey(heading.trim());
    if (!unit && power === 0) continue;
    const readings = figure.readings.map(({ digits, exponent }) => ({ digits, exponent: exponent + power }));
    return { ...figure, underHeading: { ...figure, unit, readings } };
  }
  return figure;
}
