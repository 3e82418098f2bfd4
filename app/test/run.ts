import { type Trial, tryCases } from "../../core/corpus/acceptance.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { survives, testMutants } from "../../core/mutation/run.ts";
import { suggest } from "../../core/suggest.ts";
import { type Document, located } from "../../dsl/document.ts";
import { printFaithfully } from "../../dsl/format.ts";
import type { Layer, MutationLayer, ReportedTrial, TestReport } from "../../report/model.ts";
import { messages } from "../messages.ts";
import { loadCorpus } from "../project/corpus.ts";
import { inMeasure, type Project } from "../project/project.ts";
import { ownSources } from "../project/sources.ts";
import { describeSurvivor } from "./survivors.ts";

/** Every layer runs, whatever the earlier ones found. */
export function testProject(project: Project, quick: boolean): TestReport {
  const readingFaults: Diagnostic[] = [];
  const corpus = loadCorpus(ownSources(project.root, "cases", readingFaults), readingFaults, project.language.limits);
  const own = [...project.measures.values()].filter((each) => !project.catalog.inherited.has(each.value.id));
  const sources = [...own, ...project.ownMacros, ...corpus.cases, ...project.declarations.values()];

  const trials = tryCases(corpus.cases.map((each) => each.value), project.catalog.measures)
    .map((trial, i) => reported(project, trial, corpus.cases[i].document));
  const exercised = new Set(trials.map((trial) => trial.case.measureId));
  const ownIds = own.map((each) => each.value.id);
  const withoutCases = ownIds.filter((id) => !exercised.has(id));
  const syntaxFaults: Diagnostic[] = [];
  for (const { document } of sources) collecting(syntaxFaults, () => printFaithfully(document, project.macros));
  const mutation = quick ? undefined : mutate(project, trials, ownIds);

  const outcomes: [Layer, boolean][] = [
    ["andamio", corpus.scaffolds.length > 0],
    ["corpus", corpus.faults.length > 0],
    ["medidas_sin_casos", withoutCases.length > 0],
    ["sintaxis", syntaxFaults.length > 0],
    ["aceptacion", (own.length > 0 && corpus.size === 0) || trials.some((trial) => !trial.passed)],
    ["mutacion", mutation !== undefined && mutation.survivors.length + mutation.unmutated.length > 0],
  ];
  const failed = outcomes.filter(([, fails]) => fails).map(([layer]) => layer);
  const isEmpty = sources.length === 0 && failed.length === 0;
  return {
    kind: "test",
    exitCode: trials.some((trial) => trial.fault?.failedScalar) ? 2 : isEmpty || failed.length > 0 ? 1 : 0,
    isEmpty,
    failed,
    counts: {
      measures: own.length,
      macros: project.ownMacros.length,
      cases: corpus.size,
      relations: project.declarations.size,
    },
    scaffolds: corpus.scaffolds,
    corpusFaults: corpus.faults,
    withoutCases,
    syntaxFaults,
    trials,
    mutation,
  };
}

function reported(project: Project, trial: Trial, document: Document): ReportedTrial {
  const { case: { measureId }, measure, outcome } = trial, { file } = document;
  if (measureId !== null && !measure) {
    const unknown = messages.unknownMeasure(measureId, suggest(measureId, project.measures.keys()));
    return { ...trial, file, fault: located(document, { ...unknown, path: "medida" }) };
  }
  if (outcome?.kind !== "error") return { ...trial, file };
  const fault = inMeasure(project, measure!, outcome.diagnostic);
  return { ...trial, file, fault: fault.file ? fault : located(document, { ...fault, path: "evidencia" }) };
}

function mutate(project: Project, trials: readonly Trial[], ownIds: readonly string[]): MutationLayer {
  const mutants = testMutants(trials, project.language);
  const mutated = new Set(mutants.map((mutant) => mutant.measure.id));
  const survivors = mutants.filter(survives).map((mutant) => describeSurvivor(project, mutant));
  return { mutants, survivors, unmutated: ownIds.filter((id) => !mutated.has(id)) };
}
