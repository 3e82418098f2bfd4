/** A value moves along a line: numbers and dates up and down, and a text by its length. */
import { dateAt, isoDate, SECONDS_A_DAY, secondsOf } from "../dates.ts";
import type { Scalar } from "../value.ts";

/** The value that many steps from where the axis starts, if there is one. */
export type Axis = (steps: number) => Scalar | undefined;

/** Which side of a bound a value is on; `undefined` where the measure raises. */
export type Side = (value: Scalar) => unknown;

const FARTHEST = 2 ** 44;
const LONGEST_TEXT = 2100;
const DATE_STEPS = [SECONDS_A_DAY, 3600, 60, 1];

/** The finest axis through a float, and through a date that may have a time of day. */
export const FINEST = { float: 7, instant: DATE_STEPS.length - 1 };

/** `fineness` is the decimal place that a float moves in; for a date, days, hours, minutes or seconds. */
export function axisThrough(value: Scalar, fineness = 0): Axis {
  if (typeof value === "bigint") return (steps) => value + BigInt(steps);
  if (typeof value === "number") return (steps) => Number((value + steps * 10 ** -fineness).toPrecision(15));
  if (typeof value === "boolean") return (steps) => steps === 0 ? value : undefined;
  const date = isoDate(value);
  if (date !== undefined) return (steps) => dateAt(secondsOf(date) + steps * DATE_STEPS[fineness]);
  return (steps) => {
    const length = value.length + steps;
    return length < 0 || length > LONGEST_TEXT ? undefined : value.padEnd(length, "x").slice(0, length);
  };
}

/** The values on and beside the nearest place, each way, where the side changes. Round values come before finer ones. */
export function* crossings(start: Scalar, side: Side, finest: number, axisAt = axisThrough): Iterable<Scalar> {
  for (const direction of [1, -1]) {
    let from = start;
    for (let fineness = 0; fineness <= finest; fineness++) {
      const axis = axisAt(from, fineness);
      const past = firstChange((steps) => axis(steps * direction), side);
      if (past === undefined) break;
      yield* [past, past - 1, past + 1].flatMap((steps) => axis(steps * direction) ?? []);
      from = axis((past - 1) * direction)!;
    }
  }
}

/** Strides out until the side changes or the axis ends, and then halves the last stride. */
function firstChange(axis: Axis, side: Side): number | undefined {
  const own = side(axis(0)!);
  if (own === undefined) return undefined;
  const isPast = (steps: number): boolean => {
    const value = axis(steps);
    return value === undefined || (side(value) ?? own) !== own;
  };
  let near = 0;
  let far = 1;
  while (!isPast(far)) {
    if (far > FARTHEST) return undefined;
    near = far;
    far *= far < 4096 ? 4 : 64;
  }
  while (far - near > 1) {
    if (axis(far) === undefined && isLevelToTheEnd(axis, near, far, isPast)) return undefined;
    const middle = Math.floor((near + far) / 2);
    if (isPast(middle)) far = middle;
    else near = middle;
  }
  return axis(far) === undefined ? undefined : far;
}

/** Finding where an axis ends costs no evaluation, so one look at its last value settles it. */
function isLevelToTheEnd(axis: Axis, from: number, beyond: number, isPast: (steps: number) => boolean): boolean {
  let last = from;
  let outside = beyond;
  while (outside - last > 1) {
    const middle = Math.floor((last + outside) / 2);
    if (axis(middle) === undefined) outside = middle;
    else last = middle;
  }
  return !isPast(last);
}
