import { join, sep } from "node:path";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import { entryAt, filesUnder, readSource, shownPath } from "../system/files.ts";
import { messages } from "../system/messages.ts";
import { FOLDERS } from "./locate.ts";

export type SourceKind = "measures" | "macros" | "relations" | "cases" | "requirements";

const ENDINGS: Readonly<Record<SourceKind, readonly string[]>> = {
  measures: [".oracle", ".json"],
  macros: [".oracle", ".json"],
  relations: [".relacion", ".oracle", ".json"],
  cases: [".caso", ".json"],
  requirements: [".requisito"],
};

/** The sources of one kind in these folders. A folder that is not there has none. */
export function sourcesIn(folders: readonly string[], kind: SourceKind, faults: Diagnostic[]): SourceText[] {
  return readAll(folders.flatMap((folder) => pathsIn(folder, ENDINGS[kind], faults)), faults);
}

/** The project's own sources. An English `catalogs/` may also hold a `macros/` folder, and declarations beside its measures. */
export function ownSources(root: string, kind: SourceKind, faults: Diagnostic[]): SourceText[] {
  const catalogs = join(root, "catalogs"), macros = join(catalogs, "macros");
  const paths = FOLDERS[kind].flatMap((name) => pathsIn(join(root, name), ENDINGS[kind], faults));
  if (kind === "relations") paths.push(...pathsIn(catalogs, [".relacion"], []));
  if (kind === "macros") paths.push(...pathsIn(macros, ENDINGS.macros, []));
  return readAll(kind === "measures" ? paths.filter((path) => !path.startsWith(macros + sep)) : paths, faults);
}

function pathsIn(folder: string, endings: readonly string[], faults: Diagnostic[]): string[] {
  const entry = entryAt(folder);
  if (entry?.isSymlink) faults.push(messages.symlink(shownPath(folder)));
  return entry && !entry.isSymlink ? collecting(faults, () => filesUnder(folder, endings, faults)) ?? [] : [];
}

function readAll(paths: readonly string[], faults: Diagnostic[]): SourceText[] {
  return paths.flatMap((path) => collecting(faults, () => readSource(path)) ?? []);
}
