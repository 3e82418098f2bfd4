import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import type { Measure } from "../../core/measure/plan.ts";
import type { Declaration } from "../../core/relation/declaration.ts";
import type { ProductRequirement } from "../../core/requirement.ts";
import { located, type SourceText } from "../../dsl/document.ts";
import { loadDeclaration, type Loaded, loadMeasure, loadRequirement } from "../../dsl/load.ts";
import { messages } from "./messages.ts";
import { idMeant, type Naming } from "./naming.ts";
import { ownSources } from "./sources.ts";
import type { Workspace } from "./workspace.ts";

const REPEATED = {
  measure: messages.repeatedMeasure,
  relation: messages.repeatedRelation,
  case: messages.repeatedCase,
  requirement: messages.repeatedRequirement,
};

/** By name. The file of a case or of a requirement must be named after it. */
export function loadUnique<T extends { readonly id: string } | Declaration>(
  kind: keyof typeof REPEATED,
  sources: readonly SourceText[],
  faults: Diagnostic[],
  load: (source: SourceText) => Loaded<T>,
): Map<string, Loaded<T>> {
  const byName = new Map<string, Loaded<T>>();
  for (const source of sources) {
    const loaded = collecting(faults, () => load(source));
    if (!loaded) continue;
    const name = "id" in loaded.value ? loaded.value.id : loaded.value.name;
    const earlier = byName.get(name);
    const stem = source.file.replace(/^.*\/|\.[a-z]+$/g, "");
    const report = (fault: Diagnostic): number =>
      faults.push(located(loaded.document, { ...fault, path: kind === "case" ? "id" : "1" }));
    if (earlier) report(REPEATED[kind](name, earlier.document.file));
    else byName.set(name, loaded);
    if ((kind === "case" || kind === "requirement") && name !== stem) report(messages.fileName(name, stem));
  }
  return byName;
}

export function loadMeasures(
  sources: readonly SourceText[],
  { macros, language }: Pick<Workspace, "macros" | "language">,
  faults: Diagnostic[],
): Map<string, Loaded<Measure>> {
  return loadUnique("measure", sources, faults, (source) => loadMeasure(source, macros, language));
}

export function loadDeclarations(sources: SourceText[], faults: Diagnostic[]): Map<string, Loaded<Declaration>> {
  return loadUnique("relation", sources, faults, loadDeclaration);
}

export function loadRequirements(root: string, faults: Diagnostic[]): Loaded<ProductRequirement>[] {
  return [...loadUnique("requirement", ownSources(root, "requirements", faults), faults, loadRequirement).values()];
}

/** They cite each measure by its canonical id. */
export function requirementsOf(project: Naming & { root: string }, faults: Diagnostic[]): Loaded<ProductRequirement>[] {
  return loadRequirements(project.root, faults).map(({ value, document }) => {
    const ids = value.measuredBy.map((typed) => idMeant(project, typed));
    // One measure under both its names is cited once.
    const measuredBy = ids.filter((id, at) => id === value.measuredBy[at] || !value.measuredBy.includes(id));
    return { value: { ...value, measuredBy }, document };
  });
}
