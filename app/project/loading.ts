import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import type { Measure } from "../../core/measure/plan.ts";
import type { Declaration } from "../../core/relation/declaration.ts";
import { located, type SourceText } from "../../dsl/document.ts";
import { loadDeclaration, type Loaded, loadMeasure } from "../../dsl/load.ts";
import { messages } from "./messages.ts";
import type { Workspace } from "./workspace.ts";

export interface Loader<T> {
  load(source: SourceText): Loaded<T>;
  nameOf(value: T): string;
  repeated(name: string, file: string): Diagnostic;
  /** Whether the file must be named after what it holds. */
  readonly namesItsFile?: boolean;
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
    const name = loader.nameOf(loaded.value),
      earlier = byName.get(name),
      stem = source.file.replace(/^.*\/|\.[a-z]+$/g, "");
    const report = (fault: Diagnostic): number =>
      faults.push(located(loaded.document, { ...fault, path: loaded.document.kind === "case" ? "id" : "1" }));
    if (earlier) report(loader.repeated(name, earlier.document.file));
    else byName.set(name, loaded);
    if (loader.namesItsFile && name !== stem) report(messages.fileName(name, stem));
  }
  return byName;
}

export function loadMeasures(
  sources: readonly SourceText[],
  { macros, language }: Pick<Workspace, "macros" | "language">,
  faults: Diagnostic[],
): Map<string, Loaded<Measure>> {
  return loadUnique(sources, faults, {
    load: (source) => loadMeasure(source, macros, language),
    nameOf: ({ id }) => id,
    repeated: messages.repeatedMeasure,
  });
}

export function loadDeclarations(
  sources: readonly SourceText[],
  faults: Diagnostic[],
): Map<string, Loaded<Declaration>> {
  return loadUnique(sources, faults, {
    load: loadDeclaration,
    nameOf: ({ name }) => name,
    repeated: messages.repeatedRelation,
  });
}
