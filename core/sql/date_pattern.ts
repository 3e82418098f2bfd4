/** `date(x, pattern)`. */
import { FIRST_SOUND_SERIAL, MONTHS, type Part, SERIAL_OF_1970, shapedPieces } from "../date_pattern.ts";
import { SECONDS_A_DAY } from "../dates.ts";
import { Fault } from "../diagnostic.ts";
import { digitsValue, REAL_DAY, REAL_ZONE, secondsAt, withinRange } from "./dates.ts";
import type { Dialect } from "./dialect.ts";
import { messages } from "./messages.ts";
import { anyNumber } from "./numbers.ts";
import { captured, matching, trimmed } from "./pattern.ts";
import { all, cast, firstOf, given, type Instant, type Term, when } from "./term.ts";

/** Nothing when no value of the term can be a date. */
export function instantByPattern(dialect: Dialect, term: Term, pattern: string): Instant | undefined {
  const integer = given([term.integer], (sql) => cast(sql, dialect.textType));
  const text = firstOf(given([term.text], (sql) => trimmed(dialect, sql)), integer);
  if (pattern === "excel") return serial(dialect, term);
  // Its fraction would be the digits with which Python prints the float.
  if (pattern === "unix" && term.float) throw new Fault(messages.unsupported(dialect.title, 'date(1.5, "unix")'));
  if (text === undefined) return undefined;
  if (pattern !== "unix" && pattern !== "unix_ms") return written(dialect, text, pattern);
  const count = (whole: string): string => cast(captured(dialect, text, `^0*(?<it>\\d{1,15})${whole}$`), "BIGINT");
  if (pattern === "unix") {
    const seconds = when(matching(dialect, text, "^0*\\d{1,15}(\\.\\d+)?$"), count("(\\.\\d+)?"));
    return { seconds: withinRange(seconds), fraction: captured(dialect, text, "\\.(?<it>\\d+)") };
  }
  const padded = `('000' || ${text})`;
  const seconds = when(matching(dialect, text, "^0*\\d{1,15}$"), cast(`left(${padded}, length(${text}))`, "BIGINT"));
  return { seconds: withinRange(seconds), fraction: `right(${padded}, 3)` };
}

function serial(dialect: Dialect, term: Term): Instant | undefined {
  const ofText = given([term.text], (sql) => {
    const text = trimmed(dialect, sql);
    return cast(when(matching(dialect, text, "^0*\\d{1,9}(\\.\\d+)?$"), text), dialect.floatType);
  });
  const days = firstOf(anyNumber(dialect, term), ofText);
  if (days === undefined) return undefined;
  const seconds = cast(`floor((${days} - ${SERIAL_OF_1970}) * ${SECONDS_A_DAY} + 0.5)`, "BIGINT");
  return { seconds: withinRange(when(`${days} BETWEEN ${FIRST_SOUND_SERIAL} AND 1e9`, seconds)) };
}

function written(dialect: Dialect, text: string, pattern: string): Instant {
  const pieces = shapedPieces(pattern);
  // Our engine also drops accents, which names of days have.
  if (pieces.some(({ part }) => part === "weekday") || /[^ -~]/.test(pattern)) {
    throw new Fault(messages.unsupported(dialect.title, pattern));
  }
  const whole = (wanted?: Part): string => {
    const sources = pieces.map(({ part, source }) => {
      const shape = part === "zone" ? REAL_ZONE : source;
      return part === undefined ? shape : part === wanted ? `(?<it>${shape})` : `(${shape})`;
    });
    return `(?i)^${sources.join("").replace(/ +(\?)?/g, (_, isOptional) => isOptional ? "\\s*" : "\\s+")}$`;
  };
  const part = (wanted: Part): string | undefined =>
    pieces.some((piece) => piece.part === wanted) ? captured(dialect, text, whole(wanted)) : undefined;
  const number = (wanted: Part): string => given([part(wanted)], digitsValue) ?? "0";

  const year = part("year") ?? `CASE WHEN ${number("shortYear")} < 69 THEN '20' ELSE '19' END || ${part("shortYear")}`;
  const month = given([part("month")], twoDigits) ?? monthNumber(part("monthName")!);
  const day = `(${year} || '-' || ${month} || '-' || ${twoDigits(part("day")!)})`;
  const meridiem = part("meridiem");
  const [hour, minute, second] = [number("hour"), number("minute"), number("second")];
  const isReal = all([
    matching(dialect, day, `^${REAL_DAY}$`),
    `${hour} BETWEEN ${meridiem ? "1 AND 12" : "0 AND 23"}`,
    `${minute} <= 59`,
    `${second} <= 60`,
  ]);
  const ofDay = meridiem ? `(${hour} % 12 + CASE WHEN lower(left(${meridiem}, 1)) = 'p' THEN 12 ELSE 0 END)` : hour;
  const seconds = secondsAt(dialect, day, [ofDay, minute, second], part("zone"));
  return { seconds: withinRange(when(isReal, seconds)), fraction: part("fraction") };
}

function twoDigits(digits: string): string {
  return `lpad(${digits}, 2, '0')`;
}

/** Any start of a month's name, of three letters or more. */
function monthNumber(name: string): string {
  const starts = (each: string): string[] => [...each].slice(2).map((_, i) => each.slice(0, i + 3));
  const cases = MONTHS.flatMap((names, i) =>
    [...new Set(names.flatMap(starts))].map((start) => `WHEN '${start}' THEN '${String(i + 1).padStart(2, "0")}'`)
  );
  return `CASE replace(lower(${name}), '.', '') ${cases.join(" ")} END`;
}
