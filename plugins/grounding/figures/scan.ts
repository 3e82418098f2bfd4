/** Finds the quantities on a line, before anything is known of the text's convention. */
import { matchAt, type Written, writtenAt } from "./context.ts";
import { isEastern, withEasternUnit } from "./eastern.ts";
import type { Line } from "./layout.ts";
import { isName } from "./names.ts";
import { isAmbiguous, marksOf } from "./numeral.ts";
import { COUNTED, ENGLISH, isMoney, SPANISH, UNITS } from "./words.ts";

const DURATION = "\\d+ ?h ?\\d+ ?m(?:in)?(?: ?\\d+(?:\\.\\d+)? ?s)?\\b|\\d+ ?m(?:in)? ?\\d+(?:[.,]\\d+)? ?s\\b";
const CLOCK = "\\d{1,2}(?::[0-5]\\d){1,2}(?:\\.\\d+|,\\d{3})?(?!\\d)";
const NUMERAL = "(?:\\d+|(?<![\\p{L}\\d.)\\]])\\.\\d+)(?:[.,]\\d+|[\\u00a0\\u2007-\\u200a\\u202f'’_]\\d{3}(?!\\d))*";
const TOKEN = new RegExp(`(?<![\\p{L}\\d])(?:(${DURATION})|(${CLOCK}))|${NUMERAL}`, "gu");
/** 14:35:02 is a time of day; in a program's output, 0:01:23 is how long something took. */
const ELAPSED = /^(?:00|\d):\d\d[:.]/;
const SPACED = /(?<!\d |\p{L}-?)[1-9]\d{0,2}(?: \d{3}){1,6}(?:[.,]\d+)?(?![\d:]|[.,]\d| \d)/uy;
const ADDRESS = /^(?:(?:1\d\d|2[0-4]\d|25[0-5]|10)(?:\.|$)){4}$/;
const RANGE =
  /\s?[-–—]\s?| (?:to|a|hasta) |(?<=(?:[Bb]etween|[Ee]ntre)(?: el| l[oa]s| un)?\W{1,4}[\d.,]{1,20}) (?:and|y)(?: el| l[oa]s| un)? /y;

export function quantitiesOn(line: Line): Written[] {
  const { text } = line, found: Written[] = [];
  const hasEasternUnits = isEastern(line.written);
  for (let at = 0, token; (TOKEN.lastIndex = at, token = TOKEN.exec(text));) {
    const { 0: whole, 1: duration, 2: clock, index: from } = token;
    at = from + whole.length;
    if (duration || !line.isProse && clock && ELAPSED.test(clock)) found.push(durationOf(whole, from));
    if (duration || clock) continue;
    if (text[at] === " " && text[at + 1] <= "9") at = spacedEnd(line, from) ?? at;
    for (const [start, end] of piecesOf(text.slice(from, at), from)) {
      const plain = writtenAt(text, start, end);
      const written = hasEasternUnits ? withEasternUnit(line.written, plain) : plain;
      if (!isName(line, written, found.at(-1))) found.push(written);
      at = Math.max(at, written.end);
    }
  }
  return found.map((each, i) => i + 1 < found.length ? asRangeStart(text, each, found[i + 1]) : each);
}

/** What is no single number is a list, as `1,2,3`, or a name, as `1.2.3` and `192.168.100.200`. */
function piecesOf(run: string, from: number): [number, number][] {
  if (/^\d+(?:\.\d+)?$/.test(run)) return [[from, from + run.length]];
  if (ADDRESS.test(run)) return [];
  if (marksOf(run).length > 0) return [[from, from + run.length]];
  return [...run.matchAll(/[^,\s]+/g)].filter(([piece]) => marksOf(piece).length > 0)
    .map(({ 0: piece, index }) => [from + index, from + index + piece.length]);
}

/** A plain space groups thousands in a sentence, and parts columns in a program's output. */
function spacedEnd(line: Line, from: number): number | undefined {
  const { text } = line, spaced = matchAt(SPACED, text, from)?.[0];
  if (!spaced) return undefined;
  const end = from + spaced.length, { unit, next } = writtenAt(text, from, end);
  if (/ 0|,/.test(spaced) || isMoney(unit) || COUNTED.has(next)) return end;
  if (line.isProse) return isName(line, writtenAt(text, from, from + spaced.indexOf(" ")), undefined) ? undefined : end;
  const before = matchAt(/(?<=(\p{L}{1,12}|[:=|;])\s{0,20})/uy, text, from)?.[1].toLowerCase() ?? "";
  return SPANISH.has(before) || ENGLISH.has(before) || /^(?:[:=|;]|total)$/.test(before) ? end : undefined;
}

/** `1m23.4s`, `2 h 5 min` and `0:01:23`, in their last unit. */
function durationOf(written: string, from: number): Written {
  const parts = written.replace(",", ".").match(/[\d.]+/g)!, decimals = parts.at(-1)!.split(".")[1]?.length ?? 0;
  const total = parts.reduce((sum, part) => sum * 60 + Number(part), 0).toFixed(Math.min(decimals, 9));
  const unit = UNITS.get(/[mn]$/.test(written) ? "min" : "s"), to = from + written.length;
  // The leading zero keeps 1.234 from being read as thousands.
  return {
    numeral: `0${total}`,
    from,
    to,
    start: from,
    end: to,
    isNegative: false,
    power: 0,
    unit,
    suffix: "",
    next: "",
  };
}

/** The first end of "3–5 million" or "entre 10 y 20 ms" takes the scale and unit of the second. */
function asRangeStart(text: string, first: Written, second: Written): Written {
  if (second.power === 0 && !second.unit || first.power !== 0 || /[eE]/.test(text[second.to] ?? "")) return first;
  if (matchAt(RANGE, text, first.end)?.[0].length !== second.start - first.end) return first;
  const [from, to] = [first, second].map(({ numeral }) =>
    Number(numeral.replace(/[.,]/, isAmbiguous(numeral) ? "" : "."))
  );
  // "From 950 to 1.2 million" starts at 950.
  return { ...first, power: from < 10 * to ? second.power : 0, unit: first.unit ?? second.unit };
}
