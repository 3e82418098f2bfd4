/** Chinese, Japanese, Korean and Thai put no space beside a number, and the first three count in ten thousands. */
import { matchAt, type Written } from "./context.ts";
import { UNITS } from "./words.ts";

const LETTERS = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー";
const LETTER = new RegExp(`[${LETTERS}]`, "u");
const DATE = "(?:19|20)\\d\\d ?[年년]|\\d\\d? ?[月월](?: ?\\d\\d? ?[日号일])?|(?<=令和|平成)\\d\\d?年";
const TIME_OF_DAY = "\\d\\d?(?:時(?!間)|点|时)\\d\\d?分(?:\\d\\d?秒)?|\\d\\d?時(?!間)";
const NO_QUANTITY = new RegExp(
  `(?<![\\d.])(?:${DATE}|${TIME_OF_DAY})|(?:第|版本|バージョン|步骤) ?\\d+(?:[.\\-–〜~]\\d+)*|[${LETTERS}]`,
  "gu",
);
/** In Japanese accounts a triangle is a minus. */
const MINUS = /(?:[▲△负負]|マイナス)(?=\d)/g;

const POWERS: Readonly<Record<string, number>> = {
  百: 2,
  千: 3,
  천: 3,
  万: 4,
  萬: 4,
  만: 4,
  亿: 8,
  億: 8,
  억: 8,
  兆: 12,
};
const SCALE = new RegExp(` ?([${Object.keys(POWERS).join("")}]{1,2})(?![克米瓦字])`, "y");
/** The 2000万 of 1億2000万. */
const LOWER_PART = /(?<!\s)[1-9]\d{0,3}(?![\d.,%])/y;
const UNIT_NAMES: Readonly<Record<string, string>> = {
  毫秒: "ms",
  ミリ秒: "ms",
  秒: "s",
  초: "s",
  分钟: "min",
  分間: "min",
  小时: "h",
  時間: "h",
  美元: "$",
  ドル: "$",
  元: "¥",
  円: "¥",
  パーセント: "%",
};
const UNIT = new RegExp(` ?(${Object.keys(UNIT_NAMES).join("|")})`, "y");

export function isEastern(text: string): boolean {
  return /[\u0e00-\u0e7f\u3040-\ud7a3]/.test(text) && LETTER.test(text);
}

/** With its letters, dates and ordinals blanked, so that no digit seems part of a word. */
export function withoutEasternWords(line: string, blank: (text: string) => string): string {
  return line.replace(MINUS, (sign) => `${blank(sign.slice(1))}-`).replace(NO_QUANTITY, blank);
}

/** The figure with the scale and unit that follow it in `line`, which is as it was written. */
export function withEasternUnit(line: string, written: Written): Written {
  if (written.end !== written.to) return written;
  let { numeral, power, end } = written;
  for (let scale = matchAt(SCALE, line, end); scale;) {
    if (end === written.to) power = powerOf(scale[1]);
    end += scale[0].length;
    const lower = /\D/.test(numeral) ? undefined : matchAt(LOWER_PART, line, end)?.[0];
    if (lower === undefined) break;
    scale = matchAt(SCALE, line, end + lower.length);
    const lowerPower = powerOf(scale?.[1] ?? "");
    if (lower.length > power - lowerPower) break;
    numeral += lower.padStart(power - lowerPower, "0");
    power = lowerPower;
    end += lower.length;
  }
  const [whole = "", name = ""] = matchAt(UNIT, line, end) ?? [];
  return { ...written, numeral, power, end: end + whole.length, unit: UNITS.get(UNIT_NAMES[name]) ?? written.unit };
}

function powerOf(scale: string): number {
  return [...scale].reduce((power, character) => power + POWERS[character], 0);
}
