/** Operators that combine tests, and those that choose which of their operands counts in each row. */
import {
  all,
  any,
  type Bounds,
  cast,
  computed,
  FAILURE,
  firstOf,
  given,
  hasNoValue,
  KINDS,
  not,
  type Parts,
  type Term,
  when,
} from "./term.ts";

/** By counting, since SQL's own `FALSE AND NULL` is false and would hide the failure. */
export function strictLogic(operator: "y" | "o", operands: readonly Term[]): Term {
  if (operands.length === 1) return computed({ boolean: operands[0].boolean });
  const needed = operator === "y" ? operands.length : 1;
  return computed({
    boolean: given(
      operands.map((operand) => operand.boolean),
      (...all) => `(${all.map((sql) => cast(sql, "INTEGER")).join(" + ")} >= ${needed})`,
    ),
  });
}

/** Each stage counts only in the rows that those before it leave undecided. */
export function stagedLogic(operator: "y" | "o", [first, ...later]: ReadonlyArray<readonly Term[]>): Term {
  const stage = strictLogic(operator, first);
  if (later.length === 0 || stage.boolean === undefined) return stage;
  const [deciding, undecided] = operator === "y" ? ["FALSE", "TRUE"] : ["TRUE", "FALSE"];
  const rest = stagedLogic(operator, later).boolean ?? "NULL";
  return computed({
    boolean: `CASE ${stage.boolean} WHEN ${deciding} THEN ${deciding} WHEN ${undecided} THEN ${rest} END`,
  });
}

export function choice({ boolean }: Term, chosen: Term, other: Term): Term {
  if (boolean === undefined) return FAILURE;
  const either = (a = "NULL", b = "NULL"): string => `CASE ${boolean} WHEN TRUE THEN ${a} WHEN FALSE THEN ${b} END`;
  return {
    ...eachKind(chosen, other, either),
    ...widest(chosen, other),
    fails: `COALESCE(${either(chosen.fails, other.fails)}, TRUE)`,
  };
}

export function orElse(value: Term, fallback: Term): Term {
  const isAbsent = all([not(value.fails), hasNoValue(value)]);
  return {
    ...eachKind(value, fallback, (own, other) => firstOf(own, given([other], (sql) => when(isAbsent, sql)))!),
    ...widest(value, fallback),
    fails: any([value.fails, all([hasNoValue(value), fallback.fails])]),
  };
}

/** A test that gives an answer whatever `operand` holds, unless computing that fails. */
export function testOf(operand: Term, test: string): Term {
  return { boolean: when(not(operand.fails), test), fails: operand.fails };
}

function eachKind(a: Parts, b: Parts, combine: (a?: string, b?: string) => string): Parts {
  return Object.fromEntries(
    KINDS.filter((kind) => a[kind] ?? b[kind]).map((kind) => [kind, combine(a[kind], b[kind])]),
  );
}

function widest(...terms: Term[]): Bounds {
  const floatBound = Math.max(...terms.map((term) => term.float ? term.floatBound ?? Infinity : 0));
  return {
    integerBound: Math.max(...terms.map((term) => term.integer ? term.integerBound ?? Infinity : 0)),
    floatBound: floatBound < Infinity ? floatBound : undefined,
  };
}
