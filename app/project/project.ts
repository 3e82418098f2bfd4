import { join } from "node:path";
import { type Diagnostic, failIfAny } from "../../core/diagnostic.ts";
import { treeAsWritten } from "../../core/english/measure.ts";
import type { Catalog, Judgement } from "../../core/judge.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import type { Declaration } from "../../core/relation/declaration.ts";
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import { suggest } from "../../core/suggest.ts";
import { isBuiltInFile } from "../../core/names.ts";
import { located, type SourceText } from "../../dsl/document.ts";
import type { Loaded } from "../../dsl/load.ts";
import { unquotedDateHelp } from "../../dsl/slips.ts";
import { Refusal } from "../refusal.ts";
import { entryAt, shownPath } from "../system/files.ts";
import { messages as fileMessages } from "../system/messages.ts";
import { embedded, translationIn } from "./embedded.ts";
import { isBuiltIn, withEnglishPlace } from "./in_english.ts";
import { loadDeclarations, loadMeasures } from "./loading.ts";
import { FOLDERS } from "./locate.ts";
import { messages } from "./messages.ts";
import { allNamed, configNamed, idMeant, type Naming, ownNamesOf } from "./naming.ts";
import { PROFILE_CATALOGS } from "./profiles.ts";
import { ownSources, sourcesIn } from "./sources.ts";
import { catalogRefusal, type OpenOptions, openWorkspace, type Workspace } from "./workspace.ts";

export interface Project extends Workspace, Naming {
  readonly root: string;
  /** The effective catalog, in load order: base, profiles, libraries, own. */
  readonly catalog: Catalog;
  readonly measures: ReadonlyMap<string, Loaded<Measure>>;
  readonly ownMeasures: readonly Loaded<Measure>[];
  readonly declarations: ReadonlyMap<string, Declaration>;
  readonly ownDeclarations: readonly Loaded<Declaration>[];
}

/** Loads every measure and declaration, or refuses with all their faults. The caller closes the project. */
export async function openProject(root: string, options: OpenOptions): Promise<Project> {
  const workspace = await openWorkspace(root, options);
  try {
    return assemble(root, workspace, options);
  } catch (error) {
    workspace.close();
    throw catalogRefusal(workspace, error);
  }
}

function assemble(root: string, workspace: Workspace, options: OpenOptions): Project {
  const { profileRoots = [], skipsFaultyFiles, onlyMeasures } = options;
  const { config, libraries } = workspace, faults = [...workspace.faults], setUpFaults: Diagnostic[] = [];
  const base = (ending: string): SourceText[] => config.baseCatalog ? embedded("base", ending) : [];
  const fromLibraries = (kind: "measures" | "relations"): SourceText[] =>
    libraries.flatMap((library) => sourcesIn(library.folders[kind], kind, faults));

  const ownRelations = ownSources(root, "relations", setUpFaults);
  const declared = loadDeclarations([...fromLibraries("relations"), ...ownRelations], setUpFaults);
  const baseDeclared = loadDeclarations([...base(".relacion"), ...profileDeclarations(config.profiles)], setUpFaults);
  const ownFaults: Diagnostic[] = [], ownMeasures = ownSources(root, "measures", ownFaults);
  // Profiles share folders, and a project may hold a profile's very files as its own.
  const fromProfiles = config.profiles.flatMap((name) => profileSources(name, profileRoots, setUpFaults))
    .filter(({ file }, i, all) => all.findIndex((each) => each.file === file) === i)
    .filter(({ text }) => !ownMeasures.some((each) => withoutComments(each.text) === withoutComments(text)));
  const builtIn = [...base(".oracle"), ...fromProfiles];

  // Inherited measures mean the same in every project, so a project's own function never stands in for a built-in one there.
  const plain = {
    ...workspace,
    language: { ...workspace.language, scalars: new Map([...workspace.language.scalars, ...BUILT_IN_SCALARS]) },
  };
  const lent = loadMeasures([...builtIn, ...fromLibraries("measures")], plain, faults);
  faults.push(...ownFaults);
  const measureFaults: Diagnostic[] = [];
  const written = loadMeasures(ownMeasures, workspace, measureFaults);
  const ownFiles = ownRelations.map(({ file }) => file);
  const isOwn = ({ document }: Loaded<Declaration>): boolean => ownFiles.includes(document.file);
  const ofOthers = [...lent.values()].filter((each) => !isBuiltIn(each)).map(({ value }) => value);
  const ownNames = ownNamesOf(
    [...ofOthers, ...[...written.values()].map(({ value }) => value)],
    declared.values(),
    config,
  );
  // Nor does a name that the project takes change what an inherited measure reads.
  const lentNames = ownNamesOf(ofOthers, [...declared.values()].filter((each) => !isOwn(each)), {
    ...config,
    sources: [],
  });
  const inherited = allNamed(lent, { ...plain, ownNames: lentNames }, faults);
  const own = allNamed(written, { ...workspace, ownNames }, faults);
  const namedConfig = configNamed(config, { ownNames }, setUpFaults);
  const needsNoTrust = workspace.unrun !== undefined &&
    onlyMeasures?.map((typed) => idMeant({ ownNames }, typed)).every((id) => own.has(id) || inherited.has(id));
  faults.push(...measureFaults.filter((fault) => !(needsNoTrust && fault.unknownScalar)));
  for (const [id, { document }] of own) {
    if (inherited.has(id)) {
      faults.push(located(document, { ...messages.repeatedMeasure(id, inherited.get(id)!.document.file), path: "1" }));
    }
  }
  if (!skipsFaultyFiles) {
    if (faults.length === 0 && setUpFaults.length > 0) throw new Refusal("proyecto_invalido", setUpFaults);
    failIfAny([...faults, ...setUpFaults]);
  }

  // A project that gives a base relation's name another meaning is not judged by measures written for the first.
  const isRedeclared = (relation: string): boolean => baseDeclared.has(relation) && declared.has(relation);
  const binding = [...inherited].filter(([, { value, document }]) =>
    value.ambito !== "del_origen" && !(isBuiltInFile(document.file) && relationsRead(value).some(isRedeclared))
  );
  const measures = new Map([...binding, ...own]);
  return {
    ...workspace,
    config: namedConfig,
    ownNames,
    root,
    measures,
    ownMeasures: [...own.values()],
    declarations: new Map([...baseDeclared, ...declared].map(([name, { value }]) => [name, value])),
    ownDeclarations: [...declared.values()].filter(isOwn),
    catalog: catalogOf([...measures.values()], new Set(binding.map(([id]) => id)), namedConfig.shadows),
  };
}

/** A copy of an earlier release's file differs from today's in its notes. */
function withoutComments(text: string): string {
  return text.replace(/^ *#.*\n/gm, "");
}

export function catalogOf(
  measures: readonly Loaded<Measure>[],
  inherited: ReadonlySet<string>,
  shadows: Catalog["shadows"],
): Catalog {
  const english = new Map(measures.map(({ value, document }) => [value.id, translationIn(document.text)]));
  const files = new Map(measures.map(({ value, document }) => [value.id, document.file]));
  return { measures: measures.map(({ value }) => value), inherited, shadows, english, files };
}

function profileDeclarations(names: readonly string[]): SourceText[] {
  const folders = Object.entries(PROFILE_CATALOGS).flatMap(([name, folders]) => names.includes(name) ? folders : []);
  return [...new Set(folders)].flatMap((folder) => embedded(folder, ".relacion"));
}

/** A host's profile root holds `<name>/catalogos` or `<name>/catalogs`. */
function profileSources(name: string, roots: readonly string[], faults: Diagnostic[]): SourceText[] {
  for (const root of roots) {
    if (!entryAt(root)?.isDirectory) {
      faults.push(entryAt(root)?.isSymlink ? fileMessages.symlink(root) : fileMessages.notFound(root));
    }
  }
  const folders = roots.flatMap((root) => FOLDERS.measures.map((folder) => join(root, name, folder))).filter((folder) =>
    entryAt(folder)
  );
  const builtIn = Object.keys(PROFILE_CATALOGS);
  // A host's own profile may have the name of any of ours but the original's.
  const isOurs = builtIn.includes(name) && (name === "python" || folders.length === 0);
  const places = [...isOurs ? ["oracle:"] : [], ...folders.map(shownPath)];
  if (places.length === 0) faults.push(messages.unknownProfile(name, suggest(name, builtIn)));
  if (places.length > 1) faults.push(messages.profileTwice(name, places.join(", ")));
  return isOurs && folders.length === 0
    ? PROFILE_CATALOGS[name].flatMap((folder) => embedded(folder, ".oracle"))
    : sourcesIn(folders, "measures", faults);
}

/** The judgement, with each of its errors pointed at the line that the user wrote. */
export function locateErrors(project: Pick<Project, "measures">, judgement: Judgement): Judgement {
  const errors = judgement.errors.map(({ measure, diagnostic }) => ({
    measure,
    diagnostic: inMeasure(project, measure, diagnostic),
  }));
  return { ...judgement, errors };
}

/** A fault in a measure's tree, pointed at the line that the user wrote. */
export function inMeasure(project: Pick<Project, "measures">, measure: Measure, diagnostic: Diagnostic): Diagnostic {
  const loaded = project.measures.get(measure.id);
  if (diagnostic.path === undefined || !loaded) return diagnostic;
  const placed = isBuiltIn(loaded) ? withEnglishPlace(loaded, diagnostic) : diagnostic;
  const found = located(loaded.document, placed, treeAsWritten(measure));
  const { span, sourceLine, help } = found;
  const marked = span && sourceLine?.slice(span.column - 1, span.column - 1 + span.length);
  return help || !marked ? found : { ...found, help: unquotedDateHelp(marked) };
}
