import { holdsFor, order } from "../engine/compare.ts";
import { type Expression, isTest, type Measure, type Step, subexpressions } from "../measure/plan.ts";
import { type Json, keyOf } from "../value.ts";
import { nodeAt, replacedAt } from "./tree.ts";

/** A measure, with the questions that mutators ask of it and the edits that they share. */
export class Subject {
  readonly isUpper: boolean;
  readonly isLower: boolean;
  readonly summarisesPredicate: boolean;
  /** Its value is the number of rows that meet some condition. */
  readonly counts: boolean;
  /** The steps after the last `agrupar` start here. */
  readonly tail: number;

  constructor(readonly measure: Measure) {
    const { comparator, summary, steps } = measure;
    this.isUpper = comparator[0] === "<";
    this.isLower = comparator[0] === ">";
    this.summarisesPredicate = isPredicate(summary.expression);
    this.counts = summary.aggregate === "contar" || (summary.aggregate === "suma" && this.summarisesPredicate);
    this.tail = steps.findLastIndex((step) => step.kind === "agrupar") + 1;
  }

  has(kind: Step["kind"]): boolean {
    return this.measure.steps.some((step) => step.kind === kind);
  }

  summarises(aggregate: string): boolean {
    return this.measure.summary.aggregate === aggregate;
  }

  passes(count: bigint): boolean {
    const { comparator, limit } = this.measure;
    // Looser than `compareValues`: a boolean limit counts as 0 or 1, and a float one may be equalled.
    return typeof limit !== "string" && holdsFor(comparator, order(comparator, count, keyOf(limit)!));
  }

  /** The first node that `accepts`, among the conditions that decide what is counted. */
  first(accepts: (node: Expression) => boolean): Expression | undefined {
    const { steps, summary } = this.measure;
    const conditions = steps.slice(this.tail).flatMap((step) => step.kind === "donde" ? [step.predicate] : []);
    if (summary.aggregate === "suma") conditions.push(summary.expression);
    return conditions.flatMap((condition) => subexpressions(condition)).find(accepts);
  }

  at(path: string): Json {
    return nodeAt(this.measure.tree, path);
  }

  with(path: string, replacement: Json | undefined): Json[] | undefined {
    return replacement === undefined ? undefined : replacedAt(this.measure.tree, path, replacement);
  }

  withSteps(edit: (steps: Json[][]) => Json[][]): Json[] {
    const [head, source, ...steps] = this.at("2") as Json[];
    return replacedAt(this.measure.tree, "2", [head, source, ...edit(steps as Json[][])]);
  }
}

function isPredicate(expression: Expression): boolean {
  if (expression.kind === "literal") return typeof expression.value === "boolean";
  return isTest(expression);
}
