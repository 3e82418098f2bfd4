/** Arithmetic as our engine does it: integers are exact, and with a float on either side the result is a float. */
import { floatText } from "../value.ts";
import type { Dialect } from "./dialect.ts";
import { cast, computed, firstOf, given, type Term, when } from "./term.ts";

export type Operation = "mas" | "menos" | "por" | "cerca";

const SIGNS = { mas: "+", menos: "-", por: "*", cerca: "-" } as const;

/** With room to spare, since bounds are themselves rounded. */
const FITS_BIGINT = 2 ** 62;

export function floatLiteral(dialect: Dialect, value: number): string {
  return cast(`'${Number.isFinite(value) ? floatText(value) : value}'`, dialect.floatType);
}

export function integerBound(term: Term): number {
  return term.integer === undefined ? 1 : Math.max(1, term.integerBound ?? Infinity);
}

/** Its integer, with a boolean as 1 or 0. */
export function wholePart(term: Term): string | undefined {
  return firstOf(term.integer, given([term.boolean], (boolean) => cast(boolean, "INTEGER")));
}

export function toFloat(dialect: Dialect, integer: string | undefined): string | undefined {
  return given([integer], (sql) => cast(sql, dialect.floatType));
}

/** Its number as a float, whatever its kind. */
export function anyNumber(dialect: Dialect, term: Term): string | undefined {
  return firstOf(term.float, toFloat(dialect, term.integer));
}

export function finitePart(dialect: Dialect, term: Term): string | undefined {
  return term.floatBound === undefined ? given([term.float], dialect.finite) : term.float;
}

/** A whole float as an integer, in two halves: a cast straight to a decimal type keeps only some of its digits. */
export function exactly(dialect: Dialect, float: string): string {
  const unit = floatLiteral(dialect, 2 ** 62);
  const high = cast(`${float} / ${unit}`, "BIGINT");
  const low = cast(`${float} - ${cast(high, dialect.floatType)} * ${unit}`, "BIGINT");
  return `(${cast(high, dialect.wideType)} * ${2n ** 62n} + ${low})`;
}

export function arithmetic(dialect: Dialect, operation: Operation, a: Term, b: Term): Term {
  const apply = (x: string, y: string): string =>
    `${operation === "cerca" ? "abs" : ""}(${x} ${SIGNS[operation]} ${y})`;
  const bound = operation === "por" ? integerBound(a) * integerBound(b) : integerBound(a) + integerBound(b);
  const type = bound < FITS_BIGINT ? "BIGINT" : dialect.wideType;
  const [wholeA, wholeB] = [wholePart(a), wholePart(b)];
  return computed({
    integer: given([wholeA, wholeB], (x, y) => apply(cast(x, type), y)),
    integerBound: bound,
    float: firstOf(
      given([a.float, firstOf(b.float, toFloat(dialect, wholeB))], apply),
      given([toFloat(dialect, wholeA), b.float], apply),
    ),
    text: operation === "mas"
      ? given([a.text, b.text], (x, y) => `(${x} || ${y})`)
      : operation === "por"
      ? firstOf(given([a.text, wholeB], repeated), given([b.text, wholeA], repeated))
      : undefined,
  });
}

function repeated(text: string, times: string): string {
  return `repeat(${text}, ${cast(when(`${times} IS NOT NULL`, `GREATEST(${times}, 0)`), "INTEGER")})`;
}

export function quotient(dialect: Dialect, a: Term, b: Term): Term {
  // Adding zero makes -0.0 into 0.0, which Spark's NULLIF would tell apart.
  return computed({
    float: given([anyNumber(dialect, a), anyNumber(dialect, b)], (x, y) => `(${x} / NULLIF(${y} + 0, 0))`),
  });
}
