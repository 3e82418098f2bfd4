/** The aggregates that need all of a group's values at once. */
import { Fault } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { onNumbers } from "../scalars/arithmetic.ts";
import { rowByRow, type Run } from "../scalars/function.ts";
import { doubles, indices } from "../store/arrays.ts";
import { type Codes, encodeKeys } from "../store/keys.ts";
import { ABSENT, FLOAT, INT, NESTED, NON_FINITE, only, uniform, type Vector } from "../store/vector.ts";
import { isNumber } from "../value.ts";
import type { Aggregate } from "../vocabulary.ts";
import { usable } from "./compare.ts";
import { messages } from "./messages.ts";

/** Values are told apart as the keys of a group are. */
export function distinctCounts(values: Vector, { codes, count }: Codes, run: Run): Vector {
  const { length } = codes;
  if (values.mask & (ABSENT | NESTED | NON_FINITE)) {
    rowByRow([values], length, run, ([value]) => usable("contar_distintos", value));
  }
  const groups = doubles(length);
  groups.set(codes);
  const pairs = encodeKeys([{ keys: [uniform(INT, groups), values], length }], run.pool).codes;
  const counts = doubles(count);
  // Codes count up in order of first appearance, so the next unseen one marks a new pair.
  for (let row = 0, unseen = 0; row < length; row++) {
    if (pairs[row] !== unseen) continue;
    counts[codes[row]]++;
    unseen++;
  }
  return uniform(INT, counts);
}

export function percentiles(aggregate: Aggregate, percent: number, values: Vector, groups: Codes, run: Run): Vector {
  const { codes, count } = groups;
  const { data, step } = only(values.mask, INT | FLOAT) ? values : floatsOf(aggregate, values, codes.length, run);
  const starts = indices(count + 1);
  for (let row = 0; row < codes.length; row++) starts[codes[row]]++;
  for (let group = 1; group <= count; group++) starts[group] += starts[group - 1];
  const byGroup = doubles(codes.length);
  for (let row = 0; row < codes.length; row++) byGroup[--starts[codes[row]]] = data[row * step];
  const results = doubles(count);
  for (let group = 0; group < count; group++) {
    results[group] = interpolated(byGroup.subarray(starts[group], starts[group + 1]).sort(), percent);
    usable(aggregate, results[group]);
  }
  return uniform(FLOAT, results);
}

function floatsOf(aggregate: Aggregate, values: Vector, length: number, run: Run): Vector {
  return rowByRow([values], length, run, ([value]) => {
    const number = usable(aggregate, value);
    if (!isNumber(number)) throw new Fault(messages.notNumbers(aggregate, brief(value)));
    return onNumbers("por", number, 1.0);
  });
}

/** Linear between the two nearest values, as SQL's `percentile_cont`. */
function interpolated(sorted: Float64Array, percent: number): number {
  const rank = (sorted.length - 1) * percent / 100;
  const below = Math.floor(rank);
  return rank === below ? sorted[below] : sorted[below] + (sorted[below + 1] - sorted[below]) * (rank - below);
}
