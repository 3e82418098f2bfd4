/** The files that a source's paths give. */
import { isAbsolute, join } from "node:path";
import { Fault, type Message } from "../../core/diagnostic.ts";
import { entriesIn, entryAt, relativePath, shownPath } from "../system/files.ts";
import { formatByName } from "./format.ts";
import { messages } from "./messages.ts";
import { isGlob, type Source, splitGlob, STANDARD_INPUT } from "./source.ts";

/** A search goes into one of these only if the path names it. */
const NOT_SEARCHED = [".git", "node_modules"];
/** What macOS, editors and Office leave beside a file. */
const LITTER = /^(\.[_#]|~\$|\.~lock\.|\.DS_Store$)/;

export interface MatchedFile {
  readonly path: string;
  /** It was written out, not found by a search. */
  readonly isNamed: boolean;
}

/** In the order of the paths, and under each by name. A path that gives no file is a fault. */
export async function filesOf(source: Source, notes: Message[]): Promise<MatchedFile[]> {
  const files: MatchedFile[] = [];
  for (const written of source.paths) {
    const path = placed(written, source);
    const entry = written === STANDARD_INPUT ? undefined : entryAt(path, true);
    if (entry ? !entry.isDirectory : !isGlob(written)) {
      files.push({ path, isNamed: true });
      continue;
    }
    const found = await withoutExcluded(entry ? filesBelow(path, Infinity) : await globbed(written, source), source);
    const kept = entry && source.options.readAs === undefined ? ofKnownFormats(path, found, notes) : found;
    if (kept.length === 0) throw new Fault(entry ? messages.emptyFolder(written) : messages.noMatch(written));
    for (const each of kept) files.push({ path: each, isNamed: false });
  }
  return files;
}

function placed(path: string, { folder }: Pick<Source, "folder">): string {
  return folder === undefined || path === STANDARD_INPUT || isAbsolute(path) ? path : join(folder, path);
}

export async function globbed(glob: string, source: Pick<Source, "folder">): Promise<string[]> {
  const { start, pattern } = splitGlob(glob);
  const folder = placed(start || ".", source);
  if (!entryAt(folder, true)?.isDirectory) return [];
  const matches = await matcherOf([pattern]);
  const depth = pattern.includes("**") ? Infinity : pattern.split("/").length;
  const skipped = NOT_SEARCHED.filter((name) => !pattern.includes(name));
  return filesBelow(folder, depth, skipped).filter((path) => matches(relativePath(folder, path)));
}

/** A glob that names a folder stands for all that is in it. */
async function withoutExcluded(paths: string[], { excluded = [], folder = "." }: Source): Promise<string[]> {
  if (excluded.length === 0) return paths;
  const matches = await matcherOf(excluded.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]));
  return paths.filter((path) => !matches(relativePath(folder, path)));
}

async function matcherOf(globs: string[]): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import("picomatch");
  // It would take these as a regular expression does.
  return picomatch(globs.map((glob) => glob.replace(/[()|]/g, "[$&]")), { dot: true, nonegate: true });
}

/** As in a shell, a search with no bound follows no link into a folder, since one may lead back. */
function filesBelow(folder: string, depth: number, skipped: readonly string[] = NOT_SEARCHED): string[] {
  return entriesIn(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    const isFolder = entry.isSymlink ? entryAt(path, true)?.isDirectory : entry.isDirectory;
    if (!isFolder) return (entry.isFile || entry.isSymlink) && !LITTER.test(entry.name) ? [path] : [];
    const isEntered = depth > 1 && !skipped.includes(entry.name) && !(entry.isSymlink && depth === Infinity);
    return isEntered ? filesBelow(path, depth - 1, skipped) : [];
  });
}

function ofKnownFormats(folder: string, paths: readonly string[], notes: Message[]): string[] {
  const others = paths.filter((path) => !formatByName(path)).map((path) => relativePath(folder, path));
  if (others.length > 0) notes.push(messages.leftOut(shownPath(folder), others));
  return paths.filter(formatByName);
}
