/** The built-in functions that have SQL. One that is not listed here is refused by name. */
import { Fault } from "../diagnostic.ts";
import { compilePattern } from "../scalars/pattern.ts";
import type { Json } from "../value.ts";
import { daysBetween } from "./dates.ts";
import type { Dialect } from "./dialect.ts";
import { literal } from "./literal.ts";
import { arithmetic, type Operation, quotient } from "./numbers.ts";
import { enginePattern } from "./pattern.ts";
import { cast, computed, FAILURE, firstOf, given, type Term } from "./term.ts";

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
  return computed({ boolean: given([text.text], (sql) => dialect.matches(sql, enginePattern(dialect, pattern))) });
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
  largo: (_, [value]) => computed({ integer: given([value.text], size), integerBound: 2 ** 32 }),
  minusculas: (dialect, [text]) => computed({ text: given([text.text], dialect.lower) }),
  coincide: (dialect, [text], constant) => matches(dialect, text, constant(1)),
  dias_entre: (dialect, [from, to]) => daysBetween(dialect, from, to),
};

function size(text: string): string {
  return `length(${text})`;
}
