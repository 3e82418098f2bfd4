/** Dates that are not ISO 8601, read by a pattern such as `DD/MM/YYYY HH:mm` or `%d/%m/%Y %H:%M`. */
import { dateAt, dateOf, type DateParts, offsetOf, SECONDS_A_DAY, ZONE } from "./dates.ts";
import { Fault } from "./diagnostic.ts";
import { messages } from "./scalars/messages.ts";
import { fold } from "./suggest.ts";

/** Gives the date in the one form of `dates.ts`, or undefined if the text does not fit or names no real moment. */
export type DateReader = (text: string) => string | undefined;

export type Part = keyof typeof SHAPES;

/** Where digits touch other digits, only a fixed width tells them apart. */
const SHAPES = {
  year: String.raw`\d{4}`,
  shortYear: String.raw`\d{2}`,
  month: String.raw`\d{1,2}`,
  day: String.raw`\d{1,2}`,
  hour: String.raw`\d{1,2}`,
  minute: String.raw`\d{2}`,
  second: String.raw`\d{2}`,
  fraction: String.raw`\d{1,9}`,
  monthName: String.raw`[a-z]{3,10}\.?`,
  weekday: String.raw`[a-z]{2,10}\.?`,
  meridiem: String.raw`[ap]\.? ?m\.?`,
  zone: ZONE,
};

/** Each part by its `strftime` codes and its runs of letters. */
const SPELLINGS: Readonly<Record<Part, string>> = {
  year: "%Y YYYY yyyy AAAA aaaa",
  shortYear: "%y YY yy AA aa",
  month: "%m %-m MM M",
  day: "%d %-d %e DD D dd d",
  hour: "%H %-H %I %-I HH H hh h",
  minute: "%M mm",
  second: "%S ss",
  fraction: "%f S SS SSS SSSSSS SSSSSSSSS",
  monthName: "%b %B MMM MMMM",
  weekday: "%a %A ddd dddd EEE EEEE",
  meridiem: "%p A a",
  zone: "%z %:z %Z Z ZZ X XX XXX",
};
const PARTS: ReadonlyMap<string, Part> = new Map(
  Object.entries(SPELLINGS).flatMap(([part, tokens]) => tokens.split(" ").map((token) => [token, part as Part])),
);

export const MONTHS = [
  "january enero",
  "february febrero",
  "march marzo",
  "april abril",
  "may mayo",
  "june junio",
  "july julio",
  "august agosto",
  "september septiembre setiembre",
  "october octubre",
  "november noviembre",
  "december diciembre",
].map((names) => names.split(" "));

const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

/** A spreadsheet counts days from 1899-12-30, rightly from March 1900 on. */
export const SERIAL_OF_1970 = 25_569;
export const FIRST_SOUND_SERIAL = 61;

const COUNTS: Readonly<Record<string, DateReader>> = {
  unix(text) {
    const [, seconds, fraction] = /^(\d+)(?:\.(\d+))?$/.exec(text.trim()) ?? [];
    return dateAt(Number(seconds), fraction);
  },
  unix_ms(text) {
    const digits = /^\d+$/.exec(text.trim())?.[0].padStart(4, "0");
    return digits === undefined ? undefined : dateAt(Number(digits.slice(0, -3)), digits.slice(-3));
  },
  excel(text) {
    const serial = /^\d+(\.\d+)?$/.test(text.trim()) ? Number(text) : NaN;
    return serial >= FIRST_SOUND_SERIAL ? dateAt(Math.round((serial - SERIAL_OF_1970) * SECONDS_A_DAY)) : undefined;
  },
};

/** A pattern that cannot name a day is a `Fault`. */
export function dateReader(pattern: string): DateReader {
  if (Object.hasOwn(COUNTS, pattern)) return COUNTS[pattern];
  const source = shapedPieces(pattern).map(({ part, source }) => part ? `(?<${part}>${source})` : source);
  const expression = new RegExp(`^${source.join("").replace(/\s+/g, " ")}$`, "i");
  return (text) => {
    // Folding costs more than the rest together, and few dates need it.
    const found = expression.exec(text.toLowerCase()) ?? expression.exec(fold(text).trim().replace(/\s+/g, " "));
    return found ? dateOf(partsOf(found.groups!)) : undefined;
  };
}

/** A text that `dateReader(pattern)` reads as that whole second since 1970, as far as the pattern can tell it. */
export function dateInPattern(seconds: number, pattern: string): string {
  const [year, month, day, hour, minute, second] = new Date(seconds * 1000).toISOString().split(/\D/);
  const pieces = piecesOf(pattern);
  const isOfTwelve = pieces.some(({ part }) => part === "meridiem");
  const texts: Record<Part, string> = {
    year,
    shortYear: year.slice(2),
    month,
    monthName: MONTHS[Number(month) - 1][0],
    day,
    weekday: WEEKDAYS[new Date(seconds * 1000).getUTCDay()],
    hour: isOfTwelve ? String((Number(hour) + 11) % 12 + 1).padStart(2, "0") : hour,
    minute,
    second,
    fraction: "000",
    meridiem: Number(hour) < 12 ? "AM" : "PM",
    zone: "Z",
  };
  return pieces.map(({ part, text }) => part ? texts[part] : text).join("");
}

/** Each piece of a pattern, as the source of a regular expression. */
export function shapedPieces(pattern: string): { part?: Part; source: string }[] {
  const pieces = piecesOf(pattern);
  checkParts(pattern, pieces.flatMap(({ part }) => part ?? []));
  const isDigits = (at: number): boolean => pieces[at]?.part !== undefined && SHAPES[pieces[at].part].startsWith("\\d");
  return pieces.map(({ part, text }, at) => {
    if (part === undefined) return { source: fold(text).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") };
    return { part, source: isDigits(at - 1) || isDigits(at + 1) ? SHAPES[part].replace("{1,2}", "{2}") : SHAPES[part] };
  });
}

/** In a pattern of letters, other words go in brackets or single quotes: `D [de] MMMM`. */
function piecesOf(pattern: string): { part?: Part; text: string }[] {
  const isStrftime = pattern.includes("%");
  const tokens = isStrftime
    ? pattern.replace("%F", "%Y-%m-%d").replace("%T", "%H:%M:%S").match(/%[-:]?.?|[^%]+/gs)
    : pattern.match(/\[[^\]]*\]|'[^']*'|([A-Za-z])\1*|./gs);
  return (tokens ?? []).map((text) => {
    const isCode = isStrftime ? text.startsWith("%") : /^[A-Za-z]/.test(text) && text !== "T";
    if (!isCode) return { text: isStrftime ? text : text.replace(/^['[](.*)['\]]$/s, "$1") };
    if (!PARTS.has(text)) throw new Fault(messages.unknownDatePart(pattern, text));
    return { part: PARTS.get(text), text };
  });
}

function checkParts(pattern: string, parts: readonly Part[]): void {
  const count = (...kinds: Part[]): number => parts.filter((part) => kinds.includes(part)).length;
  const namesDay = count("year", "shortYear") === 1 && count("month", "monthName") === 1 && count("day") === 1;
  const clockIsWhole = count("hour") >= Math.min(1, count("minute", "meridiem")) &&
    count("minute") >= count("second") && count("second") >= count("fraction");
  if (!namesDay || !clockIsWhole || new Set(parts).size < parts.length) {
    throw new Fault(messages.incompleteDatePattern(pattern));
  }
}

function partsOf(found: Partial<Record<Part, string>>): DateParts {
  return {
    year: found.year ? Number(found.year) : fullYear(Number(found.shortYear)),
    month: found.monthName ? monthNamed(found.monthName.replace(".", "")) : Number(found.month),
    day: Number(found.day),
    hour: hourOf(Number(found.hour ?? 0), found.meridiem),
    minute: Number(found.minute ?? 0),
    second: Number(found.second ?? 0),
    fraction: found.fraction ?? "",
    offset: offsetOf(found.zone ?? "Z"),
  };
}

/** As POSIX has it: 69 is 1969, and 68 is 2068. */
function fullYear(year: number): number {
  return year + (year < 69 ? 2000 : 1900);
}

function monthNamed(start: string): number {
  return MONTHS.findIndex((names) => names.some((name) => name.startsWith(start))) + 1;
}

function hourOf(hour: number, meridiem: string | undefined): number {
  if (meridiem === undefined) return hour;
  return hour < 1 || hour > 12 ? NaN : hour % 12 + (meridiem.startsWith("p") ? 12 : 0);
}
