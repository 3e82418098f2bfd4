import { type Trial, tryCases } from "../../core/corpus/acceptance.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { objections } from "../../core/judge.ts";
import { isEvaluatedElsewhere, type Sensors } from "../../core/reflection/relations.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import { type Document, located } from "../../dsl/document.ts";
import { printFaithfully } from "../../dsl/format.ts";
import type { CodeMutationLayer, Layer, MutationLayer, ReportedTrial, TestReport } from "../../report/model.ts";
import { messages } from "../messages.ts";
import { scaffoldIn } from "../project/corpus.ts";
import { inMeasure, type Project } from "../project/project.ts";
import { measureWarnings } from "../project/warnings.ts";
import { judgeMeta } from "./meta.ts";
import { mutate } from "./mutation.ts";
import { projectSensors } from "./reflection.ts";
import { loadStored } from "./stored.ts";

export interface TestOptions {
  readonly depth: "quick" | "plain" | "thorough";
  /** The one layer to report, when it is run as a verb of its own. */
  readonly only?: Layer;
  /** Evidence of the product as it is now, on which shadowed domain measures are measured. */
  readonly current?: Evidence;
  /** What the command line can say of itself. */
  readonly sensors?: Sensors;
  /** The round of code mutation that the project sets up, run by whoever has the plugin. */
  readonly codeMutation?: CodeMutationLayer;
}

/** Every layer runs, whatever the earlier ones found. `sensors` has all the facts that they produced. */
export async function testProject(
  project: Project,
  options: TestOptions,
): Promise<TestReport & { readonly sensors: Sensors }> {
  const { depth, only, codeMutation } = options;
  const stored = await loadStored(project);
  const { differential } = stored;
  const own = project.ownMeasures.map(({ value }) => value);
  const sources = [
    ...project.ownMeasures,
    ...project.ownMacros,
    ...stored.ownCases,
    ...project.ownDeclarations,
    ...stored.requirements,
  ];
  const trials = tryCases(stored.cases.map(({ value }) => value), project.catalog.measures).map((trial, i) =>
    reported(project, trial, stored.cases[i].document)
  );

  const scaffolds = [
    ...stored.scaffolds,
    ...[...project.ownMeasures, ...project.ownDeclarations].flatMap(({ document }) => scaffoldIn(document)),
  ];
  const exercised = new Set(
    [...trials.map((trial) => trial.case), ...differential.cases].map(({ measureId }) => measureId),
  );
  const withoutCases = own.filter((each) => !exercised.has(each.id) && !isEvaluatedElsewhere(each)).map(({ id }) => id);
  const syntaxFaults: Diagnostic[] = [...stored.requirementFaults];
  for (const { document } of sources) collecting(syntaxFaults, () => printFaithfully(document, project.macros));
  const sensors = { ...projectSensors(project, stored, trials), ...options.sensors };
  const meta = judgeMeta(project, sensors, trials, options.current);
  const mutation = depth === "quick" ? undefined : mutate(project, stored, trials, depth === "thorough");

  const unsound = stored.faults.length > 0 && only !== undefined;
  const fails: Record<Layer, boolean> = {
    andamio: scaffolds.length > 0,
    corpus: stored.faults.length > 0,
    medidas_sin_casos: withoutCases.length > 0,
    sintaxis: syntaxFaults.length > 0,
    aceptacion: unsound || (own.length > 0 && stored.size === 0) || trials.some((trial) => !trial.passed) ||
      [meta.policies, meta.watchers].some((each) => objections(each).length > 0),
    diferencial: differential.faults.length > 0,
    mutacion: mutation !== undefined && (unsound || mutationFails(mutation)),
    mutacion_de_codigo: codeMutationFails(codeMutation),
  };
  const failed = (Object.keys(fails) as Layer[]).filter((layer) => fails[layer] && layer === (only ?? layer));
  const measured = only === "diferencial"
    ? differential.fixtures
    : only === "mutacion"
    ? mutation!.mutants.length
    : only
    ? stored.size
    : sources.length + differential.fixtures;
  const isEmpty = measured === 0 && failed.length === 0 && !codeMutation?.round;
  return {
    kind: "test",
    exitCode: trials.some((trial) => trial.fault?.failedScalar) ? 2 : isEmpty || failed.length > 0 ? 1 : 0,
    only,
    isEmpty,
    failed,
    counts: {
      measures: own.length,
      catalog: project.catalog.measures.length,
      macros: project.ownMacros.length,
      cases: stored.size,
      relations: project.ownDeclarations.length,
    },
    places: new Map(
      [...stored.ownCases, ...project.ownMeasures].map(({ value, document }) => [value.id, placeOf(document)]),
    ),
    scaffolds,
    corpusFaults: stored.faults,
    withoutCases,
    syntaxFaults,
    warnings: project.ownMeasures.flatMap(measureWarnings),
    trials,
    meta,
    differential,
    mutation,
    codeMutation,
    sensors: { ...meta.sensors, ...mutation?.sensors },
  };
}

/** A case is pointed at by its label, which is what a wrong outcome disputes. */
function placeOf({ file, kind, spans, tree }: Document): string {
  return `${file}:${spans.find(tree, kind === "case" ? "etiqueta" : "1")?.line ?? 1}`;
}

function mutationFails({ survivors, unmutated, faults, policies }: MutationLayer): boolean {
  return [survivors, unmutated, faults, objections(policies, ["red"])].some((found) => found.length > 0);
}

function codeMutationFails({ round, faults }: CodeMutationLayer = { faults: [] }): boolean {
  return faults.length > 0 || (round !== undefined && round.exitCode !== 0);
}

function reported(project: Project, trial: Trial, document: Document): ReportedTrial {
  const { case: { measureId }, measure, outcome } = trial;
  const { file } = document;
  if (measureId !== null && !measure) {
    const unknown = messages.unknownMeasure(measureId, project.measures.keys());
    return { ...trial, file, fault: located(document, { ...unknown, path: "medida" }) };
  }
  if (outcome?.kind !== "error") return { ...trial, file };
  const fault = inMeasure(project, measure!, outcome.diagnostic);
  return { ...trial, file, fault: fault.file ? fault : located(document, { ...fault, path: "evidencia" }) };
}
