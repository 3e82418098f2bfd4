import { dirname, join } from "node:path";
import { entryAt } from "../system/files.ts";
import type { Entry, Tree } from "./tree.ts";

/** Ignored, and needed to run anything. */
const DEPENDENCIES = ["node_modules", ".venv", "venv", "vendor", ".env"];

/** Another version of `root`: these files alone, with their folders and links to the dependencies that it has today. */
export function versionOf(root: string, files: ReadonlyMap<string, Entry>): Tree {
  const folders = new Set([...files.keys()].flatMap(foldersAbove));
  const dependencies = ["", ...[...folders].map((folder) => `${folder}/`)]
    .flatMap((prefix) => DEPENDENCIES.map((name) => prefix + name))
    .filter((path) => entryAt(join(root, path)))
    .map((path): [string, Entry] => [path, { kind: "link", to: join(root, path) }]);
  const entries = new Map<string, Entry>([...folders].map((path) => [path, { kind: "folder" }]));
  // Folders come first and keep their place, so that nothing is written through a link.
  for (const [path, entry] of [...files, ...dependencies]) if (!entries.has(path)) entries.set(path, entry);
  return { root, entries };
}

/** The outermost first. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === dirname(folder) ? [] : [...foldersAbove(folder), folder];
}
