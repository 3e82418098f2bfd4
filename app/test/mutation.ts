import { type Trial, tryCases } from "../../core/corpus/acceptance.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { survives, type TestedMutant, testMutants } from "../../core/mutation/run.ts";
import { namesMutant, thoroughMutantsOf } from "../../core/mutation/thorough.ts";
import { mutantMeant } from "../../core/names.ts";
import { isEvaluatedElsewhere, type Sensors } from "../../core/reflection/relations.ts";
import { mutantId, mutationSensors } from "../../core/reflection/results.ts";
import type { MutationLayer } from "../../report/model.ts";
import { messages } from "../messages.ts";
import { CONFIG_FILE } from "../project/locate.ts";
import type { Project } from "../project/project.ts";
import { judgeSensed } from "./meta.ts";
import { mutantSet } from "./mutant_set.ts";
import type { Stored } from "./stored.ts";
import { describeSurvivor } from "./survivors.ts";

export function mutate(
  project: Project,
  stored: Stored,
  caseTrials: readonly Trial[],
  isAskedForAll: boolean,
): MutationLayer & { readonly sensors: Sensors } {
  const { catalog, config: { equivalents } } = project;
  const trials = [...caseTrials, ...tryCases(stored.differential.cases, catalog.measures)];
  const mutants = testMutants(trials, project.language, mutantSet(project.config, isAskedForAll));
  const alive = mutants.filter(survives);
  const mutated = new Set(mutants.map(({ measure }) => measure));
  const tried = new Set(trials.map(({ measure }) => measure));
  const sensors = mutationSensors(catalog, trials, mutants, equivalents);
  return {
    mutants,
    isThorough: isAskedForAll || project.config.mutatesThoroughly,
    isThoroughByFlag: isAskedForAll && !project.config.mutatesThoroughly,
    survivors: alive.filter((mutant) => !equivalents.has(mutantId(mutant))).map((mutant) =>
      describeSurvivor(project, mutant)
    ),
    equivalents: alive.filter((mutant) => equivalents.has(mutantId(mutant))).map((mutant) => ({
      id: mutantId(mutant),
      reason: equivalents.get(mutantId(mutant))!,
    })),
    unmutated: project.ownMeasures.map(({ value }) => value).filter((measure) =>
      !mutated.has(measure) && (tried.has(measure) || !isEvaluatedElsewhere(measure))
    ).map(({ id }) => id),
    faults: [
      ...stored.differential.faults.length > 0 ? [messages.unsoundFixtures()] : [],
      ...staleDeclarations(project, mutants),
    ],
    policies: judgeSensed(project, catalog.measures, sensors),
    sensors,
  };
}

/** A declaration is stale when its mutant is gone, or when a case kills it after all. */
function staleDeclarations({ config, measures }: Project, mutants: readonly TestedMutant[]): Diagnostic[] {
  return [...config.equivalents.keys()].flatMap((id) => {
    const measure = measures.get(id.split("·")[0])?.value;
    if (!measure || !namesMutant(measure, id.slice(measure.id.length + 1))) {
      const existing = measure ? thoroughMutantsOf(measure).map(({ name }) => mutantId({ measure, name })) : [];
      return [messages.noSuchMutant(id, mutantMeant(id, existing))];
    }
    return mutants.some((mutant) => mutantId(mutant) === id && !survives(mutant)) ? [messages.notEquivalent(id)] : [];
  }).map((fault) => ({ ...fault, file: CONFIG_FILE }));
}
