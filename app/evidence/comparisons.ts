/** Where a measure compares a field's values as they were read: with another's, with a literal, or among themselves. */
import {
  type Aggregation,
  type Expression,
  type Measure,
  type Scan,
  scansOf,
  subexpressions,
} from "../../core/measure/plan.ts";
import type { Comparator } from "../../core/vocabulary.ts";

export interface FieldSide {
  readonly relation: string;
  readonly field: string;
}

export interface Comparison {
  readonly measure: string;
  readonly comparator: Comparator;
  readonly left: FieldSide;
  /** A literal text, or nothing for what is computed. `min` and `max` have the same field on both sides. */
  readonly right?: FieldSide | string;
}

type Origin = FieldSide | string | undefined;

/** A group's column stands for the values that it passes on. */
interface Scope {
  readonly scans: ReadonlyArray<Pick<Scan, "relation" | "alias">>;
  readonly columns: ReadonlyMap<string, readonly Origin[]>;
}

const MIRRORED = { "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" } as const;

export function comparisonsIn(measure: Measure): Comparison[] {
  const found: Comparison[] = [];
  const add = (comparator: Comparator, lefts: readonly Origin[], rights: readonly Origin[]): void => {
    for (const left of lefts) {
      for (const right of rights) {
        if (typeof left === "object") found.push({ measure: measure.id, comparator, left, right });
        else if (typeof right === "object") add(MIRRORED[comparator], [right], [left]);
      }
    }
  };
  const search = (root: Expression, scope: Scope): void => {
    for (const node of subexpressions(root)) {
      if (node.kind !== "compare" && node.kind !== "among") continue;
      const [first, ...others] = node.operands.map((operand) => originsOf(operand, scope));
      add(node.kind === "compare" ? node.comparator : "==", first, others.flat());
    }
  };
  const aggregated = ({ aggregate, expression }: Aggregation, scope: Scope): readonly Origin[] => {
    search(expression, scope);
    if (aggregate !== "min" && aggregate !== "max") return [undefined];
    const origins = originsOf(expression, scope);
    add("<", origins, origins);
    return origins;
  };

  let scope: Scope = { scans: scansOf(measure.source), columns: new Map() };
  for (const step of measure.steps) {
    if (step.kind !== "agrupar") {
      search(step.predicate, step.kind === "sin" ? { ...scope, scans: [...scope.scans, step.scan] } : scope);
      continue;
    }
    for (const { expression } of step.keys) search(expression, scope);
    const keys = step.keys.map(({ name, expression }) => [name, originsOf(expression, scope)] as const);
    const aggregates = step.aggregates.map((each) => [each.name, aggregated(each, scope)] as const);
    scope = { scans: [], columns: new Map([...keys, ...aggregates]) };
  }
  const summarised = aggregated(measure.summary, scope);
  if (typeof measure.limit === "string") add(measure.comparator, summarised, [measure.limit]);
  for (const { relation, condition } of measure.requirements) {
    if (condition) search(condition.predicate, { scans: [{ relation, alias: condition.alias }], columns: new Map() });
  }
  return found;
}

function originsOf(node: Expression, scope: Scope): readonly Origin[] {
  if (node.kind === "literal") return typeof node.value === "string" ? [node.value] : [];
  if (node.kind === "column") return scope.columns.get(node.name) ?? [];
  if (node.kind === "field") {
    const scan = scope.scans.findLast(({ alias }) => alias === node.alias);
    return scan ? [{ relation: scan.relation, field: node.name }] : [];
  }
  if (node.kind !== "or_else" && node.kind !== "if") return [undefined];
  return node.operands.slice(node.kind === "if" ? 1 : 0).flatMap((operand) => originsOf(operand, scope));
}

export function isOrdering({ comparator }: Comparison): boolean {
  return comparator !== "==" && comparator !== "!=";
}
