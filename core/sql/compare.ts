/** Comparisons: families never mix, a float is never equal to anything, and an integer meets a float exactly. */
import type { Comparator } from "../vocabulary.ts";
import type { Dialect } from "./dialect.ts";
import { exactly, finitePart, integerBound } from "./numbers.ts";
import { cast, computed, firstOf, given, type Term } from "./term.ts";

const OPERATORS = { "==": "=", "!=": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">=" } as const;
const MIRRORED = { "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" } as const;

/** Below this, every integer is a float too. */
const EXACT_IN_FLOAT = 2 ** 53;

export function isEquality(comparator: Comparator): boolean {
  return comparator === "==" || comparator === "!=";
}

export function comparison(dialect: Dialect, comparator: Comparator, a: Term, b: Term): Term {
  const plain = (x: string, y: string): string => `(${x} ${OPERATORS[comparator]} ${y})`;
  const withFloats = isEquality(comparator) ? [] : [
    given([finitePart(dialect, a), finitePart(dialect, b)], plain),
    integerToFloat(dialect, comparator, a, b),
    integerToFloat(dialect, MIRRORED[comparator], b, a),
  ];
  return computed({
    boolean: firstOf(
      given([a.integer, b.integer], plain),
      ...withFloats,
      given([a.text, b.text], (x, y) => plain(isEquality(comparator) ? x : dialect.byCodePoint(x), y)),
      given([a.boolean, b.boolean], plain),
    ),
  });
}

/** The integer of `a` against the float of `b`. Rounding the integer can make a false tie, and nothing worse. */
export function integerToFloat(dialect: Dialect, comparator: Comparator, a: Term, b: Term): string | undefined {
  const operator = OPERATORS[comparator];
  return given([a.integer, finitePart(dialect, b)], (integer, float) => {
    const rounded = cast(integer, dialect.floatType);
    const plain = `(${rounded} ${operator} ${float})`;
    if (Math.min(integerBound(a), b.floatBound ?? Infinity) < EXACT_IN_FLOAT) return plain;
    return `CASE WHEN ${rounded} = ${b.float} THEN ${integer} ${operator} ${
      exactly(dialect, b.float!)
    } ELSE ${plain} END`;
  });
}
