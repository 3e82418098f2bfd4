/** The solver moves dates and numbers as such. These write them as a measure that converts them expects to find them. */
import { dateInPattern, SERIAL_OF_1970 } from "../date_pattern.ts";
import { isoDate, SECONDS_A_DAY, secondsOf } from "../dates.ts";
import { isNumber, type Json, type Scalar } from "../value.ts";

/** Leaves alone a value of another kind, which is how a test such as `is_date` gets something to refuse. */
export type Spelling = (value: Scalar) => Json;

/** Between the items of a text that stands for a list. */
export const ITEM_SEPARATOR = "\x1f";

export const asList: Spelling = (value) =>
  typeof value !== "string" ? [value] : value.split(ITEM_SEPARATOR).filter(Boolean);

export function asNumeral(mark: string): Spelling {
  return (value) => isNumber(value) ? String(value).replace(".", mark) : value;
}

export function asDate(pattern: string): Spelling {
  return (value) => {
    const date = typeof value === "string" ? isoDate(value) : undefined;
    if (date === undefined) return value;
    const seconds = secondsOf(date);
    if (pattern === "unix" || pattern === "unix_ms") return BigInt(pattern === "unix" ? seconds : seconds * 1000);
    if (pattern === "excel") return seconds / SECONDS_A_DAY + SERIAL_OF_1970;
    return dateInPattern(seconds, pattern);
  };
}
