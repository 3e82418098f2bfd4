/** The scalars that real rules keep needing. A project's function of the same name wins over any of them. */
import { dayNumber } from "../dates.ts";
import { Fault } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { BOOL, INT } from "../store/vector.ts";
import { isNumber, type Json, type JsonObject } from "../value.ts";
import { DIMENSIONLESS, NO_UNIT } from "../vocabulary.ts";
import { onNumbers, outlineOfAbsolute, outlineOfQuotient } from "./arithmetic.ts";
import { rowByRow, type ScalarFunction } from "./function.ts";
import { ABOUT, messages } from "./messages.ts";
import { compilePattern } from "./pattern.ts";

type Extras = Pick<ScalarFunction, "examples" | "deriveUnit" | "outline" | "outlineOfAccepted">;

/** `prepare` is called once a batch, and gives what computes a row. Its arity is the function's. */
function scalar<T extends Json>(
  name: keyof typeof ABOUT,
  accepts: (value: Json) => value is T,
  prepare: () => (...args: T[]) => Json,
  extras: Extras,
): ScalarFunction {
  const arity = prepare().length;
  return {
    name,
    about: ABOUT[name],
    fewestArguments: arity,
    mostArguments: arity,
    outline: () => undefined,
    ...extras,
    call(args, length, run) {
      const compute = prepare();
      return rowByRow(args, length, run, (values) => {
        if (values.every(accepts)) return compute(...values);
        throw new Fault(messages.badArguments(name, values.map(brief).join(", "), ABOUT[name]));
      });
    },
  };
}

const isText = (value: Json): value is string => typeof value === "string";
const hasLength = (value: Json): value is string | Json[] | JsonObject =>
  isText(value) || (typeof value === "object" && value !== null);
const ON_TEXT: Extras = { examples: ["a", "A", "ba"], deriveUnit: () => NO_UNIT };
const TEST_OF_TEXT: Extras = { ...ON_TEXT, outlineOfAccepted: { mask: BOOL, bound: 1 } };
const DAYS_IN_TEN_MILLENNIA = 3_652_425;

function divide(a: bigint | number, b: bigint | number): number {
  if (Number(b) === 0) throw new Fault(messages.divisionByZero());
  return (onNumbers("por", a, 1.0) as number) / (onNumbers("por", b, 1.0) as number);
}

/** The date as written: a time and an offset after it are allowed, and play no part. */
function dayOf(text: string): number {
  const day = /^.{10}([T ]\d\d:\d\d[\d:.]* ?(Z|[+-]\d\d:?\d\d)?)?$/.test(text)
    ? dayNumber(text.slice(0, 10))
    : undefined;
  if (day === undefined) throw new Fault(messages.notADate(brief(text)));
  return day;
}

function matcher(): (text: string, pattern: string) => boolean {
  const compiled = new Map<string, (text: string) => boolean>();
  return (text, pattern) =>
    (compiled.get(pattern) ?? compiled.set(pattern, compilePattern(pattern)).get(pattern)!)(text);
}

export const EVERYDAY_SCALARS: readonly ScalarFunction[] = [
  scalar("dividir", isNumber, () => divide, {
    outline: outlineOfQuotient,
    deriveUnit: ([a, b]) =>
      a === undefined || b === undefined
        ? undefined
        : a === b
        ? DIMENSIONLESS
        : b === null || b === DIMENSIONLESS
        ? a ?? b
        : `${a ?? 1}/${b}`,
  }),
  scalar("absoluto", isNumber, () => (value) => onNumbers("cerca", value, 0n), {
    deriveUnit: ([unit]) => unit,
    outline: outlineOfAbsolute,
  }),
  scalar("largo", hasLength, () => (value) => BigInt([...value].length), {
    ...ON_TEXT,
    deriveUnit: () => DIMENSIONLESS,
  }),
  scalar("minusculas", isText, () => (text) => text.toLowerCase(), ON_TEXT),
  scalar("empieza_con", isText, () => (text, prefix) => text.startsWith(prefix), TEST_OF_TEXT),
  scalar("termina_con", isText, () => (text, suffix) => text.endsWith(suffix), TEST_OF_TEXT),
  scalar("coincide", isText, matcher, TEST_OF_TEXT),
  scalar("dias_entre", isText, () => (from, to) => BigInt(dayOf(to) - dayOf(from)), {
    examples: ["2026-01-01", "2026-01-02", "2027-01-01"],
    deriveUnit: () => "dias",
    outlineOfAccepted: { mask: INT, bound: DAYS_IN_TEN_MILLENNIA },
  }),
];
