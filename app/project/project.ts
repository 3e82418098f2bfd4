import { collecting, type Diagnostic, failIfAny } from "../../core/diagnostic.ts";
import type { Catalog } from "../../core/judge.ts";
import type { Measure } from "../../core/measure/plan.ts";
import type { Declaration } from "../../core/relation/declaration.ts";
import { located, type SourceText } from "../../dsl/document.ts";
import { loadDeclaration, type Loaded, loadMeasure } from "../../dsl/load.ts";
import { Refusal } from "../refusal.ts";
import { messages } from "./messages.ts";
import { ownSources } from "./sources.ts";
import { catalogRefusal, type OpenOptions, openWorkspace, type Workspace } from "./workspace.ts";

export interface Project extends Workspace {
  readonly root: string;
  /** The effective catalog, in load order. */
  readonly catalog: Catalog;
  readonly measures: ReadonlyMap<string, Loaded<Measure>>;
  readonly declarations: ReadonlyMap<string, Loaded<Declaration>>;
}

/** Loads every measure and declaration, or refuses with all their faults. The caller closes the project. */
export async function openProject(root: string, options: OpenOptions): Promise<Project> {
  const workspace = await openWorkspace(root, options);
  try {
    const { macros, language, config } = workspace;
    const faults = [...workspace.faults], relationFaults: Diagnostic[] = [];
    const measures = loadUnique(ownSources(root, "measures", faults), faults, {
      load: (source) => loadMeasure(source, macros, language),
      nameOf: (measure) => measure.id,
      repeated: messages.repeatedMeasure,
    });
    const declarations = loadUnique(ownSources(root, "relations", relationFaults), relationFaults, {
      load: loadDeclaration,
      nameOf: (declaration) => declaration.name,
      repeated: messages.repeatedRelation,
    });
    if (faults.length === 0 && relationFaults.length > 0) throw new Refusal("proyecto_invalido", relationFaults);
    failIfAny([...faults, ...relationFaults]);
    const catalog = {
      measures: [...measures.values()].map((each) => each.value),
      inherited: new Set<string>(),
      shadows: config.shadows,
    };
    return { ...workspace, root, catalog, measures, declarations };
  } catch (error) {
    workspace.close();
    throw catalogRefusal(workspace, error);
  }
}

/** A fault in a measure's tree, pointed at the line that the user wrote. */
export function inMeasure(project: Project, measure: Measure, diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.path === undefined) return diagnostic;
  return located(project.measures.get(measure.id)!.document, diagnostic, measure.tree);
}

export interface Loader<T> {
  load(source: SourceText): Loaded<T>;
  nameOf(value: T): string;
  repeated(name: string, file: string): Diagnostic;
}

export function loadUnique<T>(
  sources: readonly SourceText[],
  faults: Diagnostic[],
  loader: Loader<T>,
): Map<string, Loaded<T>> {
  const byName = new Map<string, Loaded<T>>();
  for (const source of sources) {
    const loaded = collecting(faults, () => loader.load(source));
    if (!loaded) continue;
    const name = loader.nameOf(loaded.value), earlier = byName.get(name);
    const path = loaded.document.kind === "case" ? "id" : "1";
    if (earlier) faults.push(located(loaded.document, { ...loader.repeated(name, earlier.document.file), path }));
    else byName.set(name, loaded);
  }
  return byName;
}
