/** The places where a measure decides something, each with what it can read there. */
import { writeJson } from "../json/write.ts";
import {
  askedField,
  type Expression,
  expressionsOf,
  isTest,
  type Measure,
  type Scan,
  scansOf,
  subexpressions,
} from "../measure/plan.ts";
import { nodeAt } from "../mutation/tree.ts";
import type { Json } from "../value.ts";

export type Slot = Pick<Scan, "relation" | "alias">;

/** An expression in its place. */
export interface Site {
  readonly measure: Measure;
  readonly node: Expression;
  /** The aliases in scope. */
  readonly slots: readonly Slot[];
  /** How many steps make the groups that it reads; 0 where it reads facts. */
  readonly groupedAfter: number;
}

/** What must hold, or for a `sin` must not, for a row to go on. */
export interface Gate extends Site {
  readonly passesWhen: boolean;
}

export interface FieldRead extends Slot {
  readonly field: string;
}

const TESTING_SCALARS = [
  "tiene",
  "contiene",
  "empieza_con",
  "termina_con",
  "coincide",
  "es_numero",
  "es_fecha",
  "en-lista",
];

export function gatesOf(measure: Measure): Gate[] {
  const required = measure.requirements.flatMap(({ relation, condition }): Gate[] => {
    if (!condition) return [];
    const slots = [{ relation, alias: condition.alias }];
    return [{ measure, node: condition.predicate, slots, groupedAfter: 0, passesWhen: true }];
  });
  const inSteps = measure.steps.flatMap((step, index): Gate[] => {
    if (step.kind === "agrupar") return [];
    const site = siteBefore(measure, index, step.predicate);
    if (step.kind === "donde") return [{ ...site, passesWhen: true }];
    return [{ ...site, slots: [...site.slots, step.scan], passesWhen: false }];
  });
  return [...required, ...inSteps];
}

/** The keys and the aggregated expressions, the summary's among them. */
export function quantitiesOf(measure: Measure): Site[] {
  const grouped = measure.steps.flatMap((step, index) =>
    step.kind === "agrupar" ? expressionsOf(step).map((node) => siteBefore(measure, index, node)) : []
  );
  return [...grouped, siteBefore(measure, measure.steps.length, measure.summary.expression)];
}

export function sitesOf(measure: Measure): Site[] {
  return [...gatesOf(measure), ...quantitiesOf(measure)];
}

/** The conditions that give a value in place of gating a row: what an aggregate counts, or what a conditional asks. */
export function innerConditionsOf(measure: Measure): Site[] {
  const below = (node: Expression, isDecided: boolean): Expression[] => [
    ...!isDecided && isCondition(node) ? [node] : [],
    ..."operands" in node ? node.operands.flatMap((operand) => below(operand, isLogical(node))) : [],
  ];
  return [
    ...gatesOf(measure).flatMap((site) => below(site.node, true).map((node) => ({ ...site, node }))),
    ...quantitiesOf(measure).flatMap((site) => below(site.node, false).map((node) => ({ ...site, node }))),
  ];
}

export function isLogical(node: Expression): boolean {
  return node.kind === "y" || node.kind === "o" || node.kind === "no";
}

export function isCondition(node: Expression): boolean {
  return node.kind === "call" ? TESTING_SCALARS.includes(node.scalar.name) : isTest(node);
}

/** The field that the node itself reads or asks for, if it does. */
export function fieldAt(node: Expression, slots: readonly Slot[]): FieldRead | undefined {
  const named = node.kind === "field" ? node : askedField(node);
  const slot = named && slots.findLast(({ alias }) => alias === named.alias);
  return slot && { relation: slot.relation, alias: slot.alias, field: named.name };
}

export function fieldsAt({ node, slots }: Site): FieldRead[] {
  return subexpressions(node).flatMap((each) => fieldAt(each, slots) ?? []);
}

const IDENTITIES = new WeakMap<Expression, string>();

/** Equal for two sites, of one measure or of two, that always have the same value. */
export function identityOf({ measure, node, slots, groupedAfter }: Site): string {
  if (!IDENTITIES.has(node)) {
    const before = groupedAfter === 0 ? [] : (measure.tree[2] as Json[]).slice(0, groupedAfter + 2);
    const scope = slots.map(({ relation, alias }) => [relation, alias]);
    IDENTITIES.set(node, writeJson([before, scope, nodeAt(measure.tree, node.path)]));
  }
  return IDENTITIES.get(node)!;
}

function siteBefore(measure: Measure, index: number, node: Expression): Site {
  const groupedAfter = measure.steps.slice(0, index).findLastIndex((step) => step.kind === "agrupar") + 1;
  return { measure, node, groupedAfter, slots: groupedAfter === 0 ? scansOf(measure.source) : [] };
}
