/** A measure's run, step by step, and one row's way through it. */
import { collecting, type Diagnostic } from "./diagnostic.ts";
import { evaluateExpression } from "./engine/expression.ts";
import { factsAt, type Frame, frameOver, ONE_EMPTY_ROW, window } from "./engine/frame.ts";
import {
  type Expression,
  expressionsOf,
  type Measure,
  scansOf,
  type Source,
  type Step,
  subexpressions,
} from "./measure/plan.ts";
import { rowsAfter } from "./reflection/trace.ts";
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
  return [product, ...steps.map((_, i) => frameAfter(measure, source, i + 1, evidence)?.length)];
}

function frameAfter(measure: Measure, source: Source, steps: number, evidence: Evidence): Frame | undefined {
  const outcome = rowsAfter(measure, source, measure.steps.slice(0, steps), evidence);
  return outcome.kind === "error" ? undefined : outcome.witnesses;
}

/** What each step, and then the summary, makes of row `row` of the first relation, until one drops it. */
export function followRow(measure: Measure, evidence: Evidence, row: number): Sighting[] {
  const { source, steps, summary } = measure, [first] = scansOf(source), alone = `\0${first.relation}`;
  evidence.addRelation(alone).addFact(evidence.relations.get(first.relation)!.fact(row));
  const narrowed = (each: Source): Source =>
    each.kind === "de" ? { ...each, relation: alone } : { ...each, left: narrowed(each.left) };
  const firstGrouping = steps.findIndex((step) => step.kind === "agrupar"), sightings: Sighting[] = [];
  let current = firstRow(frameAfter(measure, narrowed(source), 0, evidence));
  for (const [i, step] of steps.entries()) {
    if (!current) break;
    const isGrouped = firstGrouping >= 0 && i >= firstGrouping;
    const after = frameAfter(measure, isGrouped ? source : narrowed(source), i + 1, evidence);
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
  evidence.relations.delete(alone);
  return sightings;
}

function firstRow(frame: Frame | undefined): Frame | undefined {
  return frame?.length ? window(frame, 0, 1) : undefined;
}

function valueIn(
  expression: Expression,
  row: Frame,
  { pool, limits }: Evidence,
  faults: Diagnostic[] = [],
): Json | undefined {
  return collecting(
    faults,
    () => valueAt(evaluateExpression(expression, row, { pool, limits, textBuilt: 0 }), 0, pool),
  );
}

function findRow(frame: Frame | undefined, accepts: (row: Frame) => boolean): Frame | undefined {
  for (let i = 0; frame && i < frame.length; i++) if (accepts(window(frame, i, 1))) return window(frame, i, 1);
  return undefined;
}

/** The group that `row` went into, or that it is. */
function sameGroup(groups: Frame | undefined, step: Step, row: Frame, evidence: Evidence): Frame | undefined {
  const columnsOf = (frame: Frame): JsonObject => factsAt(frame, 0).get(GROUP_ALIAS)!;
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

function sighting(row: Frame, expressions: readonly Expression[], goesOn: boolean, evidence: Evidence): Sighting {
  const values = expressions.flatMap((root) => subexpressions(root)).filter(({ kind }) =>
    kind !== "literal" && kind !== "fact"
  ).map((node) => {
    const faults: Diagnostic[] = [];
    return { path: node.path, value: valueIn(node, row, evidence, faults), fault: faults[0] };
  });
  return { facts: factsAt(row, 0), values, goesOn };
}
