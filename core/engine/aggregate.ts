import { diagnosticsOf, Fault } from "../diagnostic.ts";
import { brief } from "../display.ts";
import type { Aggregation } from "../measure/plan.ts";
import { isNumeric, onNumbers } from "../scalars/arithmetic.ts";
import { RowFault, type Run } from "../scalars/function.ts";
import { doubles, indices, octets } from "../store/arrays.ts";
import type { Codes } from "../store/keys.ts";
import {
  BOOL,
  FLOAT,
  fromValues,
  gather,
  INT,
  only,
  tagAt,
  tagged,
  TEXT,
  uniform,
  valueAt,
  type Vector,
} from "../store/vector.ts";
import type { Scalar } from "../value.ts";
import type { Aggregate } from "../vocabulary.ts";
import { order, usable } from "./compare.ts";
import { explained } from "./explain.ts";
import { evaluateExpression } from "./expression.ts";
import type { Frame } from "./frame.ts";
import { messages } from "./messages.ts";
import { distinctCounts, percentiles } from "./statistics.ts";

/** One value for each group. `groups.codes` says which group each row of `frame` is in; none is empty. */
export function aggregateGroups(aggregation: Aggregation, frame: Frame, groups: Codes, run: Run): Vector {
  const { aggregate, percent, expression, path } = aggregation;
  if (aggregate === "contar") return uniform(INT, sizesOf(groups));
  const values = evaluateExpression(expression, frame, run);
  try {
    if (aggregate === "contar_distintos") return distinctCounts(values, groups, run);
    if (percent !== undefined) return percentiles(aggregate, percent, values, groups, run);
    const quick = aggregate === "min" || aggregate === "max"
      ? extremes(aggregate, values, groups, run)
      : sums(aggregate === "promedio", values, groups);
    return quick ?? valueByValue(aggregate, values, groups, run);
  } catch (error) {
    throw explained(error, frame, path, [expression]);
  }
}

function sizesOf({ codes, count }: Codes): Float64Array {
  const sizes = doubles(count);
  for (let row = 0; row < codes.length; row++) sizes[codes[row]]++;
  return sizes;
}

/** Whether a value so ordered against the best so far takes its place. Of equals, the first stays. */
function beats(aggregate: "min" | "max", ordering: number): boolean {
  return aggregate === "max" ? ordering > 0 : ordering < 0;
}

function extremes(aggregate: "min" | "max", values: Vector, { codes, count }: Codes, run: Run): Vector | undefined {
  const { mask, data, step } = values;
  if (mask !== TEXT && mask !== BOOL && !only(mask, INT | FLOAT)) return undefined;
  const winners = indices(count).fill(-1);
  for (let row = 0; row < codes.length; row++) {
    const best = winners[codes[row]];
    if (best >= 0) {
      const a = data[row * step], b = data[best * step];
      if (!beats(aggregate, mask === TEXT ? run.pool.compare(a, b) : a - b)) continue;
    }
    winners[codes[row]] = row;
  }
  return gather(values, winners);
}

/** Gives up, for the exact path to take over, once a sum of integers outgrows a double or a float overflows. */
function sums(averaged: boolean, values: Vector, groups: Codes): Vector | undefined {
  if (!only(values.mask, INT | FLOAT | BOOL)) return undefined;
  const { codes, count } = groups, { data, step } = values;
  const totals = doubles(count), tags = octets(count).fill(INT);
  for (let row = 0; row < codes.length; row++) {
    const group = codes[row];
    if (tagAt(values, row) === FLOAT) tags[group] = FLOAT;
    const total = totals[group] += data[row * step];
    if (Math.abs(total) > (tags[group] === FLOAT ? Number.MAX_VALUE : Number.MAX_SAFE_INTEGER)) return undefined;
  }
  if (!averaged) return tagged(tags, totals);
  const sizes = sizesOf(groups);
  return uniform(FLOAT, totals.map((total, group) => total / sizes[group]));
}

function valueByValue(aggregate: Aggregate, values: Vector, groups: Codes, run: Run): Vector {
  const results = new Array<Scalar | undefined>(groups.count);
  groups.codes.forEach((group, row) => {
    try {
      results[group] = folded(aggregate, results[group], usable(aggregate, valueAt(values, row, run.pool)));
    } catch (error) {
      throw new RowFault(diagnosticsOf(error)[0], row);
    }
  });
  const sizes = sizesOf(groups);
  return fromValues(groups.count, run.pool, (group) => {
    const result = results[group]!;
    return usable(aggregate, aggregate === "promedio" ? quotient(result as bigint | number, sizes[group]) : result);
  });
}

function folded(aggregate: Aggregate, sofar: Scalar | undefined, value: Scalar): Scalar {
  if (aggregate === "min" || aggregate === "max") {
    return sofar === undefined || beats(aggregate, order(aggregate, value, sofar)) ? value : sofar;
  }
  if (!isNumeric(value)) throw new Fault(messages.notSummable(aggregate, brief(value)));
  return onNumbers("mas", (sofar ?? 0n) as bigint | number, value);
}

/** Rounded once, like Python's division: converting a huge sum first would round twice. */
export function quotient(total: bigint | number, count: number): number {
  if (typeof total === "number") return total / count;
  if (total < 0n) return -quotient(-total, count);
  const divisor = BigInt(count);
  const shift = total < 1n << 200n ? 128n : 0n;
  const scaled = total << shift;
  // The last bit remembers a remainder, so that a near tie is not taken for a tie.
  return Number((scaled / divisor) | (scaled % divisor === 0n ? 0n : 1n)) / 2 ** Number(shift);
}
