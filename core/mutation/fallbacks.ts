/** In `or_else(o.kg, 0) > 5` the 0 could be 1, or 5, and no row would notice. Its mutant is a value that turns the test. */
import { isoDate } from "../dates.ts";
import { collecting } from "../diagnostic.ts";
import { evaluateExpression } from "../engine/expression.ts";
import { ONE_EMPTY_ROW } from "../engine/frame.ts";
import { DEFAULT_LIMITS } from "../limits.ts";
import type { Expression } from "../measure/plan.ts";
import { candidatesLike, literalsBelow } from "../search/candidates.ts";
import { isCondition } from "../search/conditions.ts";
import { TextPool } from "../store/text_pool.ts";
import { valueAt } from "../store/vector.ts";
import type { Scalar } from "../value.ts";

/** A date that stands in for a missing one is long past or far ahead, so any day between will do for `hoy()`. */
const SOME_DAY = "2050-01-01";
const FAR_DAYS = ["1900-01-01", "2999-01-01"];

/**
 * For a literal that `or_else` or `if` may choose, inside a test that then depends on nothing else: one value that
 * turns that test, or none. Undefined for any other literal. `above` lists its ancestors, nearest first.
 */
export function turningValues(literal: Expression, value: Scalar, above: readonly Expression[]): Scalar[] | undefined {
  const testAt = above.findIndex(isCondition);
  const line = [literal, ...above.slice(0, testAt + 1)];
  const chooses = (node: Expression, at: number): boolean =>
    (node.kind === "or_else" || node.kind === "if") && node.operands[0] !== line[at - 1];
  if (!line.some(chooses)) return undefined;

  const resultWith = (chosen: Scalar): unknown => {
    const test = line.reduce((below, node, at): Expression => {
      if (!("operands" in node) || chooses(node, at)) return below;
      return { ...node, operands: node.operands.map((operand) => operand === line[at - 1] ? below : operand) };
    }, { kind: "literal", value: chosen, path: literal.path });
    const run = { pool: new TextPool(), limits: DEFAULT_LIMITS, textBuilt: 0, today: SOME_DAY };
    return collecting([], () => valueAt(evaluateExpression(test, ONE_EMPTY_ROW, run), 0, run.pool));
  };
  const own = resultWith(value);
  if (own === undefined) return undefined;
  const farDays = typeof value === "string" && isoDate(value) !== undefined ? FAR_DAYS : [];
  const candidates = [...farDays, ...candidatesLike(value, literalsBelow([above[testAt]]))];
  return candidates.filter((candidate) => resultWith(candidate) === !own).slice(0, 1);
}
