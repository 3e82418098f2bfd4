import type { Case } from "../../core/corpus/case.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import type { ProductRequirement } from "../../core/requirement.ts";
import type { Loaded } from "../../dsl/load.ts";
import type { Differential } from "../differential.ts";
import { type Corpus, loadCorpus } from "../project/corpus.ts";
import { fixturePaths } from "../project/layout.ts";
import type { Project } from "../project/project.ts";
import { requirementsOf } from "../project/loading.ts";
import { caseNamed } from "../project/naming.ts";
import { ownSources, sourcesIn } from "../project/sources.ts";

/** What a project keeps to hold its measures in place: cases, its libraries' too, fixtures and requirements. */
export interface Stored extends Corpus {
  readonly ownCases: readonly Loaded<Case>[];
  libraryOf(each: Loaded<Case>): string;
  readonly differential: Differential;
  readonly requirements: readonly Loaded<ProductRequirement>[];
  readonly requirementFaults: readonly Diagnostic[];
}

export async function loadStored(project: Project): Promise<Stored> {
  const faults: Diagnostic[] = [], requirementFaults: Diagnostic[] = [];
  const lent = project.libraries.flatMap(({ id, folders }) =>
    sourcesIn(folders.cases, "cases", faults).map((source) => ({ ...source, id }))
  );
  const corpus = loadCorpus([...ownSources(project.root, "cases", faults), ...lent], faults, project.language.limits);
  const libraryOf = ({ document }: Loaded<Case>): string => lent.find(({ file }) => file === document.file)?.id ?? "";
  const cases = corpus.cases.map(({ value, document }) => ({ value: caseNamed(value, project), document }));
  return {
    ...corpus,
    cases,
    ownCases: cases.filter((each) => libraryOf(each) === ""),
    libraryOf,
    differential: await loadFixtures(project),
    requirements: requirementsOf(project, requirementFaults),
    requirementFaults,
  };
}

async function loadFixtures(project: Project): Promise<Differential> {
  const faults: Diagnostic[] = [];
  const paths = fixturePaths(project.root, faults);
  if (paths.length === 0) return { fixtures: faults.length, scenarios: 0, faults, cases: [] };
  const checked = (await import("../differential.ts")).checkFixtures(project, paths);
  return { ...checked, faults: [...faults, ...checked.faults] };
}

/** The cases of one measure, the scenarios of fixtures among them. */
export function casesOf({ cases, differential }: Stored, measureId: string): Case[] {
  return [...cases.map(({ value }) => value), ...differential.cases].filter((each) => each.measureId === measureId);
}
