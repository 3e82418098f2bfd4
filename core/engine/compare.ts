import { Fault } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { rowByRow, type Run } from "../scalars/function.ts";
import { temporaryDoubles } from "../store/arrays.ts";
import { messages as storeMessages } from "../store/messages.ts";
import { BIG, BOOL, FLOAT, INT, only, TEXT, uniform, type Vector } from "../store/vector.ts";
import { compareText, isNumber, type Json, type Scalar } from "../value.ts";
import type { Comparator } from "../vocabulary.ts";
import { messages } from "./messages.ts";

/** The outcome of each comparator when the left side is below, equal to and above the right. */
const OUTCOMES: Readonly<Record<Comparator, readonly [number, number, number]>> = {
  "==": [0, 1, 0],
  "!=": [1, 0, 1],
  "<": [1, 0, 0],
  "<=": [1, 1, 0],
  ">": [0, 0, 1],
  ">=": [0, 1, 1],
};

function isEquality(comparator: Comparator): boolean {
  return comparator === "==" || comparator === "!=";
}

/** Whether any two values of the kinds in `mask` can be compared without a fault. */
export function alwaysComparable(comparator: Comparator, mask: number): boolean {
  return mask === TEXT || mask === BOOL || only(mask, isEquality(comparator) ? INT | BIG : INT | BIG | FLOAT);
}

/** `value`, if comparisons and aggregates take it. */
export function usable(operator: string, value: Json): Scalar {
  if (value === null) throw new Fault(messages.absentOperand(operator));
  if (typeof value === "object") {
    throw new Fault(messages.nested(operator, brief(value), storeMessages.reshapingFlags()));
  }
  if (typeof value === "number" && !Number.isFinite(value)) throw new Fault(messages.nonFinite(operator, brief(value)));
  return value;
}

/** Negative, zero or positive, for two values of one family. */
export function order(operator: string, a: Scalar, b: Scalar): number {
  if (typeof a !== typeof b && !(isNumber(a) && isNumber(b))) {
    throw new Fault(messages.mixedFamilies(operator, brief(a), brief(b)));
  }
  if (typeof a === "string") return compareText(a, b as string);
  return a < b ? -1 : a > b ? 1 : 0;
}

export function holdsFor(comparator: Comparator, ordering: number): boolean {
  return OUTCOMES[comparator][Math.sign(ordering) + 1] === 1;
}

export function compareValues(comparator: Comparator, a: Json, b: Json): boolean {
  const ordering = order(comparator, usable(comparator, a), usable(comparator, b));
  if (isEquality(comparator) && (typeof a === "number" || typeof b === "number")) {
    throw new Fault(messages.floatEquality(comparator, brief(a), brief(b)));
  }
  return holdsFor(comparator, ordering);
}

export function compareVectors(comparator: Comparator, a: Vector, b: Vector, length: number, run: Run): Vector {
  const mask = a.mask | b.mask;
  if (mask & BIG || !alwaysComparable(comparator, mask)) {
    return rowByRow([a, b], length, run, ([x, y]) => compareValues(comparator, x, y));
  }
  const data = temporaryDoubles(length);
  const [below, equal, above] = OUTCOMES[comparator];
  if (mask === TEXT && !isEquality(comparator)) {
    for (let i = 0; i < length; i++) {
      const sign = run.pool.compare(a.data[i * a.step], b.data[i * b.step]);
      data[i] = sign < 0 ? below : sign > 0 ? above : equal;
    }
  } else if (below === above) markEqual(a, b, below, data);
  else if (equal === above) markBelow(a, b, above, data);
  else markBelow(b, a, below, data);
  return uniform(BOOL, data);
}

// Each writes its test's outcome, or the opposite if `flip` is 1. None branches on it, which unsorted data would
// mispredict half the time; and a constant has a loop of its own, which is twice as fast.
function markEqual(a: Vector, b: Vector, flip: number, marks: Float64Array): void {
  if (a.step > b.step) return markEqualToConstant(a.data, b.data[0], flip, marks);
  if (a.step < b.step) return markEqualToConstant(b.data, a.data[0], flip, marks);
  const { data: x, step } = a;
  const { data: y } = b;
  for (let i = 0; i < marks.length; i++) marks[i] = +(x[i * step] === y[i * step]) ^ flip;
}

function markEqualToConstant(cells: Float64Array, value: number, flip: number, marks: Float64Array): void {
  for (let i = 0; i < marks.length; i++) marks[i] = +(cells[i] === value) ^ flip;
}

function markBelow(a: Vector, b: Vector, flip: number, marks: Float64Array): void {
  if (a.step > b.step) return markBelowConstant(a.data, 1, b.data[0], flip, marks);
  if (a.step < b.step) return markBelowConstant(b.data, -1, -a.data[0], flip, marks);
  const { data: x, step } = a;
  const { data: y } = b;
  for (let i = 0; i < marks.length; i++) marks[i] = +(x[i * step] < y[i * step]) ^ flip;
}

function markBelowConstant(cells: Float64Array, sign: number, limit: number, flip: number, marks: Float64Array): void {
  for (let i = 0; i < marks.length; i++) marks[i] = +(cells[i] * sign < limit) ^ flip;
}
