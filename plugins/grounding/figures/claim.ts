/** The values that would make a figure true: those that round to it, widened by the words beside it. */
import { matchAt } from "./context.ts";
import { type Reading, valueOf } from "./numeral.ts";
import type { Figure } from "./figure.ts";

export interface Interval {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const hedge = (words: string): RegExp => new RegExp(`(?<=(?:${words})[\\s*_]{0,3})`, "iuy");
const ABOUT = hedge(
  "[~≈∼]|\\b(?:about|around|roughly|approximately|approx\\.?|circa|some|close to|near|un[oa]s|aproximadamente|aprox\\.?|" +
    "(?:cerca|alrededor) del?(?: l[oa]s)?|(?:en torno|cercan[oa]s?) al?(?: l[oa]s)?|ronda(?:n|ndo)?(?: el| l[oa]s)?)",
);
const OVER = hedge(
  "(?<=[\\p{L}:|,] |[(|])>|≥|\\b(?:over|above|more than|at least|más del?|al menos|por encima del?|supera(?:n|ron)? (?:el|l[oa]s))",
);
const UNDER = hedge("[<≤]|\\b(?:under|below|less than|fewer than|nearly|almost|casi|menos del?|por debajo del?)");

/** However round a hedged figure is, "about 1,000" is not 1,400. */
const MOST_HEDGED = 0.05, MOST_BOUNDED = 0.1;

const FALL =
  "fell|fall(?:s|en|ing)?|drop(?:s|ped)?|declin\\w+|decreas\\w+|down|lower|loss(?:es)?|lost|reduc\\w+|shr[aui]nk|" +
  "deficit|negativ\\w+|minus|cay[óe]\\w*|ca[ée]n?|caídas?|baj[óa]\\w*|descen\\w+|disminu\\w+|redujo|redujeron|" +
  "p[ée]rdi\\w*|retroce\\w+|déficit|contracción|menos";
const FALL_BEFORE = new RegExp(
  `(?<=(?<!\\p{L})(?:${FALL})ó?(?:(?! (?:to|a|hasta|from|and|y|but|pero) )[^\\d.;,]){1,30}|[↓▼] ?)`,
  "iuy",
);
const FALL_AFTER = new RegExp(
  `[*_]{0,2} (?:de )?(?:${FALL}|less|fewer|below|bajo cero|menor|inferior)(?!\\p{L})`,
  "iuy",
);

/** Far quicker than looking behind each figure. */
const ANY_FALL = new RegExp(`${FALL}|less|fewer|below|menor|inferior|[↓▼]`, "i");

export function roundingInterval(reading: Reading): Interval {
  const value = valueOf(reading), half = valueOf({ digits: "5", exponent: reading.exponent - 1 });
  return { value, low: value - half, high: value + half };
}

/** After a hedge, trailing zeros stop being digits that were shown. Without one, 48,000 means 48,000. */
export function hedgedInterval({ line, written: { start, end } }: Figure, reading: Reading): Interval | undefined {
  const says = (cue: RegExp) => matchAt(cue, line.text, start);
  const isAbout = says(ABOUT);
  const isOver = says(OVER) || line.text[end] === "+";
  if (!isAbout && !isOver && !says(UNDER)) return undefined;
  const value = valueOf(reading), zeros = reading.digits.length - reading.digits.replace(/(?<!0)0+$/, "").length;
  const step = Number(`1e${reading.exponent + zeros}`);
  const half = Math.min(step / 2, value * MOST_HEDGED), whole = Math.min(step * 0.999, value * MOST_BOUNDED);
  if (isAbout) return { value, low: value - half, high: value + half };
  return isOver ? { value, low: value, high: value + whole } : { value, low: value - whole, high: value };
}

/** "Fell 3.2%" says in words the sign of -3.2. */
export function signsOf({ line, written: { start, end, isNegative, mayBeNegative } }: Figure): readonly (1 | -1)[] {
  if (isNegative) return [-1];
  if (mayBeNegative) return [1, -1];
  if (line.text.length < 1000 && !ANY_FALL.test(line.text)) return [1];
  return matchAt(FALL_BEFORE, line.text, start) || matchAt(FALL_AFTER, line.text, end) ? [1, -1] : [1];
}
