import type { Expression, Grouping } from "../measure/plan.ts";
import { rowByRow, type Run } from "../scalars/function.ts";
import { indices } from "../store/arrays.ts";
import { type Codes, encodeKeys } from "../store/keys.ts";
import { Groups } from "../store/table.ts";
import { gather, NESTED, type Vector } from "../store/vector.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { aggregateGroups } from "./aggregate.ts";
import { usable } from "./compare.ts";
import { explained } from "./explain.ts";
import { evaluateExpression } from "./expression.ts";
import { type Frame, frameOver, NO_ROWS } from "./frame.ts";

export function group(frame: Frame, step: Grouping, run: Run): Frame {
  if (frame.length === 0) return NO_ROWS;
  const { groups, keys } = groupsIn(frame, step.keys, run);
  const columns = new Map<string, Vector>(step.keys.map((key, i) => [key.name, keys[i]]));
  for (const aggregation of step.aggregates) {
    columns.set(aggregation.name, aggregateGroups(aggregation, frame, groups, run));
  }
  return frameOver(GROUP_ALIAS, new Groups(groups.count, columns, run.pool));
}

/** Which group each row is in, and each group's keys as its first row has them. */
export function groupsIn(frame: Frame, by: Grouping["keys"], run: Run): { groups: Codes; keys: Vector[] } {
  const keys = by.map((key) => keyVector(key.expression, frame, run));
  const groups = encodeKeys([{ keys, length: frame.length }], run.pool);
  if (keys.length === 0) return { groups, keys };
  const firstRows = indices(groups.count);
  for (let row = frame.length - 1; row >= 0; row--) firstRows[groups.codes[row]] = row;
  return { groups, keys: keys.map((key) => gather(key, firstRows)) };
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
