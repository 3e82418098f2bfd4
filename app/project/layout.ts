/** Which of its two names a folder or an extension has in one project. */
import { join } from "node:path";
import { collecting, type Diagnostic, type Lang } from "../../core/diagnostic.ts";
import { type DocumentKind, FORMATS, kindOfFile } from "../../dsl/document.ts";
import { entryAt, filesUnder, readSource, relativePath, textOrNothing } from "../system/files.ts";
import { CONFIG_FILE, FOLDERS } from "./locate.ts";

export type FolderKind = keyof typeof FOLDERS;

const FOLDER_OF = { measure: "measures", case: "cases", relation: "relations", requirement: "requirements" } as const;

/** A line that no other tool's `.case`, `.relation` or `.requirement` is likely to have. */
const OUR_LINE =
  /^\uFEFF?(case|caso|relation|relacion|requirement|requisito) \S+:\s*$|^\s*((evidence|evidencia):|blind_spot |measured_by |unmeasured )/m;

/** The language of a project's folders: that of its catalog's, or `lang` if it has none yet. */
export function layoutLanguage(root: string, lang: Lang): Lang {
  const [spanish, english] = FOLDERS.measures.map((name) => entryAt(join(root, name)));
  return spanish ? "es" : english ? "en" : lang;
}

/** Where a new file of this kind goes: the folder that the project has, or else the one in its language. */
export function folderFor(root: string, kind: FolderKind, lang: Lang): string {
  const names: readonly string[] = FOLDERS[kind];
  const present = names.find((name) => entryAt(join(root, name)));
  return join(root, present ?? names.at(layoutLanguage(root, lang) === "en" ? -1 : 0)!);
}

/** The extension that the project's files of this kind have. With none yet, English only if all else is. */
export function extensionFor(root: string, kind: DocumentKind, lang: Lang): string {
  const { es, en } = FORMATS[kind].extension;
  const folders = FOLDERS[FOLDER_OF[kind]].map((name) => join(root, name));
  const paths = folders.flatMap((folder) => entryAt(folder)?.isDirectory ? filesUnder(folder, [es, en], []) : []);
  if (paths.some((path) => path.endsWith(es))) return es;
  if (paths.some((path) => OUR_LINE.test(textOrNothing(path)))) return en;
  return lang === "en" && layoutLanguage(root, lang) === "en" ? en : es;
}

/** The path for a new file, from its path in its kind's folder, with no extension. */
export function newFilePath(root: string, kind: DocumentKind, name: string, lang: Lang): string {
  return join(folderFor(root, FOLDER_OF[kind], lang), name + extensionFor(root, kind, lang));
}

/** A project from before the English names may have files of its own under them. One with English keys is not that old. */
export function hasEnglishKeys(root: string): boolean {
  const text = textOrNothing(join(root, CONFIG_FILE));
  return text.includes('"schema"') && !text.includes('"esquema"');
}

export function hasEnglishExtension(path: string): boolean {
  const kind = kindOfFile(path);
  return kind !== undefined && !path.endsWith(FORMATS[kind].extension.es);
}

/** Whether a file with an English extension is the project's own business, and no source of ours, however faulty. */
export function isForeignFile(root: string, path: string): boolean {
  return hasEnglishExtension(path) && !hasEnglishKeys(root) &&
    !OUR_LINE.test(collecting([], () => readSource(path))?.text ?? "");
}

/** The fixtures' files. A `differential/` that holds none of ours is left alone, unless the keys are English. */
export function fixturePaths(root: string, faults: Diagnostic[]): string[] {
  return FOLDERS.fixtures.flatMap((name, at) => {
    const folder = join(root, name);
    if (!entryAt(folder, true)?.isDirectory) return [];
    const found: Diagnostic[] = [];
    const paths = filesUnder(folder, [".json"], found).filter((path) => !relativePath(folder, path).includes("/"));
    const isFixture = (path: string): boolean => textOrNothing(path).includes("oracle.diferencial/");
    if (at > 0 && !hasEnglishKeys(root) && !paths.some(isFixture)) return [];
    faults.push(...found);
    return paths;
  });
}
