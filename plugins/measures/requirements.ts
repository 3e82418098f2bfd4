import type { Project } from "../../app/project/project.ts";
import { requirementsOf } from "../../app/project/loading.ts";
import { type Diagnostic, failIfAny } from "../../core/diagnostic.ts";
import type { ProductRequirement } from "../../core/requirement.ts";
import type { Loaded } from "../../dsl/load.ts";

export type Requirement = Loaded<ProductRequirement>;

/** Fails if any does not load. */
export function soundRequirements(project: Project): Requirement[] {
  const faults: Diagnostic[] = [];
  const requirements = requirementsOf(project, faults);
  failIfAny(faults);
  return requirements;
}

export function uncitedMeasures({ ownMeasures }: Project, requirements: readonly Requirement[]): string[] {
  const cited = new Set(requirements.flatMap(({ value }) => value.measuredBy));
  return ownMeasures.map(({ value }) => value.id).filter((id) => !cited.has(id));
}
