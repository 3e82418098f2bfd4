import { fieldsRead, type Measure, relationsRead } from "../../core/measure/plan.ts";
import { allFields } from "../../core/relation/declaration.ts";
import type { Project } from "../project/project.ts";
import type { Expectation, Use } from "./intake.ts";
import { mentionsIn } from "./mentions.ts";

interface Growing extends Expectation {
  readonly read: Set<string>;
  readonly declared: Map<string, NonNullable<ReturnType<Expectation["declared"]["get"]>>>;
  readonly uses: Map<string, Use>;
}

/**
 * What the project's measures and declarations say of each relation. Tables are read by it.
 * All of its measures name the columns, and only those `judged` have a marker or a missing column refused.
 */
export function expectationsOf(
  project: Project,
  judged: readonly Measure[] = project.catalog.measures,
): Map<string, Expectation> {
  const expectations = new Map<string, Growing>();
  const of = (relation: string): Growing => {
    if (!expectations.has(relation)) {
      expectations.set(relation, { read: new Set(), declared: new Map(), uses: new Map() });
    }
    return expectations.get(relation)!;
  };
  for (const measure of new Set([...project.catalog.measures, ...judged])) {
    for (const relation of [...relationsRead(measure), ...measure.requirements.map((each) => each.relation)]) {
      of(relation);
    }
    for (const { relation, field } of fieldsRead(measure)) of(relation).read.add(field);
    for (const { relation, field, ...use } of mentionsIn(measure)) {
      const { read, uses } = of(relation);
      read.add(field);
      if (judged.includes(measure)) uses.set(field, together(use, uses.get(field) ?? use));
    }
  }
  for (const declaration of project.declarations.values()) {
    for (const field of allFields(declaration)) {
      of(declaration.name).declared.set(field.name, { ...field, isOfVariant: !declaration.fields.includes(field) });
    }
  }
  return expectations;
}

function together(a: Use, b: Use): Use {
  return {
    isAsked: a.isAsked || b.isAsked,
    isOnlyHad: a.isOnlyHad && b.isOnlyHad,
    texts: new Set([...a.texts, ...b.texts]),
  };
}
