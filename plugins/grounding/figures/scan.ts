/** Finds the quantities of a report, or of evidence. */
import { isCell, isJoinedToName, isLabelled, isYear, matchAt, type Surroundings, surroundingsOf } from "./context.ts";
import { type Line, linesOf } from "./layout.ts";
import {
  Convention,
  type DecimalMark,
  isAmbiguous,
  markOfLanguage,
  marksOf,
  type Reading,
  readingOf,
} from "./numeral.ts";
import { COUNTED, ENGLISH, isMoney, SPANISH, UNITS } from "./words.ts";

export interface Figure extends Surroundings {
  readonly line: Line;
  /** The digits and their separators. */
  readonly numeral: string;
  /** Two, when nothing shows whether the separator marks decimals or thousands. */
  readonly readings: readonly Reading[];
  /** The decimal mark that other numerals showed, for a numeral that needed it. */
  readonly shownMark?: DecimalMark;
}

/** A figure before its text's convention is known. */
type Found = Omit<Figure, "readings" | "shownMark">;

const DURATION = "\\d+ ?h ?\\d+ ?m(?:in)?(?: ?\\d+(?:\\.\\d+)? ?s)?\\b|\\d+ ?m(?:in)? ?\\d+(?:[.,]\\d+)? ?s\\b";
const CLOCK = "\\d{1,2}(?::[0-5]\\d){1,2}(?:\\.\\d+|,\\d{3})?(?!\\d)";
const NUMERAL = "(?:\\d+|(?<![\\p{L}\\d.)\\]])\\.\\d+)(?:[.,]\\d+|[\\u00a0\\u2007-\\u200a\\u202f'’_]\\d{3}(?!\\d))*";
const TOKEN = new RegExp(`(?<![\\p{L}\\d])(?:(${DURATION})|(${CLOCK}))|${NUMERAL}`, "gu");
const SPACED = /[1-9]\d{0,2}(?: \d{3}){1,6}(?:[.,]\d+)?(?![\d:]|[.,]\d| \d)/y;
const RANGE = /^(?:\s?[-–—]\s?| (?:to|and|a|y|hasta) )$/;

export function* figuresIn(text: string, file: string, isReport: boolean): Generator<Figure> {
  const lines = linesOf(text, file, isReport), language = markOfLanguage(text, isReport);
  const whole = conventionOf(lines);
  for (const line of lines) {
    const found = withRanges(foundIn(line)), own = new Convention();
    if (found.some(({ numeral }) => isAmbiguous(numeral))) { for (const { numeral } of found) own.see(numeral); }
    const shown = whole === "mixed" || !isReport ? own.mark ?? whole : whole;
    for (const each of found) yield settled(each, shown, line.isProse || !isReport ? language : ".");
  }
}

/** Enough to tell, however long the text. */
const VOTING_LINES = 2000;

function conventionOf(lines: readonly Line[]): Convention["mark"] {
  const convention = new Convention(), hasProse = lines.some(({ isProse }) => isProse);
  const voters = lines.filter(({ text, isProse }) => isProse === hasProse && /\d[.,]\d/.test(text));
  for (const line of voters.slice(0, VOTING_LINES)) for (const { numeral } of foundIn(line)) convention.see(numeral);
  return convention.mark;
}

function settled(found: Found, shown: Convention["mark"], language: DecimalMark | undefined): Figure {
  const { numeral, power } = found;
  if (!isAmbiguous(numeral)) {
    return {
      ...found,
      readings: [readingOf(numeral, numeral.includes(".") || numeral.includes(",") ? marksOf(numeral)[0] : ".", power)],
    };
  }
  const mark = markByItself(found, shown) ?? (shown === "mixed" ? undefined : shown ?? language);
  const readings = (mark ? [mark] : marksOf(numeral)).map((each) => readingOf(numeral, each, power));
  return { ...found, readings, shownMark: mark && mark === shown ? mark : undefined };
}

/** Rows and people come whole, and so does money unless the text shows otherwise. */
function markByItself(
  { line, start, end, numeral, next, unit, power }: Found,
  shown: Convention["mark"],
): DecimalMark | undefined {
  if (isCell(line.text, start, end) || /\d[eE]/.test(line.text.slice(start, end))) {
    return numeral.includes(".") ? "." : ",";
  }
  const isWhole = power === 0 &&
    (COUNTED.has(next) && line.text[end + next.length + 1] !== "/" || isMoney(unit) && !shown);
  return !isWhole ? undefined : numeral.includes(".") ? "," : ".";
}

function foundIn(line: Line): Found[] {
  const { text } = line, found: Found[] = [];
  for (let at = 0, token; (TOKEN.lastIndex = at, token = TOKEN.exec(text));) {
    const from = token.index;
    at = from + token[0].length;
    if (token[1] || token[2]) {
      // In a report, 14:35 is a time of day. In evidence it may be how long something took.
      if (token[1] || !line.isProse && token[2].length > 5) found.push(duration(line, token[0], from));
      continue;
    }
    at = spacedEnd(line, from) ?? at;
    for (const [start, end] of piecesOf(text.slice(from, at), from)) {
      const around = surroundingsOf(text, start, end);
      if (!isName(line, start, end, around, found.at(-1))) {
        found.push({ ...around, line, numeral: text.slice(start, end) });
      }
      at = Math.max(at, around.end);
    }
  }
  return found;
}

function isName(line: Line, from: number, to: number, around: Surroundings, previous: Found | undefined): boolean {
  const { text, isProse } = line;
  if (isJoinedToName(text, from, to, around) || isLabelled(text, from, to, around, isProse)) return true;
  if (around.end > to || !isProse) return false;
  // The second of "lines 10-12" or "in 2022 and 2023" is what the first was.
  const link = matchAt(/(?<=(\d+)(?:[-–/]|,? (?:and|y|to|a|vs\.?) |, ))/y, text, from);
  const followsName = link !== null && (!previous || previous.end < from - 12);
  if (followsName && (isYear(link[1]) && isYear(text.slice(from, to)) || /[-–]/.test(text[from - 1]))) return true;
  return isYear(text.slice(from, to)) &&
    matchAt(/[-–/](?:19|20)?\d\d\b(?! \p{L}+s\b)|(?<=\p{L} \(\d{4})\)/uy, text, to) !== null;
}

/** What is no single number is a list, as `1,2,3`, or a name, as `1.2.3` and `192.168.100.200`. */
function piecesOf(run: string, from: number): [number, number][] {
  if (/^(?:(?:1\d\d|2[0-4]\d|25[0-5]|10)(?:\.|$)){4}$/.test(run)) return [];
  if (!/\D/.test(run) || marksOf(run).length > 0) return [[from, from + run.length]];
  return [...run.matchAll(/[^,]+/g)].filter(([piece]) => marksOf(piece).length > 0)
    .map(({ 0: piece, index }) => [from + index, from + index + piece.length]);
}

/** A plain space groups thousands in a sentence, and parts columns in a program's output. */
function spacedEnd({ text, isProse }: Line, from: number): number | undefined {
  const spaced = matchAt(SPACED, text, from)?.[0];
  if (!spaced || matchAt(/(?<=\d |\p{L}-?)/uy, text, from)) return undefined;
  const end = from + spaced.length, around = surroundingsOf(text, from, end);
  const first = from + spaced.indexOf(" ");
  if (isProse) {
    return isLabelled(text, from, first, surroundingsOf(text, from, first), true) && !/ 0/.test(spaced) &&
        !around.unit && !COUNTED.has(around.next)
      ? undefined
      : end;
  }
  const before = matchAt(/(?<=(\p{L}{1,12}|[:=|;"])\s{0,20})/uy, text, from)?.[1].toLowerCase() ?? "";
  const isInSentence = SPANISH.has(before) || ENGLISH.has(before) || /^(?:[:=|;]|total)$/.test(before);
  return isInSentence || / 0|,/.test(spaced) || isMoney(around.unit) || COUNTED.has(around.next) ? end : undefined;
}

/** `1m23.4s`, `2 h 5 min` and `0:01:23`, in their last unit. */
function duration(line: Line, written: string, start: number): Found {
  const parts = written.replace(",", ".").match(/[\d.]+/g)!, decimals = parts.at(-1)!.split(".")[1]?.length ?? 0;
  const total = parts.reduce((sum, part) => sum * 60 + Number(part), 0).toFixed(Math.min(decimals, 9));
  const unit = UNITS.get(/[mn]$/.test(written) ? "min" : "s");
  // The leading zero keeps 1.234 from being read as thousands.
  const numeral = `0${total}`;
  return { line, numeral, start, end: start + written.length, isNegative: false, power: 0, unit, suffix: "", next: "" };
}

/** The first end of "3–5 million" or "entre 10 y 20 ms" takes the scale and unit of the second. */
function withRanges(found: readonly Found[]): Found[] {
  return found.map((first, i) => {
    const second = found[i + 1];
    if (!second || second.power === 0 && !second.unit || first.power !== 0) return first;
    const link = first.line.text.slice(first.end, second.start),
      size = ({ numeral }: Found) => parseFloat(numeral.replace(",", "."));
    if (!RANGE.test(link) || /\d[eE]/.test(first.line.text.slice(second.start, second.end))) return first;
    const isOpened = !/and|y/.test(link) ||
      /(?:between|entre)\W{1,4}$/i.test(first.line.text.slice(Math.max(0, first.start - 12), first.start));
    const isAlike = !isAmbiguous(first.numeral) && size(first) < 10 * size(second);
    return isOpened ? { ...first, power: isAlike ? second.power : 0, unit: first.unit ?? second.unit } : first;
  });
}
