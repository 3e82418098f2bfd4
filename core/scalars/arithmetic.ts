import { Fault } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { overLimit } from "../limits.ts";
import { octets, temporaryDoubles } from "../store/arrays.ts";
import { BIG, BOOL, FLOAT, INT, only, tagAt, tagged, uniform, type Vector } from "../store/vector.ts";
import type { Json } from "../value.ts";
import { type Outline, rowByRow, type Run, type ScalarFunction } from "./function.ts";
import { ABOUT, messages } from "./messages.ts";

type Operation = "mas" | "menos" | "por" | "cerca";
export type Numeric = bigint | number | boolean;

const PLAIN = INT | FLOAT | BOOL;

export function arithmetic(name: Operation): ScalarFunction {
  return {
    name,
    about: ABOUT[name],
    fewestArguments: 2,
    mostArguments: 2,
    call: (args, length, run) =>
      onDoubles(name, args[0], args[1], length) ?? rowByRow(args, length, run, ([a, b]) => onValues(name, a, b, run)),
    outline: ([a, b]) => outlineOf(name, a, b),
  };
}

export function isNumeric(value: Json): value is Numeric {
  return typeof value === "bigint" || typeof value === "number" || typeof value === "boolean";
}

/** Exact on integers and booleans; with a float on either side, a float. */
export function onNumbers(name: Operation, a: Numeric, b: Numeric): bigint | number {
  if (typeof a === "number" || typeof b === "number") return onFloats(name, asFloat(a), asFloat(b));
  const x = BigInt(a), y = BigInt(b);
  return name === "mas" ? x + y : name === "por" ? x * y : name === "menos" || x > y ? x - y : y - x;
}

function onFloats(name: Operation, x: number, y: number): number {
  return name === "mas" ? x + y : name === "por" ? x * y : name === "menos" ? x - y : Math.abs(x - y);
}

function asFloat(value: Numeric): number {
  const float = Number(value);
  if (typeof value === "bigint" && !Number.isFinite(float)) throw new Fault(messages.tooLargeForFloat());
  return float;
}

/** Gives up, for the exact path to take over, once an integer outgrows a double or a float overflows. */
function onDoubles(name: Operation, a: Vector, b: Vector, length: number): Vector | undefined {
  if (!only(a.mask | b.mask, PLAIN)) return undefined;
  const data = temporaryDoubles(length);
  const isSafe = LOOPS[name](a.data, a.step, b.data, b.step, data) <= Number.MAX_SAFE_INTEGER;
  const isFloat = a.mask === FLOAT || b.mask === FLOAT;
  if (isFloat) return isSafe || data.every(Number.isFinite) ? uniform(FLOAT, data) : undefined;
  if (((a.mask | b.mask) & FLOAT) === 0) {
    if (name === "por") { for (let i = 0; i < length; i++) data[i] += 0; } // Integers have no -0.
    return isSafe ? uniform(INT, data) : undefined;
  }
  const tags = octets(length);
  for (let i = 0; i < length; i++) {
    const floats = ((tagAt(a, i) | tagAt(b, i)) & FLOAT) !== 0;
    if (Math.abs(data[i]) > (floats ? Number.MAX_VALUE : Number.MAX_SAFE_INTEGER)) return undefined;
    if (!floats) data[i] += 0;
    tags[i] = floats ? FLOAT : INT;
  }
  return tagged(tags, data);
}

/** Fills `results`, and returns the largest in size. */
type Loop = (x: Float64Array, stepX: number, y: Float64Array, stepY: number, results: Float64Array) => number;

/** One loop that chose its operation for each row would take several times as long. */
const LOOPS: Readonly<Record<Operation, Loop>> = {
  mas: (x, stepX, y, stepY, results) => addMultiple(x, stepX, y, stepY, 1, results),
  menos: (x, stepX, y, stepY, results) => addMultiple(x, stepX, y, stepY, -1, results),
  cerca(x, stepX, y, stepY, results) {
    const largest = addMultiple(x, stepX, y, stepY, -1, results);
    for (let i = 0; i < results.length; i++) results[i] = Math.abs(results[i]);
    return largest;
  },
  por(x, stepX, y, stepY, results) {
    let largest = 0;
    for (let i = 0; i < results.length; i++) {
      const size = Math.abs(results[i] = x[i * stepX] * y[i * stepY]);
      if (size > largest) largest = size;
    }
    return largest;
  },
};

function addMultiple(
  x: Float64Array,
  stepX: number,
  y: Float64Array,
  stepY: number,
  sign: number,
  results: Float64Array,
): number {
  let largest = 0;
  for (let i = 0; i < results.length; i++) {
    const size = Math.abs(results[i] = x[i * stepX] + sign * y[i * stepY]);
    if (size > largest) largest = size;
  }
  return largest;
}

function onValues(name: Operation, a: Json, b: Json, run: Run): Json {
  if (isNumeric(a) && isNumeric(b)) return withinDigits(onNumbers(name, a, b), run);
  if (name === "mas" && isSequence(a) && isSequence(b) && typeof a === typeof b) {
    spend(a.length + b.length, run);
    return typeof a === "string" ? a + b : a.concat(b);
  }
  const [sequence, times] = isSequence(a) ? [a, b] : [b, a];
  if (name === "por" && isSequence(sequence) && (typeof times === "bigint" || typeof times === "boolean")) {
    const count = sequence.length === 0 ? 0 : Math.max(0, Number(times));
    if (typeof sequence === "string") return sequence.repeat(spend(sequence.length * count, run) && count);
    // An item takes the room of several characters.
    const length = spend(sequence.length * count * 16, run) / 16;
    return Array.from({ length }, (_, i) => sequence[i % sequence.length]);
  }
  throw new Fault(messages.badOperands(name, brief(a), brief(b)));
}

function isSequence(value: Json): value is string | Json[] {
  return typeof value === "string" || Array.isArray(value);
}

/** The longest string that V8 holds, whatever the limit says. */
const LONGEST_TEXT = 2 ** 29 - 24;

function spend(characters: number, run: Run): number {
  run.textBuilt += characters;
  if (run.textBuilt <= run.limits.texto_construido && characters <= LONGEST_TEXT) return characters;
  throw new Fault(
    overLimit("texto_construido", run.limits, "el texto que arma la medida", "the text that the measure builds"),
  );
}

function withinDigits(value: bigint | number, run: Run): bigint | number {
  const isSmall = typeof value === "number" || (run.limits.digitos > 308 && Number.isFinite(Number(value)));
  if (isSmall || String(value < 0 ? -value : value).length <= run.limits.digitos) return value;
  throw new Fault(overLimit("digitos", run.limits, "un entero calculado", "a computed integer"));
}

function outlineOf(name: Operation, a: Outline, b: Outline): Outline | undefined {
  const bound = name === "por" ? a.bound * b.bound : a.bound + b.bound;
  if (!only(a.mask | b.mask, PLAIN | BIG) || !(bound < 1e300 && a.bound < 1e300 && b.bound < 1e300)) return undefined;
  const integers = a.mask === FLOAT || b.mask === FLOAT ? 0 : INT | BIG;
  return { mask: integers | ((a.mask | b.mask) & FLOAT), bound, ...floorOf(name, a.lowest ?? -1, b.lowest ?? -1) };
}

/** Only sums and products of numbers that are never negative have a floor that is this easy to know. */
function floorOf(name: Operation, a: number, b: number): Pick<Outline, "lowest" | "least"> {
  if (name === "cerca") return { lowest: 0 };
  if (name === "menos" || a < 0 || b < 0) return {};
  const lowest = onFloats(name, a, b);
  return { lowest, least: lowest };
}

export function outlineOfQuotient([dividend, divisor]: readonly Outline[]): Outline | undefined {
  const bound = dividend.bound / (divisor.least ?? 0);
  const isSafe = only(dividend.mask | divisor.mask, INT | FLOAT | BIG) &&
    [bound, dividend.bound, divisor.bound].every((size) => size < 1e300);
  return isSafe ? { mask: FLOAT, bound } : undefined;
}

export function outlineOfAbsolute([value]: readonly Outline[]): Outline | undefined {
  return only(value.mask, INT | FLOAT | BIG) ? outlineOf("cerca", value, { mask: INT, bound: 0 }) : undefined;
}
