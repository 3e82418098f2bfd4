/** Digits and their separators: what `48.250` can mean, and what a text shows about that. */
import { isEastern } from "./eastern.ts";
import { ENGLISH, SPANISH } from "./words.ts";

export type DecimalMark = "." | ",";

/** `digits` × 10^`exponent`, where the last digit is the last that was shown. */
export interface Reading {
  readonly digits: string;
  readonly exponent: number;
}

const WRITTEN_WITH: Readonly<Record<DecimalMark, RegExp>> = {
  ".": /^(?:\d*|[1-9]\d{0,2}(?:[,\s'’_]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  ",": /^(?:\d+|[1-9]\d{0,2}(?:[.\s'’_]\d{3})+)(?:,\d+)?$/,
};
const MARKS = [".", ","] as const;
const POINT = ["."] as const;

/** The decimal marks under which `numeral` is well formed. */
export function marksOf(numeral: string): readonly DecimalMark[] {
  if (/^\d+\.\d\d?$/.test(numeral)) return POINT;
  return !/\D/.test(numeral) ? MARKS : MARKS.filter((mark) => WRITTEN_WITH[mark].test(numeral));
}

export function isAmbiguous(numeral: string): boolean {
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(numeral);
}

export function readingOf(numeral: string, mark: DecimalMark, power = 0): Reading {
  if (!/\D/.test(numeral)) return { digits: numeral, exponent: power };
  const at = numeral.indexOf(mark);
  return { digits: numeral.replace(/\D/g, ""), exponent: power - (at < 0 ? 0 : numeral.length - at - 1) };
}

const TENS = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

export function valueOf({ digits, exponent }: Reading): number {
  if (digits.length > 15 || exponent > 0 || exponent < -15) return Number(`${digits}e${exponent}`);
  // Several times faster than parsing. Both terms are exact as floats, so their quotient is the nearest float too.
  let whole = 0;
  for (let i = 0; i < digits.length; i++) whole = whole * 10 + digits.charCodeAt(i) - 48;
  // Zero negated is -0, which is a slow key for an array.
  return whole / TENS[Math.abs(exponent)];
}

export type Convention = DecimalMark | "mixed" | undefined;

/** By the numerals that can be read in one way only. A stray one among many does not make a text mixed. */
export function conventionIn(quantities: ReadonlyArray<{ readonly numeral: string }>): Convention {
  const votes = quantities.map(({ numeral }) => marksOf(numeral)).filter((marks) => marks.length === 1).flat();
  if (votes.length === 0) return undefined;
  const points = votes.filter((mark) => mark === ".").length;
  const commas = votes.length - points;
  return points >= 4 * commas ? "." : commas >= 4 * points ? "," : "mixed";
}

const SAMPLE = 20_000;

/** The mark of the text's language. Evidence has the point of programs, unless it is Spanish in whole sentences. */
export function markOfLanguage(text: string, isReport: boolean): DecimalMark | undefined {
  const words = text.slice(0, SAMPLE).toLowerCase().match(/\p{L}+/gu) ?? [];
  const count = (test: (word: string) => boolean): number => words.filter(test).length;
  if (!isReport) return count((word) => SPANISH.has(word)) >= Math.max(3, words.length / 4) ? "," : ".";
  const spanish = count((word) => SPANISH.has(word) || /[áéíóúñ]|(?:ad[oa]s?|aron|mos|dades|ntas)$/.test(word));
  const english = count((word) => ENGLISH.has(word) || /[a-z]{3}(?:ed|ing|tion|ly)$|w|th|sh|ue$|[^aeiou]s$/.test(word));
  return spanish > english ? "," : english > spanish || isEastern(text.slice(0, SAMPLE)) ? "." : undefined;
}
