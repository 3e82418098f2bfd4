/** The files of a source tree, as git would see them, with or without git. */
import { dirname, join, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { absolute, entriesIn, entryAt, usingFile } from "./files.ts";

/** Other people's code and caches, even where no `.gitignore` says so. */
const NEVER_ENTERED = [".git", ".hg", ".svn", "node_modules", "__pycache__"];

interface Rules {
  readonly folder: string;
  readonly patterns: Ignore;
}

/**
 * Absolute paths, each once, in a fixed order. What is named is taken even if ignored. A link is listed, and never
 * followed into a folder.
 */
export function filesIn(paths: readonly string[]): string[] {
  const found = new Set<string>();
  const visit = (folder: string, inherited: readonly Rules[]): void => {
    const rules = [...inherited, ...rulesOf(folder)];
    for (const { name, isDirectory, isFile, isSymlink } of entriesIn(folder)) {
      const path = join(folder, name);
      if (NEVER_ENTERED.includes(name) || isIgnored(path, isDirectory, rules)) continue;
      if (isFile || isSymlink) found.add(path);
      else if (isDirectory && !entryAt(join(path, "pyvenv.cfg"))) visit(path, rules);
    }
  };
  for (const path of paths.map(absolute)) {
    if (!usingFile(path, () => Deno.statSync(path)).isDirectory) found.add(path);
    else visit(path, rulesAbove(path));
  }
  return [...found];
}

/** `folder` and those above it, nearest first, as far as the top of its repository or else of the disk. */
export function foldersUp(folder: string): string[] {
  const isTop = folder === dirname(folder) || entryAt(join(folder, ".git"));
  return isTop ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

function rulesAbove(folder: string): Rules[] {
  const above = foldersUp(folder).slice(1).reverse(), inRepository = entryAt(join(above[0] ?? folder, ".git"));
  // With no repository, only what is at or under the current folder can be meant for this tree.
  const rules = above.filter((each) => inRepository || (each + sep).startsWith(absolute(".") + sep)).flatMap(rulesOf);
  return isIgnored(folder, true, rules) ? [] : rules;
}

function rulesOf(folder: string): Rules[] {
  return [".git/info/exclude", ".gitignore"].map((name) => join(folder, name))
    .filter((path) => entryAt(path)?.isFile)
    .map((path) => ({
      folder,
      patterns: ignore({ ignorecase: false }).add(usingFile(path, () => Deno.readTextFileSync(path))),
    }));
}

/** The nearest file with something to say decides. */
function isIgnored(path: string, isFolder: boolean, rules: readonly Rules[]): boolean {
  for (const { folder, patterns } of rules.toReversed()) {
    const within = path.slice(join(folder, sep).length).replaceAll(sep, "/");
    const { ignored, unignored } = patterns.test(isFolder ? `${within}/` : within);
    if (ignored || unignored) return ignored;
  }
  return false;
}
