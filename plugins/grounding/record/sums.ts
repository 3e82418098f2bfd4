/** The figures of a report that no program printed, and the printed values that add up to each. */
import type { Relations } from "../../../catalogs/record/embedded.ts";
import type { SourceText } from "../../../dsl/document.ts";
import { figureRows } from "../figures/backing.ts";
import { type Figure, figuresIn } from "../figures/figure.ts";
import { valueOf } from "../figures/numeral.ts";

interface Term {
  readonly value: number;
  readonly text: string;
  readonly dimension?: string;
}

interface Target {
  readonly low: number;
  readonly high: number;
}

/** The most values among which any 2, 3 and 4 are tried. Among more, some add up to nearly anything. */
const MOST_VALUES = [[2, 2000], [3, 150], [4, 40]] as const;
const MOST_SHOWN = 6;

export function unprintedFigures(
  report: SourceText,
  evidence: readonly SourceText[],
): Relations["cifra_sin_imprimir"][] {
  const unbacked = figureRows(report, evidence).filter((row) => row.lecturas_respaldadas === 0);
  if (unbacked.length === 0) return [];
  const stated = new Map(
    Array.from(
      figuresIn(report.text, report.file, true),
      (each) => [`${each.line.number}:${each.written.start + 1}`, each],
    ),
  );
  const printed = evidence.map(({ text, file }) => [...figuresIn(text, file, false)]);
  const terms = printed.flat().map(termOf).filter(({ value }) => value !== 0);
  const columns = printed.flatMap(columnsOf);
  return unbacked.map(({ archivo, linea, columna, texto }) => {
    const figure = stated.get(`${linea}:${columna}`);
    const parts = figure ? partsOf(figure, terms, columns) : [];
    const shown = parts.slice(0, MOST_SHOWN).map(({ text }) => text);
    const suma = [...shown, ...parts.length > MOST_SHOWN ? ["…"] : []].join(" + ");
    return { archivo, linea, columna, texto, sumandos: parts.length, suma };
  });
}

function termOf({ readings: [reading], written, unit }: Figure): Term {
  const sign = written.isNegative ? "-" : "";
  const value = valueOf(reading) * (written.isNegative ? -1 : 1);
  return { value, text: sign + (written.power === 0 ? written.numeral : Math.abs(value)), dimension: unit?.dimension };
}

/** The figures at one place from the end of each line, and those of each line. */
function columnsOf(figures: readonly Figure[]): Term[][] {
  const lines = [...Map.groupBy(figures, ({ line }) => line.number).values()].map((each) => each.map(termOf));
  const placed = lines.flatMap((terms) => terms.map((term, at) => ({ term, place: terms.length - at })));
  const columns = [...Map.groupBy(placed, ({ place }) => place).values()].map((each) => each.map(({ term }) => term));
  return [...columns, ...lines].filter(({ length }) => length > 4);
}

function partsOf(figure: Figure, terms: readonly Term[], columns: readonly Term[][]): readonly Term[] {
  const fits = ({ dimension }: Term): boolean => !dimension || !figure.unit || dimension === figure.unit.dimension;
  const sorted = terms.length > MOST_VALUES[0][1] ? [] : terms.filter(fits).sort((a, b) => a.value - b.value);
  // One digit is the sum of something by chance.
  for (const reading of figure.readings.filter(({ digits, exponent }) => digits.length > 1 || exponent !== 0)) {
    const value = valueOf(reading) * (figure.written.isNegative ? -1 : 1);
    const slack = 0.5000001 * 10 ** reading.exponent;
    const target = { low: value - slack, high: value + slack };
    const few = MOST_VALUES.values().filter(([, most]) => sorted.length <= most)
      .map(([count]) => addingUp(sorted, 0, count, target)).find(Boolean);
    const parts = few ?? columns.find((column) => column.every(fits) && isWithin(totalOf(column), target));
    if (parts) return parts;
  }
  return [];
}

const totalOf = (terms: readonly Term[]): number => terms.reduce((total, { value }) => total + value, 0);
const isWithin = (value: number, { low, high }: Target): boolean => value >= low && value <= high;

/** `count` of the sorted terms, from `first` on. The last two close in from both ends. */
function addingUp(terms: readonly Term[], first: number, count: number, target: Target): Term[] | undefined {
  if (count > 2) {
    for (let at = first; at < terms.length; at++) {
      const { value } = terms[at];
      const rest = addingUp(terms, at + 1, count - 1, { low: target.low - value, high: target.high - value });
      if (rest) return [terms[at], ...rest];
    }
    return undefined;
  }
  let left = first;
  let right = terms.length - 1;
  while (left < right) {
    const total = terms[left].value + terms[right].value;
    if (isWithin(total, target)) return [terms[left], terms[right]];
    if (total < target.low) left++;
    else right--;
  }
  return undefined;
}
