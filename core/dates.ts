/**
 * A date is text in one form, in UTC, so that it orders and equals rightly as text: `2025-10-02`,
 * `2025-10-02T15:00:00` or `2025-10-02T15:00:00.25`. Midnight is written as its day.
 */
export const SECONDS_A_DAY = 86_400;

/** A date as written. `fraction` holds the digits after the seconds' point, and `offset` the seconds east of UTC. */
export interface DateParts {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
  fraction: string;
  offset: number;
}

export const ZONE = String.raw`Z|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?|UTC|GMT`;
const ISO = new RegExp(
  String.raw`^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(${ZONE})?)?$`,
  "i",
);
const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, "0"));
const DAYS_IN_400_YEARS = 146_097;
const FIRST_SECOND = -62_167_219_200;
export const LAST_SECOND = 253_402_300_799;

/** Days since 1970 of a real `YYYY-MM-DD` date. */
export function dayNumber(text: string): number | undefined {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  // The parser would take the 31st of February for a day in March.
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text) ? time / 86_400_000 : undefined;
}

/** An ISO 8601 day or instant, in the one form. With no offset it is in UTC. */
export function isoDate(text: string): string | undefined {
  const found = ISO.exec(text.trim());
  if (!found) return undefined;
  const [year, month, day, hour, minute, second] = found.slice(1, 7).map((digits) => Number(digits ?? 0));
  return dateOf({
    year,
    month,
    day,
    hour,
    minute,
    second,
    fraction: found[7] ?? "",
    offset: offsetOf(found[8] ?? "Z"),
  });
}

/** The seconds east of UTC of a text that matches `ZONE`; NaN if there is no such offset. */
export function offsetOf(zone: string): number {
  const [, sign, hours = "0", minutes = "0"] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  if (Number(hours) > 23 || Number(minutes) > 59) return NaN;
  return (sign === "-" ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
}

/** Undefined unless the calendar and the clock have such a moment. */
export function dateOf({ year, month, day, hour, minute, second, fraction, offset }: DateParts): string | undefined {
  const isReal = month >= 1 && month <= 12 && day >= 1 && midnightOf(year, month, day) < midnightOf(year, month + 1, 1);
  if (!isReal || hour > 23 || minute > 59 || second > 60) return undefined;
  return dateAt(midnightOf(year, month, day) + hour * 3600 + minute * 60 + second - offset, fraction);
}

/** `Date.UTC` takes a year under 100 for one of the 1900s, so it is asked about the same day a whole cycle later. */
function midnightOf(year: number, month: number, day: number): number {
  return Date.UTC(year + 400, month - 1, day) / 1000 - DAYS_IN_400_YEARS * SECONDS_A_DAY;
}

/** The date at a whole number of seconds since 1970, within the years 0 to 9999. */
export function dateAt(seconds: number, fraction = ""): string | undefined {
  if (!(seconds >= FIRST_SECOND && seconds <= LAST_SECOND)) return undefined;
  const moment = new Date(seconds * 1000);
  const year = String(moment.getUTCFullYear()).padStart(4, "0");
  const day = `${year}-${TWO_DIGITS[moment.getUTCMonth() + 1]}-${TWO_DIGITS[moment.getUTCDate()]}`;
  let digits = fraction.length;
  while (digits > 0 && fraction[digits - 1] === "0") digits--;
  if (digits === 0 && seconds % SECONDS_A_DAY === 0) return day;
  const clock = `${TWO_DIGITS[moment.getUTCHours()]}:${TWO_DIGITS[moment.getUTCMinutes()]}:${
    TWO_DIGITS[moment.getUTCSeconds()]
  }`;
  return digits === 0 ? `${day}T${clock}` : `${day}T${clock}.${fraction.slice(0, digits)}`;
}

/** The whole seconds since 1970 of a date in the one form. */
export function secondsOf(date: string): number {
  return Date.parse(date.length === 10 ? date : `${date.slice(0, 19)}Z`) / 1000;
}

/** The part of a second that a date in the one form has beyond `secondsOf`. */
export function fractionOf(date: string): number {
  return Number(date.slice(19));
}
