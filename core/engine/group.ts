import type { RowOrigin } from "../diagnostic.ts";
import type { Aggregation, Expression, Grouping } from "../measure/plan.ts";
import { rowByRow, type Run } from "../scalars/function.ts";
import { indices, temporaryIndices, withoutScratch, withScratch } from "../store/arrays.ts";
import { type Codes, encodeKeys } from "../store/keys.ts";
import { Groups, type KeyOfGroups } from "../store/table.ts";
import { NESTED, type Vector } from "../store/vector.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { aggregateGroups } from "./aggregate.ts";
import { usable } from "./compare.ts";
import { explained } from "./explain.ts";
import { evaluateExpression } from "./expression.ts";
import { type Frame, frameOver, NO_ROWS, placesAt } from "./frame.ts";

export function group(frame: Frame, step: Grouping, run: Run): Frame {
  if (frame.length === 0) return NO_ROWS;
  const keys = keyVectors(step.keys, frame, run);
  return withScratch(() => {
    const groups = encodeKeys([{ keys, length: frame.length }], run.pool);
    const columns = new Map<string, Vector | KeyOfGroups>();
    const placesOf = withoutScratch(() => {
      const firstRows = firstRowsOf(groups);
      step.keys.forEach((key, i) => columns.set(key.name, { keys: keys[i], firstRows }));
      for (const each of step.aggregates) columns.set(each.name, aggregateGroups(each, frame, groups, run));
      return pointsAtRows(step.keys, step.aggregates) ? placesOfGroups(frame, groups, firstRows) : undefined;
    });
    return frameOver(GROUP_ALIAS, new Groups(groups.count, columns, run.pool, placesOf));
  });
}

/** A group that only counts, as one that finds repeated values does, is about its rows. A total is not. */
export function pointsAtRows(keys: Grouping["keys"], aggregates: readonly Aggregation[]): boolean {
  return keys.length > 0 && aggregates.every(({ aggregate }) => aggregate === "contar");
}

function placesOfGroups(frame: Frame, { codes, count }: Codes, firstRows: Int32Array): (group: number) => RowOrigin[] {
  // Row 0 is second in no group, so it stands for none.
  const secondRows = indices(count);
  for (let row = codes.length - 1; row > 0; row--) if (row !== firstRows[codes[row]]) secondRows[codes[row]] = row;
  return (group) => [
    ...placesAt(frame, firstRows[group]),
    ...secondRows[group] === 0 ? [] : placesAt(frame, secondRows[group]),
  ];
}

export function keyVectors(keys: Grouping["keys"], frame: Frame, run: Run): Vector[] {
  return keys.map(({ expression }) => keyVector(expression, frame, run));
}

/** A group's keys are as its first row has them. */
export function firstRowsOf({ codes, count }: Codes): Int32Array {
  const firstRows = temporaryIndices(count);
  for (let row = count === 1 ? 0 : codes.length - 1; row >= 0; row--) firstRows[codes[row]] = row;
  return firstRows;
}

function keyVector(expression: Expression, frame: Frame, run: Run): Vector {
  const vector = evaluateExpression(expression, frame, run);
  if ((vector.mask & NESTED) === 0) return vector;
  try {
    return rowByRow(
      [vector],
      frame.length,
      run,
      ([key]) => key && typeof key === "object" ? usable("clave", key) : key,
    );
  } catch (error) {
    throw explained(error, frame, expression.path, [expression]);
  }
}
