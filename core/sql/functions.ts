/** The built-in functions that have SQL. One that is not listed here is refused by name. */
import { Fault } from "../diagnostic.ts";
import { compilePattern } from "../scalars/pattern.ts";
import type { Json } from "../value.ts";
import { instantByPattern } from "./date_pattern.ts";
import { daysBetween, instantText, isoDate, secondsBetween } from "./dates.ts";
import type { Dialect } from "./dialect.ts";
import { literal } from "./literal.ts";
import { testOf } from "./logic.ts";
import { arithmetic, type Operation, quotient } from "./numbers.ts";
import { numberParts } from "./numerals.ts";
import { matching } from "./pattern.ts";
import { all, any, cast, computed, FAILURE, firstOf, given, hasValue, not, stored, type Term } from "./term.ts";

/** `constant` gives the value of an argument that must be the same in every row. */
export type SqlFunction = (
  dialect: Dialect,
  args: readonly Term[],
  constant: (position: number) => Json | undefined,
) => Term;

function operation(name: Operation): SqlFunction {
  return (dialect, [a, b]) => arithmetic(dialect, name, a, b);
}

function textTest(test: (text: string, part: string) => string): SqlFunction {
  return (_, [text, part]) => computed({ boolean: given([text.text, part.text], test) });
}

/** `contains` takes any value as Python prints it. No engine prints a float or a list so, and a row with one is refused. */
function printed(dialect: Dialect, term: Term): string | undefined {
  return firstOf(
    term.text,
    given([term.integer], (sql) => cast(sql, dialect.textType)),
    given([term.boolean], (sql) => `CASE ${sql} WHEN TRUE THEN 'True' WHEN FALSE THEN 'False' END`),
  );
}

function matches(dialect: Dialect, text: Term, pattern: Json | undefined): Term {
  if (typeof pattern !== "string") return FAILURE;
  try {
    compilePattern(pattern);
  } catch (error) {
    if (error instanceof Fault) return FAILURE;
    throw error;
  }
  return computed({ boolean: given([text.text], (sql) => matching(dialect, sql, pattern)) });
}

/** The parts of a converted value, which are NULL where there is none. `form` is the optional second argument. */
type Conversion = (dialect: Dialect, value: Term, form: Json | undefined) => Omit<Term, "fails">;

export const toDate: Conversion = (dialect, value, pattern) => {
  if (pattern === undefined) return isoDate(dialect, value);
  const instant = instantByPattern(dialect, value, pattern as string);
  return instant ? { text: instantText(dialect, instant), instant } : {};
};

const toNumber: Conversion = (dialect, value, mark) => ({
  ...numberParts(dialect, value, mark as "." | "," | undefined),
  integerBound: value.text ? undefined : value.integerBound,
  floatBound: Number.MAX_VALUE,
});

function isConverted(parts: Omit<Term, "fails">): string {
  return hasValue(parts.instant ? { integer: parts.instant.seconds } : parts);
}

/** An absent value stays absent. */
function converting(convert: Conversion): SqlFunction {
  return (dialect, [value, form], constant) => {
    const parts = convert(dialect, value, form && constant(1));
    return { ...parts, fails: any([value.fails, all([hasValue(value), not(isConverted(parts))])]) };
  };
}

function testing(convert: Conversion): SqlFunction {
  return (dialect, [value, form], constant) => testOf(value, isConverted(convert(dialect, value, form && constant(1))));
}

export const FUNCTIONS: Readonly<Record<string, SqlFunction>> = {
  mas: operation("mas"),
  menos: operation("menos"),
  por: operation("por"),
  cerca: operation("cerca"),
  dividir: (dialect, [a, b]) => quotient(dialect, a, b),
  absoluto: (dialect, [number]) =>
    arithmetic(dialect, "cerca", { ...number, boolean: undefined }, literal(dialect, 0n)),
  contiene: (dialect, [text, part]) =>
    computed({
      boolean: given([printed(dialect, text), printed(dialect, part)], (a, b) => `(position((${b}) IN (${a})) > 0)`),
    }),
  empieza_con: textTest((text, start) => `(left(${text}, ${size(start)}) = ${start})`),
  termina_con: textTest((text, end) => `(right(${text}, ${size(end)}) = ${end})`),
  largo: ({ json }, [value]) =>
    computed({
      integer: firstOf(given([value.text], size), json && given([value.nested], json.size)),
      integerBound: 2 ** 32,
    }),
  minusculas: (dialect, [text]) => computed({ text: given([text.text], dialect.lower) }),
  coincide: (dialect, [text], constant) => matches(dialect, text, constant(1)),
  dias_entre: (dialect, [from, to]) => daysBetween(dialect, from, to),
  segundos_entre: (dialect, [from, to]) => secondsBetween(dialect, from, to),
  horas_entre: (dialect, [from, to]) => quotient(dialect, secondsBetween(dialect, from, to), literal(dialect, 3600n)),
  hoy: (dialect) => stored({ text: dialect.today }),
  fecha: converting(toDate),
  es_fecha: testing(toDate),
  numero: converting(toNumber),
  es_numero: testing(toNumber),
};

function size(text: string): string {
  return `length(${text})`;
}
