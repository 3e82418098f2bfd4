import { join, sep } from "node:path";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { measureName, relationName } from "../../core/names.ts";
import { nearest } from "../../core/suggest.ts";
import { extensionsOf, FORMATS, kindOfFile, type SourceText } from "../../dsl/document.ts";
import { entryAt, filesUnder, readSource, shownPath } from "../system/files.ts";
import { messages } from "../system/messages.ts";
import { hasEnglishExtension, isForeignFile } from "./layout.ts";
import { CONFIG_FILE, FOLDERS } from "./locate.ts";
import { messages as projectMessages } from "./messages.ts";

export type SourceKind = "measures" | "macros" | "relations" | "cases" | "requirements";

const ENDINGS: Readonly<Record<SourceKind, readonly string[]>> = {
  measures: [".oracle", ".json"],
  macros: [".oracle", ".json"],
  relations: [...extensionsOf("relation"), ".oracle", ".json"],
  cases: [...extensionsOf("case"), ".json"],
  requirements: extensionsOf("requirement"),
};

/** The sources of one kind in these folders. A folder that is not there has none. */
export function sourcesIn(folders: readonly string[], kind: SourceKind, faults: Diagnostic[]): SourceText[] {
  return readAll(withoutTwins(folders.flatMap((folder) => pathsIn(folder, ENDINGS[kind], faults)), faults), faults);
}

/** Whether a path from the project's root holds a source of this kind. An English `catalogs/` may also hold macros and declarations. */
export function isSourceOf(kind: SourceKind, path: string): boolean {
  if (!ENDINGS[kind].some((ending) => path.endsWith(ending))) return false;
  if (path.startsWith("catalogs/macros/")) return kind === "macros";
  if (path.startsWith("catalogs/") && kind === "relations") return kindOfFile(path) === "relation";
  return FOLDERS[kind].some((folder) => path.startsWith(`${folder}/`));
}

export function ownSources(root: string, kind: SourceKind, faults: Diagnostic[]): SourceText[] {
  const paths = FOLDERS[kind].flatMap((name) => pathsIn(join(root, name), ENDINGS[kind], faults));
  if (kind === "relations" || kind === "macros") paths.push(...pathsIn(join(root, "catalogs"), ENDINGS[kind], []));
  const ours = paths.filter((path) =>
    isSourceOf(kind, path.slice(join(root, sep).length).replaceAll(sep, "/")) && !isForeignFile(root, path)
  );
  return readAll(withoutTwins(ours, faults), faults);
}

/** Of `a.caso` and `a.case`, nobody could tell which one counts. */
function withoutTwins(paths: readonly string[], faults: Diagnostic[]): string[] {
  const all = new Set(paths);
  return paths.filter((path) => {
    if (!hasEnglishExtension(path)) return true;
    const twin = path.replace(/\.[a-z]+$/, FORMATS[kindOfFile(path)!].extension.es);
    if (all.has(twin)) faults.push({ ...projectMessages.twinFiles(shownPath(twin)), file: shownPath(path) });
    return !all.has(twin);
  });
}

/** Whether the project's rules or shadows name these relations or measures, even misspelt. Loading them costs far more. */
export function rulesMention(root: string, names: readonly string[]): boolean {
  const sources = [
    ownSources(root, "measures", []),
    ownSources(root, "macros", []),
    readAll([join(root, CONFIG_FILE)], []),
  ];
  const text = sources.flat().map((source) => source.text).join("\n");
  const longNames = new Set(text.match(/\w+_\w+/g));
  const spellings = [...new Set(names.flatMap((name) => [name, measureName(name).en, relationName(name).en]))];
  return spellings.some((name) => text.includes(name)) || [...longNames].some((word) => nearest(word, spellings));
}

function pathsIn(folder: string, endings: readonly string[], faults: Diagnostic[]): string[] {
  const entry = entryAt(folder);
  if (entry?.isSymlink) faults.push(messages.symlink(shownPath(folder)));
  return entry && !entry.isSymlink ? collecting(faults, () => filesUnder(folder, endings, faults)) ?? [] : [];
}

function readAll(paths: readonly string[], faults: Diagnostic[]): SourceText[] {
  return paths.flatMap((path) => collecting(faults, () => readSource(path)) ?? []);
}
