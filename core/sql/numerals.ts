/** `number(x)`: the grammar of `numberIn` as one pattern, since SQL has no steps in which to take a text apart. */
import { CURRENCY, type DecimalMark } from "../numerals.ts";
import type { Dialect } from "./dialect.ts";
import { finitePart } from "./numbers.ts";
import { captured, matching, trimmed } from "./pattern.ts";
import { cast, firstOf, type Parts, type Term, when } from "./term.ts";

const SIGN = "[-+−]";
const PLAIN_INTEGER = "^-?\\d+$";

function grouped(...separators: string[]): string {
  return `[1-9]\\d{0,2}(${separators.map((separator) => `(${separator}\\d{3})+`).join("|")})`;
}

/** With no mark it is the point, and commas group digits only before one. */
function digitsPattern(mark: DecimalMark | undefined): string {
  if (mark === ",") return `(\\d+|${grouped("\\.", "['’]", "\\s")})(,\\d*)?|,\\d+`;
  const withCommas = `(${grouped(",")}|[1-9]\\d?(,\\d\\d)+,\\d{3})`;
  return `(\\d+|${grouped("['’]", "\\s")})(\\.\\d*)?|\\.\\d+|${withCommas}(\\.\\d*)${mark ? "?" : ""}`;
}

/** The parts are NULL where the value is no number. */
export function numberParts(dialect: Dialect, term: Term, mark: DecimalMark | undefined): Parts {
  const own = { integer: term.integer, float: finitePart(dialect, term) };
  if (term.text === undefined) return own;
  const text = trimmed(dialect, term.text);
  const point = mark ?? ".";
  const bare = `(${digitsPattern(mark)})([eE][+-]?\\d+)?`;
  const unsigned = `((${CURRENCY}\\s?)?${bare}|${bare}\\s?${CURRENCY})`;
  const whole = `^((${SIGN}\\s?)?${unsigned}|${CURRENCY}\\s?${SIGN}${bare}|\\(\\s*${unsigned}\\s*\\))$`;
  const isNumber = matching(dialect, text, whole);
  const isFloat = matching(dialect, text, `[${point}]|\\d[eE][+-]?\\d`);
  const digits = captured(dialect, text, "(?<it>[\\d.,]([\\d.,'’\\s]*[\\d.,])?([eE][+-]?\\d+)?)");
  const sign = `CASE WHEN ${matching(dialect, text, "^\\(|^\\D*[-−]")} THEN '-' ELSE '' END`;
  const token = `${sign} || replace(${dialect.replaceAll(digits, `[^-+0-9eE${point}]`, "")}, ',', '.')`;
  const integer = `CASE WHEN ${
    matching(dialect, text, PLAIN_INTEGER)
  } THEN ${text} WHEN NOT ${isFloat} AND ${isNumber} THEN ${token} END`;
  return {
    integer: firstOf(own.integer, cast(integer, dialect.wideType)),
    float: firstOf(own.float, when(`${isFloat} AND ${isNumber}`, dialect.finite(cast(token, dialect.floatType)))),
  };
}
