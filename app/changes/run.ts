/** What a project's rules stopped catching since a git ref. */
import { join } from "node:path";
import { PLUGIN_MEASURES } from "../../catalogs/ids.embedded.ts";
import type { Case } from "../../core/corpus/case.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { inCanonicalSpelling } from "../../core/english/evidence.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { readsToday } from "../../core/measure/uses.ts";
import { sameJson } from "../../core/value.ts";
import { isBuiltInFile } from "../../core/names.ts";
import type { SourceText } from "../../dsl/document.ts";
import { type Loaded, loadMacro } from "../../dsl/load.ts";
import { type Config, parseConfig, readConfig } from "../project/config.ts";
import { ENGLISH_KEYS, keyName } from "../project/config_keys.ts";
import { loadCorpus } from "../project/corpus.ts";
import { embedded, standardMacros } from "../project/embedded.ts";
import { loadDeclarations, loadMeasures } from "../project/loading.ts";
import { CONFIG_FILE, FOLDERS } from "../project/locate.ts";
import { allNamed, configNamed, idMeant, type Naming, ownNamesOf } from "../project/naming.ts";
import type { Project } from "../project/project.ts";
import { isSourceOf, ownSources, type SourceKind, sourcesIn } from "../project/sources.ts";
import { SCALARS_FILES } from "../project/workspace.ts";
import { checked, type Path } from "../settings/check.ts";
import { filled, listOf, mapping } from "../settings/schemas.ts";
import { decodeText } from "../system/encoding.ts";
import { shownPath } from "../system/files.ts";
import { type Change, loosened, measureChanges, redChanges } from "./measure.ts";
import { words } from "./messages.ts";

export type RuleChange = Change & { readonly id: string; readonly file?: string };

/** Where a project's rules are, from its root. */
export const RULE_PATHS: readonly string[] = [CONFIG_FILE, ...FOLDERS.measures, ...FOLDERS.macros, ...FOLDERS.cases];

/** A declaration may take an English name from Oracle's facts, and so decide what a measure reads. */
export const EARLIER_PATHS: readonly string[] = [...RULE_PATHS, ...FOLDERS.relations];

export interface EarlierRules extends Naming {
  readonly config: Config;
  readonly measures: ReadonlyMap<string, Loaded<Measure>>;
  readonly cases: readonly SourceText[];
  readonly unloadable: readonly Diagnostic[];
  /** How today's sources of evidence differ. Telling takes libraries that are loaded on use. */
  readonly ofSources: readonly RuleChange[];
}

/** `files` holds what was under `EARLIER_PATHS`. Each is shown as its path after `prefix`. */
export async function earlierRules(
  project: Project,
  files: ReadonlyMap<string, Uint8Array>,
  prefix: string,
): Promise<EarlierRules> {
  const source = (path: string): SourceText => ({ file: prefix + path, text: decodeText(files.get(path)!) });
  const earlier = (kind: SourceKind): SourceText[] =>
    [...files.keys()].filter((path) => isSourceOf(kind, path)).map(source);
  const written = await (files.has(CONFIG_FILE) ? parseConfig(source(CONFIG_FILE)) : readConfig(undefined));

  // The earlier side expands with the macros of its own day, or an edit to a macro would hide on both sides.
  const macros = new Map(project.macros);
  const unloadable: Diagnostic[] = [];
  const standard = embedded("macros", ".oracle").map(({ text }) => text);
  for (const { value: { name } } of project.ownMacros) {
    const replaced = standardMacros().get(name);
    if (replaced) macros.set(name, replaced);
    else macros.delete(name);
  }
  for (const each of earlier("macros")) {
    if (!standard.includes(each.text)) collecting(unloadable, () => loadMacro(each, macros, project.language.scalars));
  }
  const loaded = loadMeasures(
    earlier("measures"),
    { macros: new Map([...standardMacros(), ...macros]), language: project.language },
    unloadable,
  );
  const lent = [...project.measures.values()].filter((each) =>
    !isBuiltInFile(each.document.file) && !project.ownMeasures.includes(each)
  );
  const ofLibraries = project.libraries.flatMap(({ folders }) => sourcesIn(folders.relations, "relations", []));
  const declared = loadDeclarations([...ofLibraries, ...earlier("relations")], []).values();
  const ownNames = ownNamesOf([...lent, ...loaded.values()].map(({ value }) => value), declared, written);
  const measures = allNamed(loaded, { ...project, ownNames }, unloadable);
  const config = configNamed(written, { ownNames }, []);
  return {
    config,
    ownNames,
    measures,
    cases: earlier("cases"),
    unloadable,
    ofSources: await changesOfSources(config, project),
  };
}

async function changesOfSources({ sources }: Config, { config, root }: Project): Promise<RuleChange[]> {
  if (sources.length === 0 || JSON.stringify(sources) === JSON.stringify(config.sources)) return [];
  const changes = await (await import("./sources.ts")).sourceChanges(sources, config.sources, root);
  return changes.map((change) => ({ ...change, file: shownPath(join(root, CONFIG_FILE)) }));
}

/** What measures depend on, and no comparison can read. */
export function watchedPaths({ config }: Project): string[] {
  return [...SCALARS_FILES, ...FOLDERS.relations, ...sensorsOf(config)];
}

/** `changed` are the files at or under `watchedPaths` that differ. */
export function ruleChanges(project: Project, earlier: EarlierRules, changed: readonly string[]): RuleChange[] {
  const casesBefore = comparableCases(earlier.cases, earlier, project);
  const casesAfter = comparableCases(ownSources(project.root, "cases", []), project, project);
  const changes: RuleChange[] = earlier.unloadable.map((fault) => ({
    id: fault.file ?? "",
    kind: "no_carga",
    message: words.notReplayed(fault.message.es),
  }));
  for (const [id, { value, document }] of earlier.measures) {
    const after = project.measures.get(id);
    if (!after) {
      changes.push({ id, kind: "medida_borrada", message: words.measureDeleted });
      continue;
    }
    const cases = [...casesBefore, ...casesAfter].filter(({ measureId }) => measureId === id);
    const softened = redChanges(document.text, after.document.text);
    for (const change of [...measureChanges(value, after.value, cases, project), ...softened]) {
      changes.push({ id, file: after.document.file, ...change });
    }
  }
  for (const [id, { document }] of project.measures) {
    if (earlier.measures.has(id) || !PLUGIN_MEASURES.includes(id)) continue;
    changes.push({ id, file: document.file, kind: "reemplazo", message: words.builtInReplaced });
  }
  return [
    ...changes,
    ...caseChanges(casesBefore, casesAfter, project),
    ...configChanges(earlier.config, project.config),
    ...earlier.ofSources,
    ...changed.map((id): RuleChange => ({ id, kind: "dependencia", message: words.fileChanged })),
  ];
}

/** In their canonical spelling, so that a case that was only respelt is the same case. */
function comparableCases(sources: readonly SourceText[], side: EarlierRules | Project, project: Project): Case[] {
  return loadCorpus(sources, [], project.language.limits).cases.map(({ value }) => {
    const measureId = value.measureId === null ? null : idMeant(side, value.measureId);
    const measure = (side.measures.get(measureId ?? "") ?? project.measures.get(measureId ?? ""))?.value;
    return measure ? inCanonicalSpelling(measure, { ...value, measureId }, side.ownNames) : { ...value, measureId };
  });
}

function sensorsOf({ sensors, keysIn }: Config): string[] {
  const locate = (_: Path, diagnostic: Diagnostic): Diagnostic => ({ ...diagnostic, file: CONFIG_FILE });
  const schema = mapping({ sensores: listOf(filled) }, { english: ENGLISH_KEYS });
  return checked(schema, { data: { [keyName("sensores")[keysIn]]: sensors }, locate }).sensores;
}

function* caseChanges(before: readonly Case[], after: readonly Case[], { measures }: Project): Iterable<RuleChange> {
  const now = new Map(after.map(({ id, document }) => [id, document]));
  for (const { id, document, measureId } of before) {
    const measure = measures.get(measureId ?? "")?.value;
    const inputs = measure && readsToday(measure) ? ["evidencia", "fecha"] : ["evidencia"];
    const [label, newLabel] = [document, now.get(id)].map((each) => displayed(each?.get("etiqueta") ?? null));
    if (!now.has(id)) yield { id, kind: "caso", message: words.caseDeleted };
    else if (label !== newLabel) yield { id, kind: "caso", message: words.labelChanged(label, newLabel) };
    else if (inputs.some((field) => !sameJson(document.get(field), now.get(id)!.get(field)))) {
      yield { id, kind: "caso", message: words.evidenceChanged };
    }
  }
}

function* configChanges(before: Config, after: Config): Iterable<RuleChange> {
  for (const [id, { cota, porque }] of after.shadows) {
    const earlier = before.shadows.get(id);
    if (!earlier) yield { id, kind: "sombra", message: words.newShadow };
    else if (earlier.cota !== undefined && (cota === undefined || cota > earlier.cota)) {
      const change = words.cotaRaised(String(earlier.cota), String(cota ?? "∞"));
      yield { id, ...loosened("sombra", change, earlier.porque, porque) };
    }
  }
  for (const id of after.equivalents.keys()) {
    if (!before.equivalents.has(id)) yield { id, kind: "equivalente", message: words.newEquivalent };
  }
  if (before.mutatesThoroughly && !after.mutatesThoroughly) {
    yield { id: "mutacion_de_medidas", kind: "catalogo", message: words.fewerMutants };
  }
  for (const id of sensorsOf(before)) {
    if (!sensorsOf(after).includes(id)) yield { id, kind: "catalogo", message: words.sensorUnwatched };
  }
  for (const id of catalogsOf(before)) {
    if (!catalogsOf(after).includes(id)) yield { id, kind: "catalogo", message: words.catalogDropped };
  }
}

function catalogsOf({ baseCatalog, profiles, libraries }: Config): string[] {
  return [...baseCatalog ? ["catalogo_base"] : [], ...profiles, ...libraries];
}
