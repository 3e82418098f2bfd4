import { fieldsRead, relationsRead } from "../../core/measure/plan.ts";
import { allFields, type DeclaredField } from "../../core/relation/declaration.ts";
import type { Project } from "../project/project.ts";
import type { Expectation } from "./intake.ts";

/** What the project's measures and declarations say of each relation. Tables are read by it. */
export function expectationsOf(project: Project): Map<string, Expectation> {
  const expectations = new Map<string, { read: Set<string>; declared: Map<string, DeclaredField> }>();
  const of = (relation: string) => {
    if (!expectations.has(relation)) expectations.set(relation, { read: new Set(), declared: new Map() });
    return expectations.get(relation)!;
  };
  for (const measure of project.catalog.measures) {
    for (const relation of [...relationsRead(measure), ...measure.requirements.map((each) => each.relation)]) {
      of(relation);
    }
    for (const { relation, field } of fieldsRead(measure)) of(relation).read.add(field);
  }
  for (const value of project.declarations.values()) {
    for (const field of allFields(value)) of(value.name).declared.set(field.name, field);
  }
  return expectations;
}
