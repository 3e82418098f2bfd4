/** Dates are text. Each is checked by a pattern before it is cast, since a bad cast would end the whole query. */
import type { Dialect } from "./dialect.ts";
import { enginePattern } from "./pattern.ts";
import { cast, computed, given, type Term, when } from "./term.ts";

const MONTH_AND_DAY = "(0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31";
const MULTIPLE_OF_FOUR = "(0[48]|[2468][048]|[13579][26])";
const REAL_DAY = `(\\d{4}-(${MONTH_AND_DAY})|(\\d\\d${MULTIPLE_OF_FOUR}|${MULTIPLE_OF_FOUR}00)-02-29)`;

function dayOf(dialect: Dialect, term: Term): string | undefined {
  const pattern = enginePattern(dialect, `^${REAL_DAY}([T ]\\d\\d:\\d\\d[\\d:.]* ?(Z|[+-]\\d\\d:?\\d\\d)?)?$`);
  return given(
    [term.text],
    (text) => dialect.dayNumber(cast(when(dialect.matches(text, pattern), `left(${text}, 10)`), "DATE")),
  );
}

export function daysBetween(dialect: Dialect, from: Term, to: Term): Term {
  const integer = given([dayOf(dialect, to), dayOf(dialect, from)], (a, b) => `(${a} - ${b})`);
  return computed({ integer, integerBound: 2 ** 22 });
}
