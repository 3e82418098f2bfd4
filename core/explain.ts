/** A measure's run, step by step, and one row's way through it. */
import { collecting, type Diagnostic } from "./diagnostic.ts";
import { evaluateExpression } from "./engine/expression.ts";
import { bindingOf, factsAt, type Frame, frameOver, ONE_EMPTY_ROW, rowOf, window } from "./engine/frame.ts";
import {
  type Expression,
  expressionsOf,
  type Measure,
  scansOf,
  stagesOf,
  type Step,
  subexpressions,
} from "./measure/plan.ts";
import { rowsAfter } from "./reflection/trace.ts";
import { shownFault, shownValue } from "./secrets.ts";
import type { Evidence } from "./store/evidence.ts";
import { valueAt } from "./store/vector.ts";
import { type Json, type JsonObject, keyOf, type Scalar } from "./value.ts";
import { GROUP_ALIAS } from "./vocabulary.ts";

export interface Sighting {
  readonly facts: ReadonlyMap<string, JsonObject>;
  /** Each sub-expression that is no literal, outermost first. */
  readonly values: ReadonlyArray<{ readonly path: string; readonly value?: Json; readonly fault?: Diagnostic }>;
  readonly goesOn: boolean;
}

/** The rows after the source, and after each step; `undefined` where that could not be evaluated. */
export function stageSizes(measure: Measure, evidence: Evidence): (number | undefined)[] {
  const { source, steps } = measure;
  const product = scansOf(source).reduce(
    (size, { relation }) => size * (evidence.relations.get(relation)?.length ?? 0),
    1,
  );
  return [product, ...steps.map((_, i) => frameAfter(measure, steps.slice(0, i + 1), evidence)?.length)];
}

function frameAfter(measure: Measure, steps: readonly Step[], evidence: Evidence): Frame | undefined {
  const outcome = rowsAfter(measure, measure.source, steps, evidence);
  return outcome.kind === "error" ? undefined : outcome.witnesses;
}

/** What each step, and then the summary, makes of row `row` of the first relation, until one drops it. */
export function followRow(measure: Measure, evidence: Evidence, row: number): Sighting[] {
  const { source, steps, summary } = measure;
  const alone = keepingOnly(scansOf(source)[0].alias, row);
  const firstGrouping = steps.findIndex((step) => step.kind === "agrupar"), sightings: Sighting[] = [];
  let current = firstRow(frameAfter(measure, [alone], evidence));
  for (const [i, step] of steps.entries()) {
    if (!current) break;
    const isGrouped = firstGrouping >= 0 && i >= firstGrouping;
    const after = frameAfter(measure, [...isGrouped ? [] : [alone], ...steps.slice(0, i + 1)], evidence);
    // Of a row's many pairs, one that goes on says more than one that does not.
    const next = isGrouped ? sameGroup(after, step, current, evidence) : firstRow(after);
    const seen = step.kind === "agrupar" ? current : next ?? current;
    const shown = step.kind === "sin" ? withMatch(seen, step, evidence) : seen;
    sightings.push(sighting(shown ?? seen, shown ? expressionsOf(step) : [], next !== undefined, evidence));
    current = next;
  }
  if (current) {
    sightings.push(sighting(current, summary.aggregate === "contar" ? [] : [summary.expression], true, evidence));
  }
  return sightings;
}

function keepingOnly(alias: string, row: number): Step {
  const path = "";
  const operands: Expression[] = [{ kind: "row", alias, path }, { kind: "literal", value: BigInt(row + 1), path }];
  return { kind: "donde", predicate: { kind: "compare", comparator: "==", operands, path } };
}

function firstRow(frame: Frame | undefined): Frame | undefined {
  return frame?.length ? window(frame, 0, 1) : undefined;
}

function valueIn(
  expression: Expression,
  row: Frame,
  { pool, limits, today }: Evidence,
  faults: Diagnostic[] = [],
): Json | undefined {
  return collecting(
    faults,
    () => valueAt(evaluateExpression(expression, row, { pool, limits, today, textBuilt: 0 }), 0, pool),
  );
}

function findRow(frame: Frame | undefined, accepts: (row: Frame) => boolean): Frame | undefined {
  for (let i = 0; frame && i < frame.length; i++) if (accepts(window(frame, i, 1))) return window(frame, i, 1);
  return undefined;
}

/** The group that `row` went into, or that it is. */
function sameGroup(groups: Frame | undefined, step: Step, row: Frame, evidence: Evidence): Frame | undefined {
  const columnsOf = (frame: Frame): JsonObject => {
    const binding = bindingOf(frame, GROUP_ALIAS)!;
    return binding.rows.fact(rowOf(binding, 0));
  };
  const wanted = step.kind === "agrupar"
    ? step.keys.map(({ name, expression }) => [name, valueIn(expression, row, evidence)] as const)
    : [...columnsOf(row)];
  return findRow(
    groups,
    (group) => wanted.every(([name, value]) => keyOf(columnsOf(group).get(name) as Scalar) === keyOf(value as Scalar)),
  );
}

/** `row` beside the fact of a `sin` that it matches, if there is one. */
function withMatch(row: Frame, step: Extract<Step, { kind: "sin" }>, evidence: Evidence): Frame | undefined {
  const beside = (other: Frame): Frame => ({ ...ONE_EMPTY_ROW, bindings: [...row.bindings, ...other.bindings] });
  const match = findRow(
    frameOver(step.scan.alias, evidence.relations.get(step.scan.relation)!),
    (other) => valueIn(step.predicate, beside(other), evidence) !== false,
  );
  return match && beside(match);
}

/** The evidence's own, and each text that `nodes` make of one, such as its lower case. */
function secretsAmong(nodes: readonly Expression[], row: Frame, evidence: Evidence): ReadonlySet<string> {
  const { secrets } = evidence.pool;
  if (secrets.size === 0) return secrets;
  const textOf = (node: Expression): string[] => {
    const value = valueIn(node, row, evidence, []);
    return typeof value === "string" ? [value] : [];
  };
  const readsOne = (node: Expression): boolean =>
    subexpressions(node).flatMap(textOf).some((text) => secrets.has(text));
  return new Set([...secrets, ...nodes.filter(readsOne).flatMap(textOf)]);
}

function sighting(row: Frame, expressions: readonly Expression[], goesOn: boolean, evidence: Evidence): Sighting {
  const isShown = (node: Expression): boolean =>
    node.kind !== "literal" && node.kind !== "fact" && !(node.kind === "call" && node.isImplied);
  const nodes = expressions.flatMap((root) => evaluated(root, row, evidence));
  const secrets = secretsAmong(nodes, row, evidence);
  const values = nodes.filter(isShown).map((node) => {
    const faults: Diagnostic[] = [];
    const value = valueIn(node, row, evidence, faults);
    return {
      path: node.path,
      value: value && shownValue(value, secrets),
      fault: faults[0] && shownFault(faults[0], secrets),
    };
  });
  return { facts: factsAt(row, 0), values, goesOn };
}

/** The node and all below it that this row reaches, outermost first. */
function evaluated(node: Expression, row: Frame, evidence: Evidence): Expression[] {
  const below = operandsReached(node, (operand) => valueIn(operand, row, evidence));
  return [node, ...below.flatMap((operand) => evaluated(operand, row, evidence))];
}

function operandsReached(node: Expression, valueOf: (operand: Expression) => Json | undefined): readonly Expression[] {
  if (!("operands" in node) || node.kind === "has") return [];
  const [first, second, third] = node.operands;
  if (node.kind === "if") return [first, valueOf(first) === true ? second : third];
  if (node.kind === "or_else") return valueOf(first) === null ? [first, second] : [first];
  if (node.kind !== "y" && node.kind !== "o") return node.operands;
  const stages = stagesOf(node);
  const deciding = stages.findIndex((stage) => stage.some((operand) => valueOf(operand) === (node.kind === "o")));
  return deciding < 0 ? node.operands : stages.slice(0, deciding + 1).flat();
}
