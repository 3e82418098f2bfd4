/** Tells a numeral that names something, such as a version, a step or a year, from one that counts or measures. */
import { matchAt, type Written } from "./context.ts";
import type { Line } from "./layout.ts";
import * as words from "./words.ts";

const JOINED_BEFORE = /(?<=[\p{L}\d][_@]|\p{L}[-‑]?|\p{L}{2}[/\\]|[\p{L}\d]\.(?=\d)|[\s"'(]\/|\^|[a-z]==)/uy;
/** "10ms-20ms" and "3x4" hold two figures. */
const AFTER_FIGURE = /(?<=(?<![\p{L}\d])\d{1,9}(?:\p{L}{1,3}[-/]|x))/uy;
const JOINED_AFTER =
  /(?!x\d|[cdk]?m[23]\b)\p{L}{1,40}[\d_]|_+[\p{L}\d]|@\w|\.[a-z]{2,4}\b|\.?[ºª](?! ?[CF]\b)|\.(?:er|a|o)\b/uy;
const NAME_SUFFIX = /^(?:st|nd|rd|th|er|ro|ra|do|da|to|ta|mo|vo|no|FA|D|xx|XX|[a-f]{2,})$/;
const TWO_WORDS = /(?<=(?:(\p{L}{1,20}) )?(?<![\p{L}\d])(\p{L}[\p{L}\d.]{0,14})(["']?[:=] ?["']?|[^\S\t][*`]{0,2}))/uy;
const LINK = /(?<=(\d{1,9})([-–/]|,? (?:and|y|to|a|vs\.?) |, ))/y;
const SHORT_VERSION = /^\d{1,3}(?:\.\d\d?)?$/;

/** `previous` is the last quantity on the line. */
export function isName(line: Line, written: Written, previous: Written | undefined): boolean {
  if (isJoined(line.text, written)) return true;
  const { start, end, from, to, next } = written;
  if (start < from || end > to || words.COUNTED.has(next)) return false;
  if (isLabelled(line, written)) return true;
  return line.isProse &&
    (continuesName(line.text, written, previous) || isYear(written.numeral) && standsAsYear(line, written));
}

/** Part of a word, a path or a code, or an ordinal. */
function isJoined(text: string, { numeral, start, end, from, to, suffix, unit }: Written): boolean {
  if (start === from && matchAt(JOINED_BEFORE, text, from) && !matchAt(AFTER_FIGURE, text, from)) return true;
  return /^0\d+$/.test(numeral) || NAME_SUFFIX.test(suffix) ||
    matchAt(JOINED_AFTER, text, unit && !suffix ? to : end) !== null;
}

function isLabelled({ text, isProse }: Line, { numeral, from, next }: Written): boolean {
  const found = matchAt(TWO_WORDS, text, from);
  if (!found) return false;
  const earlier = found[1]?.toLowerCase() ?? "", word = found[2].toLowerCase();
  if (words.KEYS.has(word)) return true;
  if (/[:=]/.test(found[3]) || words.isPlural(next) && !words.STANDARDS.has(word)) return false;
  if (words.STANDARDS.has(word)) return /^\d+$/.test(numeral);
  // In evidence, "python 120" is more likely a row of a table.
  if (words.PRODUCTS.has(word)) return SHORT_VERSION.test(numeral) && (isProse || /^\d\d?\./.test(numeral));
  return isProse && (precedesYear(earlier, word, numeral) || pointsAt(earlier, word, numeral));
}

export function isYear(numeral: string): boolean {
  return /^(?:19|20)\d\d$/.test(numeral);
}

function precedesYear(earlier: string, word: string, numeral: string): boolean {
  if (words.MONTHS.has(word) || words.BEFORE_YEAR.has(word)) return isYear(numeral);
  const isCue = words.MAYBE_BEFORE_YEAR.has(word) ||
    /^(?:respecto a|frente a|compared to|relative to)$/.test(`${earlier} ${word}`);
  return isCue && /^(?:199|20[0-3])\d$/.test(numeral) && !words.AMOUNTS.has(earlier);
}

function pointsAt(earlier: string, word: string, numeral: string): boolean {
  if (!/^\d+$/.test(numeral)) return words.OUTLINE.has(word) && /^\d\d?\.\d\d?$/.test(numeral);
  if (words.MONTHS.has(word.replace(/\.$/, ""))) return Number(numeral) <= 31 && !/^(?:in|en)$/.test(earlier);
  const isPointed = words.NUMBERED.has(word) || words.POINTING.has(word) && numeral.length <= 2;
  return isPointed && !/^(?:per|por|each|cada|mean|average|total|to)$/.test(earlier);
}

/** The second of "lines 10-12" or "in 2022 and 2023" is what the first was. */
function continuesName(text: string, { numeral, from, next }: Written, previous: Written | undefined): boolean {
  const [, first, link] = matchAt(LINK, text, from) ?? [];
  if (!link || previous && previous.end >= from - link.length || words.isPlural(next) && !isYear(first)) return false;
  return /^[-–]$/.test(link) || isYear(first) && (isYear(numeral) || link === "/");
}

/** In a heading, heading a column or a row, in a citation, or opening a span such as 2019–2023. */
function standsAsYear({ text, isHeading }: Line, { numeral, from, to }: Written): boolean {
  const [, link, last] = matchAt(/([-–/])((?:19|20)?\d\d)\b(?! \p{L}+s\b)/uy, text, to) ?? [];
  const span = Number(last) - Number(last?.length === 2 ? numeral.slice(2) : numeral);
  if (span > 0 && span <= (link === "/" ? 1 : 30)) return true;
  return isHeading && !/:/.test(text.slice(Math.max(0, from - 4), from)) ||
    matchAt(/(?<=^ {0,4}\|[ *]{0,6})\d{4}[ *]{0,20}\||(?<=\bal\.,? \(?|© ?)/y, text, from) !== null;
}
