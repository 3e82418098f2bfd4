/** What a text looks like, as far as that tells whether it orders rightly as text. */
import { offsetOf, ZONE } from "../../../core/dates.ts";
import { numberIn } from "../../../core/numerals.ts";

/** `iso` is a day or an instant of ISO 8601, real or not; `date` is any other way to write one. */
export type Writing = "iso" | "date" | "time" | "amount" | "other";

const LONGEST = 60;
const ISO = new RegExp(String.raw`^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?)? ?(${ZONE})?$`, "i");
const IN_FIGURES =
  /^(\d{4}([/.\- ])\d\d?\2\d\d?|\d\d?([/.\- ]|\. )\d\d?\3(\d\d|\d{4})|\d\d?[/-]\d{4}|\d{4}[/-]\d\d?|\d\d?\/\d\d?)\.?($|[ T,_])|^\d{4}\s?[年년]|^\d{8}T\d{4}/;
/** In English and Spanish, and the abbreviations of neighbouring languages. */
const MONTH =
  "(?:jan(?:uary|uar|v)?|ene(?:ro)?|feb(?:ruary|ruar|rero)?|f[eé]vr?|mar(?:ch|zo|s)?|m[aä]rz?|apr(?:il)?|abr(?:il)?|avr|" +
  "mayo?|mai|jun[eio]{0,2}|juin|jul[yio]{0,2}|juil|aug(?:ust)?|ago(?:sto)?|ao[uû]t|sept?(?:ember|iembre)?|set(?:iembre)?|" +
  "o[ck]t(?:ober|ubre)?|out|nov(?:ember|iembre)?|d[eé][cz](?:ember)?|dic(?:iembre)?)";
const IN_WORDS = new RegExp(
  String
    .raw`^(?:\p{L}+\.?,? )?(?:\d{1,4}(?:st|nd|rd|th)?[ ./-]*(?:de |of )?${MONTH}(?!\p{L})|${MONTH}[ .,/-]*(?:de )?\d)`,
  "iu",
);
/** A month in any other language, between a day and a year. */
const AROUND_A_WORD = /^\d\d?\.? (de )?\p{L}{3,12}\.?,? (de )?(19|20)\d\d\b/u;
const TIME = /^\d{1,3}:\d\d(:\d\d([.,]\d+)?)?(\s?[ap]\.?\s?m\.?)?$/i;
const WITH_UNIT =
  /^[-+]?[\d.,]*\d(\s?%|\s[\p{L}°/]{1,4})$|^(Rs?\.?|Fr\.?|Bs\.?|Gs\.?)\s?[\d.,]*\d$|^\p{Sc}\s?[\d.,]*\d\s?\p{L}{1,2}$/u;

export function writingOf(cell: string): Writing {
  if (cell.length > LONGEST || !/\d/.test(cell)) return "other";
  const text = cell.trim();
  if (ISO.test(text)) return "iso";
  if (IN_FIGURES.test(text) || IN_WORDS.test(text) || AROUND_A_WORD.test(text)) return "date";
  if (TIME.test(text)) return "time";
  const isAmount = WITH_UNIT.test(text) || numberIn(text, ".") !== undefined || numberIn(text, ",") !== undefined;
  return isAmount ? "amount" : "other";
}

/** The text with every digit as 0. */
export function shapeOf(text: string): string {
  return text.replace(/\d/g, "0");
}

/** Whether texts that all have this shape order rightly: their digits go from the weightiest down. */
export function ordersByShape(shape: string): boolean {
  return /^(0+|0000[/.-]00([/.-]00( 00:00(:00)?)?)?|00:00(:00(\.0+)?)?|0{8}T0+Z?)$/.test(shape);
}

/** Of an `iso` text: its seconds east of UTC, which a day lacks, and the text with no offset. */
export function splitOffset(text: string): { offset?: number; local: string } {
  const [, time, zone = ""] = ISO.exec(text.trim())!;
  const local = text.trim().slice(0, 10 + (time?.length ?? 0));
  return time === undefined ? { local } : { offset: offsetOf(zone), local };
}
