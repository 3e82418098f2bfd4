import { askedField, type Measure, relationsRead } from "../../core/measure/plan.ts";
import { allExpressions, type FieldUse, fieldUses } from "../../core/measure/uses.ts";
import { allFields, type DeclaredField } from "../../core/relation/declaration.ts";
import type { Project } from "../project/project.ts";
import { type Comparison, comparisonsIn, isOrdering } from "./comparisons.ts";
import type { Expectation } from "./intake.ts";

interface Growing extends Expectation {
  isJudged: boolean;
  readonly read: Set<string>;
  readonly declared: Map<string, DeclaredField & { isOfVariant: boolean }>;
  readonly uses: Map<string, { isAsked: boolean; isHad?: boolean; isOnlyHad: boolean; readonly texts: Set<string> }>;
  readonly comparisons: Comparison[];
  readonly fieldUses: FieldUse[];
}

/**
 * What the project's measures and declarations say of each relation. Tables are read by it. All of its measures name
 * the columns, and only those `judged` have a marker, a missing column or a comparison refused.
 */
export function expectationsOf(
  project: Project,
  judged: readonly Measure[] = project.catalog.measures,
): Map<string, Expectation> {
  const expectations = new Map<string, Growing>();
  const of = (relation: string): Growing => {
    if (!expectations.has(relation)) {
      expectations.set(relation, {
        isJudged: false,
        read: new Set(),
        declared: new Map(),
        uses: new Map(),
        comparisons: [],
        fieldUses: [],
      });
    }
    return expectations.get(relation)!;
  };
  for (const measure of new Set([...project.catalog.measures, ...judged])) {
    for (const relation of [...relationsRead(measure), ...measure.requirements.map((each) => each.relation)]) {
      of(relation).isJudged ||= judged.includes(measure);
    }
    for (const { relation, field } of fieldUses(measure)) of(relation).read.add(field);
  }
  for (const measure of judged) addUses(measure, of);
  for (const use of judged.flatMap(fieldUses)) of(use.relation).fieldUses.push(use);
  for (const declaration of project.declarations.values()) {
    for (const field of allFields(declaration)) {
      of(declaration.name).declared.set(field.name, { ...field, isOfVariant: !declaration.fields.includes(field) });
    }
  }
  return expectations;
}

function addUses(measure: Measure, of: (relation: string) => Growing): void {
  const had = new Set(allExpressions(measure).map((node) => askedField(node)?.path));
  for (const { relation, field, path, use } of fieldUses(measure)) {
    const { uses } = of(relation);
    if (!uses.has(field)) uses.set(field, { isAsked: false, isOnlyHad: true, texts: new Set() });
    uses.get(field)!.isAsked ||= use === "asked";
    uses.get(field)!.isHad ||= had.has(path);
    uses.get(field)!.isOnlyHad &&= had.has(path);
  }
  for (const comparison of comparisonsIn(measure)) {
    const { left, right } = comparison;
    const { comparisons, uses } = of(left.relation);
    comparisons.push(comparison);
    if (typeof right === "string" && !isOrdering(comparison)) uses.get(left.field)?.texts.add(right);
  }
}
