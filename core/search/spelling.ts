/** The solver moves dates and numbers as such. These write them as a measure that converts them expects to find them. */
import { isoDate, SECONDS_A_DAY, secondsOf } from "../dates.ts";
import { isNumber, type Json, type Scalar } from "../value.ts";

/** Leaves alone a value of another kind, which is how a test such as `is_date` gets something to refuse. */
export type Spelling = (value: Scalar) => Json;

/** Between the items of a text that stands for a list. */
export const ITEM_SEPARATOR = "\x1f";

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const EXCEL_DAY_OF_1970 = 25_569;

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
    if (pattern === "excel") return seconds / SECONDS_A_DAY + EXCEL_DAY_OF_1970;
    return dateInPattern(new Date(seconds * 1000), pattern);
  };
}

function dateInPattern(date: Date, pattern: string): string {
  const [year, month, day, hour, minute, second] = date.toISOString().split(/\D/);
  const hourOfTwelve = String((Number(hour) + 11) % 12 + 1).padStart(2, "0");
  const monthName = MONTHS[date.getUTCMonth()];
  const weekday = WEEKDAYS[date.getUTCDay()];
  const parts: ReadonlyArray<readonly [tokens: string, text: string]> = [
    ["YYYY yyyy AAAA aaaa %Y", year],
    ["YY yy AA aa %y", year.slice(2)],
    ["MMMM %B", monthName],
    ["MMM %b", monthName.slice(0, 3)],
    ["MM M %m", month],
    ["dddd EEEE %A", weekday],
    ["ddd EEE %a", weekday.slice(0, 3)],
    ["DD dd D d %d %e", day],
    ["HH H %H", hour],
    ["hh h %I", hourOfTwelve],
    ["mm m %M", minute],
    ["ss s %S", second],
    ["SSSSSS SSS S %f", "000"],
    ["A a %p", Number(hour) < 12 ? "AM" : "PM"],
    ["ZZ Z %z %Z", "Z"],
    ["%F", `${year}-${month}-${day}`],
    ["%T", `${hour}:${minute}:${second}`],
  ];
  const token = pattern.includes("%") ? /%./g : /([A-Za-z])\1*/g;
  return pattern.replace(
    token,
    (written) => parts.find(([tokens]) => tokens.split(" ").includes(written))?.[1] ?? written,
  );
}
