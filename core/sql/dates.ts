/** Dates are text. Each is checked by a pattern before it is cast, since a bad cast would end the whole query. */
import { LAST_SECOND, SECONDS_A_DAY } from "../dates.ts";
import { canonicalInstant, type Dialect } from "./dialect.ts";
import { floatLiteral } from "./numbers.ts";
import { captured, matching, trimmed } from "./pattern.ts";
import { cast, computed, given, type Instant, type Term, when } from "./term.ts";

const MONTH_AND_DAY = "(0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31";
const MULTIPLE_OF_FOUR = "(0[48]|[2468][048]|[13579][26])";
export const REAL_DAY = `(\\d{4}-(${MONTH_AND_DAY})|(\\d\\d${MULTIPLE_OF_FOUR}|${MULTIPLE_OF_FOUR}00)-02-29)`;

const HOUR = "([01]\\d|2[0-3])";
const UTC = "([Uu][Tt][Cc]|[Gg][Mm][Tt])";
export const REAL_ZONE = `([Zz]|${UTC}?[+-]${HOUR}(:?[0-5]\\d)?|${UTC})`;
const ISO = `^${REAL_DAY}([Tt ]${HOUR}:[0-5]\\d(:([0-5]\\d|60)([.,]\\d+)?)? ?${REAL_ZONE}?)?$`;
/** Already as `date` would give it, but for a midnight. */
const CANONICAL = `^${REAL_DAY}(T${HOUR}:[0-5]\\d:[0-5]\\d(\\.\\d*[1-9])?)?$`;

const SECONDS_IN_TEN_MILLENNIA = 3.2e11;

function dayNumber(dialect: Dialect, day: string): string {
  return dialect.dayNumber(cast(day, "DATE"));
}

/** By the date as written: a time and an offset after it play no part. */
export function daysBetween(dialect: Dialect, from: Term, to: Term): Term {
  const pattern = `^${REAL_DAY}([T ]\\d\\d:\\d\\d[\\d:.]* ?(Z|[+-]\\d\\d:?\\d\\d)?)?$`;
  const dayOf = ({ text, instant }: Term): string | undefined =>
    instant
      ? cast(`floor(${cast(instant.seconds, dialect.floatType)} / ${SECONDS_A_DAY})`, "BIGINT")
      : given([text], (sql) => dayNumber(dialect, when(matching(dialect, sql, pattern), `left(${sql}, 10)`)));
  return computed({ integer: given([dayOf(to), dayOf(from)], (a, b) => `(${a} - ${b})`), integerBound: 2 ** 22 });
}

/** Digits as a number, and no digits as 0. */
export function digitsValue(digits: string): string {
  return cast(`'0' || COALESCE(${digits}, '')`, "INTEGER");
}

/** `day` is a real `YYYY-MM-DD`, and `zone` a text that ends in any offset. */
export function secondsAt(dialect: Dialect, day: string, [hour, minute, second]: string[], zone?: string): string {
  const local = `${
    cast(dayNumber(dialect, day), "BIGINT")
  } * ${SECONDS_A_DAY} + ${hour} * 3600 + ${minute} * 60 + ${second}`;
  if (zone === undefined) return `(${local})`;
  const [hours, minutes] = ["[+-](?<it>\\d\\d)", "[+-]\\d\\d:?(?<it>\\d\\d)"].map((pattern) =>
    digitsValue(captured(dialect, zone, pattern))
  );
  return `(${local} - CASE WHEN position('-' IN ${zone}) > 0 THEN -60 ELSE 60 END * (${hours} * 60 + ${minutes}))`;
}

/** NULL past the year 9999. */
export function withinRange(seconds: string): string {
  return `NULLIF(LEAST(${seconds}, ${LAST_SECOND + 1}), ${LAST_SECOND + 1})`;
}

export function isoInstant(dialect: Dialect, term: Term): Instant | undefined {
  if (term.instant || term.text === undefined) return term.instant;
  const text = trimmed(dialect, term.text);
  const clock = [
    `substr(${text}, 12, 2)`,
    `substr(${text}, 15, 2)`,
    captured(dialect, text, "^[^:]*:\\d\\d:(?<it>\\d\\d)"),
  ];
  const seconds = secondsAt(dialect, `left(${text}, 10)`, clock.map(digitsValue), `substr(${text}, 17)`);
  return {
    seconds: withinRange(when(matching(dialect, text, ISO), seconds)),
    fraction: captured(dialect, text, "[.,](?<it>\\d+)"),
  };
}

/** As `date` gives it. */
export function instantText(dialect: Dialect, { seconds, fraction }: Instant): string {
  const whole = dialect.instantText(seconds);
  return canonicalInstant(dialect, fraction ? `(${whole} || '.' || COALESCE(${fraction}, ''))` : whole);
}

/** The parts of `date(x)`. Most dates are written as it would write them, and need no arithmetic. */
export function isoDate(dialect: Dialect, term: Term): Pick<Term, "text" | "instant"> {
  const { text } = term;
  const instant = isoInstant(dialect, term);
  if (text === undefined || !instant) return {};
  if (term.instant) return { text: when(`${instant.seconds} IS NOT NULL`, text), instant };
  const isCanonical = matching(dialect, text, CANONICAL);
  const plain = dialect.replaceAll(text, "T00:00:00$", "");
  return { text: `CASE WHEN ${isCanonical} THEN ${plain} ELSE ${instantText(dialect, instant)} END`, instant };
}

/** An integer unless a date has a part of a second. */
export function secondsBetween(dialect: Dialect, from: Term, to: Term): Term {
  const [start, end] = [isoInstant(dialect, from), isoInstant(dialect, to)];
  if (!start || !end) return computed({});
  const whole = `(${end.seconds} - ${start.seconds})`;
  const integerBound = SECONDS_IN_TEN_MILLENNIA;
  if (!start.fraction && !end.fraction) return computed({ integer: whole, integerBound });
  const [early, late] = [start, end].map(({ fraction }) =>
    fraction ? cast(`'0.' || COALESCE(${fraction}, '') || '0'`, dialect.floatType) : floatLiteral(dialect, 0)
  );
  return computed({
    integer: when(`${early} + ${late} = 0`, whole),
    float: when(`${early} + ${late} > 0`, `(${cast(whole, dialect.floatType)} + (${late} - ${early}))`),
    integerBound,
    floatBound: integerBound,
  });
}
