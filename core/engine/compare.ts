import { Fault } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { rowByRow, type Run } from "../scalars/function.ts";
import { doubles } from "../store/arrays.ts";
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
  const [below, equal, above] = OUTCOMES[comparator];
  const x = a.data, y = b.data, stepX = a.step, stepY = b.step, data = doubles(length);
  if (mask === TEXT && !isEquality(comparator)) {
    for (let i = 0; i < length; i++) {
      const sign = run.pool.compare(x[i * stepX], y[i * stepY]);
      data[i] = sign < 0 ? below : sign > 0 ? above : equal;
    }
  } else {
    for (let i = 0; i < length; i++) {
      const left = x[i * stepX], right = y[i * stepY];
      // Arithmetic, not branches, which unsorted data would mispredict half the time.
      data[i] = equal + +(left < right) * (below - equal) + +(left > right) * (above - equal);
    }
  }
  return uniform(BOOL, data);
}
