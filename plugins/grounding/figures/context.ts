/** What stands around a numeral: its sign, scale and unit. */
import { MAYBE_MINUS } from "./signs.ts";
import { COUNTED, isPlural, SCALES, type Unit, UNITS } from "./words.ts";

export interface Written {
  /** The digits and their separators, and where they are. */
  readonly numeral: string;
  readonly from: number;
  readonly to: number;
  /** The figure's extent, with its sign, currency, scale and unit. */
  readonly start: number;
  readonly end: number;
  readonly isNegative: boolean;
  /** It stands in parentheses that may be a minus. */
  readonly mayBeNegative?: boolean;
  /** From an exponent and a scale word together. */
  readonly power: number;
  readonly unit: Unit | undefined;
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

const MINUS = /(?<=(?<![\p{L}\d%)°€+–-]|\+\/)[-−–]|[\d%][-–][-−]|\dx−)/uy;
/** In "5 € 7 €", the first sign is not the second figure's. */
const CURRENCY =
  /(?<=((?:US|U|AR|MX|R)?[$€£¥]|\b(?:USD|EUR|GBP|ARS|MXN))([-−–]?)|(?<!\d\s?[kKM]?)((?:US|U|AR|MX|R)?[$€£¥]|\b(?:USD|EUR|GBP|ARS|MXN))(\s[-−–]?))/y;
const RAISED = "(?:\\^|\\*\\*(?=[-+\\d(]))[({]?([-+−]?\\d{1,3})(?![\\d.,]\\d)[)}]?|([⁻⁺]?[⁰¹²³⁴-⁹]{1,3})";
const EXPONENT = new RegExp(
  `[eE]([-+−]?\\d{1,3})(?![\\p{L}\\d])|(?:\\s?(?:[x×*·]|\\\\times)\\s?10|(?<=(?<![\\d.,])10))(?:${RAISED})`,
  "uy",
);
/** A word that is the key of the next value, as in "0.87 min=0.5" or "0.87 min 0.5", belongs to that one. */
const WORD =
  /([*_`]{0,2}(?:[^\S\t]|-(?=\p{L}))?)(\\?%|[‰€$£¥]|por ciento|per cent|(?<!\d\s?)de (?:euros|dólares|pesos)|(?!min +-?\d+(?:\.\d+)? +\p{L}|min +\d+\.|(?<=\s)\p{L}{1,24}(?:=|: ?-?\d|_\w))\p{L}{1,24})/uy;
const KEY =
  /(?<=(\w{0,3}(?:_[a-z]{1,8}|\([^()]{1,15}\))(?=["':=\s])|\w{1,3} [a-z]{1,8}(?=[:=]))["']?\s?[:=\s]\s{0,30})/y;
const LETTER_SCALES: ReadonlyMap<string, number> = new Map(
  Object.entries({ k: 3, K: 3, M: 6, MM: 6, G: 9, B: 9, T: 12, m: 6, b: 9 }),
);

export function writtenAt(text: string, from: number, to: number): Written {
  const { start, isNegative, money } = leadOf(text, from), numeral = text.slice(from, to);
  let { end, power } = exponentAt(text, to), word = matchAt(WORD, text, end);
  // Twice, for "mil millones".
  for (let turn = 0; word && turn < 2; turn++) {
    const scale = scaleOf(word, numeral, money !== undefined);
    if (scale === undefined) break;
    power += scale;
    end += word[0].length;
    word = matchAt(WORD, text, end);
  }
  const [whole, gap, name] = word ?? ["", " ", ""], own = money ? undefined : unitNamed(name);
  const unit = money ?? own ?? unitOfKey(matchAt(KEY, text, start)?.[1] ?? "");
  const suffix = own || gap !== "" ? "" : name;
  return {
    numeral,
    from,
    to,
    start,
    end: own ? end + whole.length : end,
    isNegative,
    mayBeNegative: text[start - 1] === MAYBE_MINUS,
    power,
    unit,
    suffix,
    next: name.toLowerCase(),
  };
}

function leadOf(text: string, from: number): { start: number; isNegative: boolean; money?: Unit } {
  // Most figures follow a plain word or a key.
  if (/^[a-z,:=][ =]$/.test(text.slice(from - 2, from))) return { start: from, isNegative: false };
  const [, joined, joinedGap, apart, apartGap] = matchAt(CURRENCY, text, from) ?? [];
  const gap = joinedGap ?? apartGap ?? "";
  const currency = joined ?? apart ?? "", start = from - currency.length - gap.length;
  const hasMinus = matchAt(MINUS, text, start) !== null;
  return {
    start: hasMinus ? start - 1 : start,
    isNegative: hasMinus || gap.trim() !== "",
    money: UNITS.get(currency) ?? UNITS.get(currency.slice(-1)),
  };
}

function exponentAt(text: string, to: number): { end: number; power: number } {
  const found = /^ [a-wyz]|^$/.test(text.substr(to, 2)) ? null : matchAt(EXPONENT, text, to);
  if (!found) return { end: to, power: 0 };
  const [whole, plain, raised, superscript] = found;
  const power = Number((plain ?? raised ?? superscript.normalize("NFKC")).replace("−", "-"));
  // The numeral of a bare 10^6 is itself one of the six tens.
  return {
    end: to + whole.length,
    power: plain === undefined && !/^\s?[x×·\\]|^\s?\*\s?10/.test(whole) ? power - 1 : power,
  };
}

/** `B` is also bytes, `m` metres or minutes, and a `K` that stands apart is kelvin. */
function scaleOf(
  { 0: whole, 1: gap, 2: word, index, input }: RegExpExecArray,
  numeral: string,
  isMoney: boolean,
): number | undefined {
  const scale = LETTER_SCALES.get(word);
  if (scale === undefined) return SCALES.get(word.toLowerCase());
  const after = matchAt(WORD, input, index + whole.length)?.[2] ?? "";
  const isSure = isMoney || /^(k|MM?)$/.test(word) || COUNTED.has(after) || /^(?:[€$]|de )/.test(after) ||
    word === "K" && isPlural(after);
  return isSure || gap === "" && (word === "B" ? /^\d\d?$|[.,]\d\d?$/.test(numeral) : /[KGT]/.test(word))
    ? scale
    : undefined;
}

function unitNamed(word: string): Unit | undefined {
  if (word.length <= 1 || UNITS.has(word)) return UNITS.get(word);
  const name = word.replace(/^(?:\\%|por ciento|per cent)$/, "%").replace(/^de /, "");
  return UNITS.get(name) ?? (name.length > 3 ? UNITS.get(name.toLowerCase()) : undefined);
}

/** `elapsed_ms` and `Size (MB)` name a unit. The `min` of `price_min` is no minute, and a rate is no time. */
export function unitOfKey(key: string): Unit | undefined {
  if (key === "") return undefined;
  const [, bracketed, last] = /\((?:in |en )?([^()\s]{1,12})\)\W{0,3}$|(?<!per|por)[_ ]([a-z]{1,12})$/i.exec(key) ?? [];
  if (bracketed) return unitNamed(bracketed);
  return /^(?:[nm]?s|secs?|seconds|segundos|minutes|minutos|hours|horas|bytes|[kmg]b)$/.test(last)
    ? UNITS.get(last)
    : undefined;
}
