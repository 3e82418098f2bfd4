import { librariesUnder } from "../../app/library/discover.ts";
import { type Library, readLibrary } from "../../app/library/manifest.ts";
import { loadCorpus } from "../../app/project/corpus.ts";
import { standardMacros } from "../../app/project/embedded.ts";
import { loadDeclarations, loadMeasures } from "../../app/project/loading.ts";
import { allNamed, caseNamed, ownNamesOf } from "../../app/project/naming.ts";
import { sourcesIn } from "../../app/project/sources.ts";
import { tryCases } from "../../core/corpus/acceptance.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { canonicalForm } from "../../core/english/measure.ts";
import { relationsNamed } from "../../core/english/relations.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { survives, testMutants } from "../../core/mutation/run.ts";
import { canonicalRelation } from "../../core/names.ts";
import { RESERVED_RELATIONS } from "../../core/reflection/relations.ts";
import { mutantId } from "../../core/reflection/results.ts";
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import { spelled } from "../../dsl/keywords.ts";
import { loadMacro } from "../../dsl/load.ts";
import { joined, REMEDIES } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { thresholdText } from "../../report/verdict.ts";
import { messages } from "./messages.ts";

export function verifyLibrary({ folder }: { folder: string }): Notice {
  const notice = certify(libraryAt(folder), () => []);
  return notice.exitCode === 0 ? { ...notice, lines: [...notice.lines!, messages.notLookedAt] } : notice;
}

export function listLibrary({ folder }: { folder: string }): Notice {
  return certify(libraryAt(folder), measureLines);
}

/** The library's own folder, or a package's that holds just one. */
function libraryAt(folder: string): Library {
  const found = librariesUnder(folder);
  return found.length === 1 ? found[0] : readLibrary(folder);
}

/** A library stands alone: no project's macros, scalars or declarations help it. */
function certify(library: Library, describe: (measure: Measure) => TextLine[]): Notice {
  const faults: Diagnostic[] = [];
  const language = { scalars: BUILT_IN_SCALARS, limits: DEFAULT_LIMITS };
  const macros = standardMacros();
  const sources = (kind: keyof Library["folders"]) => sourcesIn(library.folders[kind], kind, faults);
  for (const source of sources("macros")) collecting(faults, () => loadMacro(source, macros));
  const loaded = loadMeasures(sources("measures"), { macros, language }, faults);
  const declarations = loadDeclarations(sources("relations"), faults);
  const ownNames = ownNamesOf([...loaded.values()].map((each) => each.value), declarations.values(), {
    sources: [],
    keysIn: "es",
  });
  const byId = allNamed(loaded, { language, ownNames }, faults);
  const measures = [...byId.values()].map((each) => each.value);
  const corpus = loadCorpus(sources("cases"), faults, language.limits);
  const trials = tryCases(corpus.cases.map(({ value }) => caseNamed(value, { ownNames, measures: byId })), measures);
  const mutants = testMutants(trials, language);

  const meant = (typed: string): string => ownNames.has(typed) ? typed : canonicalRelation(typed);
  const listed = library.relations.map(meant);
  const declared = [...declarations.keys()].map(meant);
  const fileOf = ({ id }: Measure): string | undefined => byId.get(id)?.document.file;
  faults.push(...corpus.scaffolds);
  if (measures.length === 0) faults.push(messages.noMeasures());
  for (const measure of measures) {
    for (const relation of relationsNamed(canonicalForm(measure))) {
      if (!listed.includes(relation)) faults.push(messages.unlistedRelation(measure.id, relation));
      else if (!RESERVED_RELATIONS.has(relation) && !declared.includes(relation)) {
        faults.push(messages.undeclaredRelation(relation));
      }
    }
    if (!trials.some((trial) => trial.measure === measure)) {
      faults.push({ ...messages.noCase(measure.id), file: fileOf(measure) });
    }
  }
  for (const [i, { case: { id, evidence, expected }, measure, passed }] of trials.entries()) {
    const { file } = corpus.cases[i].document;
    const empty = measure && expected !== "no-evidence" &&
      relationsRead(measure).find((relation) => !evidence.relations.get(relation)?.length);
    if (empty) faults.push({ ...messages.caseLacksRows(id, empty), file });
    if (!passed) faults.push({ ...messages.caseFails(id), file });
  }
  for (const [measure, alive] of Map.groupBy(mutants.filter(survives), (mutant) => mutant.measure)) {
    const fault = messages.survivor(mutantId(alive[0]), alive.length - 1, REMEDIES[alive[0].remedy]);
    faults.push({ ...fault, file: fileOf(measure) });
  }
  if (mutants.length > 0 && mutants.length !== library.mutants) {
    faults.push(messages.countDiffers(library.mutants, mutants.length));
  }
  if (faults.length > 0) return { kind: "notice", exitCode: 1, faults };
  const text = messages.certified(library.id, library.version, measures.length, trials.length, mutants.length);
  return { kind: "notice", exitCode: 0, lines: [{ tone: "good", text }, ...measures.flatMap(describe)] };
}

function measureLines(measure: Measure): TextLine[] {
  return [
    joined(`  ${measure.id}  ${thresholdText(measure)}  `, spelled("value", measure.segun)),
    `      ${measure.alcance}`,
  ];
}
