/** `.gitignore`, for a folder that git is not asked about. */
import { join, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { entryAt, usingFile } from "./files.ts";

export interface Rules {
  readonly folder: string;
  readonly patterns: Ignore;
}

export function rulesOf(folder: string): Rules[] {
  return [".git/info/exclude", ".gitignore"].map((name) => join(folder, name))
    .filter((path) => entryAt(path)?.isFile)
    .map((path) => ({
      folder,
      patterns: ignore({ ignorecase: false }).add(usingFile(path, () => Deno.readTextFileSync(path))),
    }));
}

/** The nearest file with something to say decides. */
export function isIgnored(path: string, isFolder: boolean, rules: readonly Rules[]): boolean {
  for (const { folder, patterns } of rules.toReversed()) {
    const within = path.slice(join(folder, sep).length).replaceAll(sep, "/");
    const { ignored, unignored } = patterns.test(isFolder ? `${within}/` : within);
    if (ignored || unignored) return ignored;
  }
  return false;
}
