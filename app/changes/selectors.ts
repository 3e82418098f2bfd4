/** Whether one JSONPath picks all that another does, in any document. A no means only that it could not be shown. */
import { jsonpath } from "json-p3";
import { isDescent, segmentsOf } from "../evidence/documents/select.ts";

type Segment = jsonpath.JSONPathSegment;
type Selector = Segment["selectors"][number];
type Condition = jsonpath.expressions.FilterExpression;

const { FilterSelector, WildcardSelector } = jsonpath.selectors;
const { InfixExpression, LogicalExpression } = jsonpath.expressions;

export function picksAllOf(wide: string, narrow: string): boolean {
  return covers(segmentsOf(wide), segmentsOf(narrow));
}

function covers(wide: readonly Segment[], narrow: readonly Segment[]): boolean {
  if (wide.length === 0 || narrow.length === 0) return wide.length === narrow.length;
  const [step, other] = [wide[0], narrow[0]];
  const takesStep = (isDescent(step) || !isDescent(other)) &&
    other.selectors.every((each) => step.selectors.some((selector) => includes(selector, each)));
  return (takesStep && covers(wide.slice(1), narrow.slice(1))) || (isDescent(step) && covers(wide, narrow.slice(1)));
}

function includes(wide: Selector, narrow: Selector): boolean {
  if (wide instanceof FilterSelector && narrow instanceof FilterSelector) {
    return implies(narrow.expression, wide.expression);
  }
  return wide instanceof WildcardSelector || wide.toString() === narrow.toString();
}

function implies(premise: Condition, conclusion: Condition): boolean {
  if (premise instanceof LogicalExpression) return implies(premise.expression, conclusion);
  if (conclusion instanceof LogicalExpression) return implies(premise, conclusion.expression);
  const cases = sidesOf(premise, "||");
  if (cases.length > 0) return cases.every((side) => implies(side, conclusion));
  const demands = sidesOf(conclusion, "&&");
  if (demands.length > 0) return demands.every((side) => implies(premise, side));
  return new LogicalExpression(premise.token, premise).toString() ===
      new LogicalExpression(conclusion.token, conclusion).toString() ||
    sidesOf(premise, "&&").some((side) => implies(side, conclusion)) ||
    sidesOf(conclusion, "||").some((side) => implies(premise, side));
}

function sidesOf(condition: Condition, operator: string): Condition[] {
  return condition instanceof InfixExpression && condition.operator === operator
    ? [condition.left, condition.right]
    : [];
}
