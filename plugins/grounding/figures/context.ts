/** What stands around a numeral: its sign, scale and unit, and the words that make it a name instead of a quantity. */
import { SEPARATOR } from "./layout.ts";
import * as words from "./words.ts";

export interface Surroundings {
  /** The figure's extent, with its sign, currency, scale and unit. */
  readonly start: number;
  readonly end: number;
  readonly isNegative: boolean;
  /** From an exponent and a scale word together. */
  readonly power: number;
  readonly unit?: words.Unit;
  /** Letters joined to the digits, when they are no known unit. */
  readonly suffix: string;
  /** The next word, in lower case. */
  readonly next: string;
}

/** Matches at one place, so a lookbehind reads leftwards from it. */
export function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

const LEAD =
  /(?<=((?<![\p{L}\d%)°€]|[-–])[-−–﹣－]|(?<=[\d%][-–])[-−])?((?:US|U|AR|MX|R)?[$€£¥]|\b(?:USD|EUR|GBP|ARS|MXN))?((?<=[$€£¥DRPSN])\s)?((?<=[$€£¥]\s?)[-−])?)/uy;
const EXPONENT =
  /[eE]([-+−]?\d{1,3})(?![\p{L}\d])|\s?(?:[x×*·]|\\times)\s?10(?:(?:\^|\*\*)[({]?([-+−]?\d{1,3})[)}]?|([⁻⁺]?[⁰¹²³⁴-⁹]{1,3}))/uy;
const WORD = /([*_`]{0,2}(?:[^\S\t]|-(?=\p{L}))?)(\\?%|[‰€$£¥]|por ciento|per cent|\p{L}{1,24})/uy;
const KEY_UNIT = /(?<=[a-z][_ (]([A-Za-z]{1,12})\)?["']?\s?[:=]\s{0,20})/y;
const LETTER_SCALES: Readonly<Record<string, number>> = { k: 3, K: 3, M: 6, MM: 6, G: 9, B: 9, T: 12, m: 6, b: 9 };

function exponentOf([, plain, raised, superscript]: RegExpExecArray): number {
  return Number((plain ?? raised ?? superscript.normalize("NFKC")).replace("−", "-"));
}

/** `B` is also bytes, `m` metres or minutes, and a `K` that stands apart is kelvin. */
function scaleOf(word: string, isJoined: boolean, numeral: string, isMoney: boolean): number | undefined {
  if (!Object.hasOwn(LETTER_SCALES, word)) return words.SCALES.get(word.toLowerCase());
  const isScale = isMoney || (word === "B" ? isJoined && /^\d\d?$|[.,]\d\d?$/.test(numeral) : /^(k|MM?)$/.test(word)) ||
    isJoined && /^[KGT]$/.test(word);
  return isScale ? LETTER_SCALES[word] : undefined;
}

function unitNamed(word: string): words.Unit | undefined {
  const name = word.replace(/^(?:\\%|por ciento|per cent)$/, "%");
  return words.UNITS.get(name) ?? (name.length > 3 ? words.UNITS.get(name.toLowerCase()) : undefined);
}

export function surroundingsOf(text: string, from: number, to: number): Surroundings {
  const [, minus = "", currency = "", gap = "", innerMinus = ""] = matchAt(LEAD, text, from)!;
  // In "5 € 7 €", the first sign is not the second figure's.
  const isOwn = currency !== "" &&
    !(gap && /\d\s?$/.test(text.slice(Math.max(0, from - 6), from - currency.length - 1)));
  const money = isOwn ? words.UNITS.get(currency) ?? words.UNITS.get(currency.at(-1)!) : undefined;
  const exponent = matchAt(EXPONENT, text, to);
  let end = to + (exponent?.[0].length ?? 0), power = exponent ? exponentOf(exponent) : 0;
  let word = matchAt(WORD, text, end);
  // Twice, for "mil millones".
  for (let turn = 0; word && turn < 2; turn++) {
    const scale = scaleOf(word[2], word[1] === "", text.slice(from, to), money !== undefined);
    if (scale === undefined) break;
    power += scale;
    end += word[0].length;
    word = matchAt(WORD, text, end);
  }
  const unit = word && !money ? unitNamed(word[2]) : undefined;
  return {
    start: from - (minus + innerMinus + (isOwn ? currency + gap : "")).length,
    end: unit ? end + word![0].length : end,
    isNegative: minus + innerMinus !== "",
    power,
    unit: money ?? unit ?? unitOfKey(text, from),
    suffix: word && !unit && word[1] === "" ? word[2] : "",
    next: word?.[2].toLowerCase() ?? "",
  };
}

/** `"elapsed_ms": 1532` is in milliseconds. */
function unitOfKey(text: string, at: number): words.Unit | undefined {
  const name = matchAt(KEY_UNIT, text, at)?.[1];
  // The `min` of `price_min` is no minute, and a `pct` may be a fraction.
  return name === undefined || /^(min|pct|percent|us|day|hour)$/.test(name) ? undefined : words.UNITS.get(name);
}

const JOINED_BEFORE = /(?<=[\p{L}\d][_@]|\p{L}[-‑]?|\p{L}{2}[/\\]|[\p{L}\d]\.(?=\d)|[\s"'(]\/|\^|[a-z]==)/uy;
const JOINED_AFTER = /\p{L}{1,40}[\d_]|_+[\p{L}\d]|@\w|\.[a-z]{2,4}\b|\.?[ºª](?![CF])|\.(?:er|a|o)\b/uy;
const NAME_SUFFIX = /^(?:st|nd|rd|th|er|ro|ra|do|da|to|ta|mo|vo|no|FA|D|xx|XX|[a-f]{2,})$/;
const TWO_WORDS = /(?<=(?:(\p{L}{1,20}) )?(?<![\p{L}\d])([\p{L}][\p{L}\d.]{0,14})(["']?[:=]\s?["']?|\s|\s[*`]{1,2}))/uy;

/** Part of a word, a path or a code, or an ordinal. */
export function isJoinedToName(text: string, from: number, to: number, around: Surroundings): boolean {
  if (around.start === from && matchAt(JOINED_BEFORE, text, from)) {
    // "10ms-20ms" and "3x4" hold figures.
    if (!/(?<![\p{L}\d])\d+(?:\p{L}{1,3}[-/]|x)$/u.test(text.slice(Math.max(0, from - 12), from))) return true;
  }
  if (/^0\d+$/.test(text.slice(from, to)) || NAME_SUFFIX.test(around.suffix)) return true;
  const joined = matchAt(JOINED_AFTER, text, around.suffix || !around.unit ? around.end : to);
  return joined !== null && !/^(?:x\d|[cdk]?m[23])$/.test(joined[0]);
}

/** The word before a numeral says that it names something: "version 2.1", "step 3", "in 2024". */
export function isLabelled(text: string, from: number, to: number, around: Surroundings, isProse: boolean): boolean {
  if (around.start < from || around.end > to || words.COUNTED.has(around.next)) return false;
  const found = matchAt(TWO_WORDS, text, from), numeral = text.slice(from, to);
  if (!found) return false;
  const earlier = found[1]?.toLowerCase() ?? "", word = found[2].toLowerCase(), hasColon = /[:=]/.test(found[3]);
  if (words.NAMING.has(word)) return !hasColon || /^(?:versi[oó]n|[pug]?id|port|puerto)$/.test(word);
  if (!isProse || hasColon || words.isPlural(around.next)) return false;
  return isYear(numeral) && precedesYear(earlier, word) || pointsAt(earlier, word, numeral);
}

export function isYear(numeral: string): boolean {
  return /^(?:19|20)\d\d$/.test(numeral);
}

function precedesYear(earlier: string, word: string): boolean {
  return words.MONTHS.has(word) ||
    (words.BEFORE_YEAR.has(word) || words.MAYBE_BEFORE_YEAR.has(word)) && !words.AMOUNTS.has(earlier);
}

function pointsAt(earlier: string, word: string, numeral: string): boolean {
  if (!/^\d+$/.test(numeral)) return words.OUTLINE.has(word) && /^\d\d?\.\d\d?$/.test(numeral);
  if (words.MONTHS.has(word.replace(/\.$/, ""))) return Number(numeral) <= 31 && !/^(?:in|en)$/.test(earlier);
  return words.POINTING.has(word) && !/^(?:per|por|each|cada|mean|average|total|to)$/.test(earlier);
}

/** CSV and JSON write numbers as programs do. */
export function isCell(text: string, start: number, end: number): boolean {
  return text[start - 1] === SEPARATOR || text[end] === SEPARATOR;
}
