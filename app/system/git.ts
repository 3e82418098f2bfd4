/** What git knows of commits. A submodule's files are read as if they were the repository's own. */
import { join, resolve } from "node:path";
import { Fault } from "../../core/diagnostic.ts";
import { absolute, entryAt, shownPath, usingFile } from "./files.ts";
import { gitEnvironment, gitRefusal, isRepository, namesIn, QUIET_GIT, SUBMODULE_MODE } from "./git_index.ts";
import { messages } from "./messages.ts";
import { type Finished, runProgram, textOf } from "./process.ts";
import { Scratch } from "./scratch.ts";

const LITERAL = ":(literal)";
const REFUSED = 128;

/** The author of a commit that holds a work tree as it once was. It is on no branch, and is compared with as it stands. */
export const SNAPSHOT_AUTHOR = "turn@oracle.invalid";

export type Variables = Readonly<Record<string, string>>;

/** Whatever its exit code. It does not refresh the index, so `git diff` lists a file that was only touched. */
export function tryGit(folder: string, args: readonly string[], input?: string, env?: Variables): Promise<Finished> {
  return runProgram([...QUIET_GIT, ...args], folder, input, { ...gitEnvironment(folder), ...env });
}

export async function git(folder: string, args: readonly string[], input?: string, env?: Variables): Promise<Finished> {
  return succeeded(await tryGit(folder, args, input, env));
}

/** A place that `git rev-parse` names. It runs no hook, and with our settings it would not tell where they are. */
export async function gitPath(folder: string, ...args: string[]): Promise<string> {
  const found = succeeded(await runProgram(["git", "rev-parse", ...args], folder, undefined, gitEnvironment(folder)));
  return resolve(Deno.realPathSync(absolute(folder)), textOf(found).replace(/\n$/, ""));
}

function succeeded(finished: Finished): Finished {
  if (finished.code !== 0) throw new Fault(messages.gitFailed(finished.stderr.trim().split("\n")[0]));
  return finished;
}

/** Options with which git reads the work tree and runs no filter: one may be a script that the change has edited. */
export async function withoutFilters(folder: string): Promise<string[]> {
  const keys = namesIn((await tryGit(folder, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."])).stdout);
  return keys.flatMap((key) => ["-c", `${key}=`]);
}

function verify(folder: string, ref: string): Promise<Finished> {
  return tryGit(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

export async function commitOf(folder: string, ref: string): Promise<string> {
  const found = await verify(folder, ref);
  if (found.code !== 0) throw new Fault(messages.unknownRef(ref, found.stderr.trim().split("\n")[0]));
  return textOf(found).trim();
}

/** Undefined before the first commit. A git that refuses is a `Fault`. */
export async function headOf(folder: string): Promise<string | undefined> {
  const found = await verify(folder, "HEAD");
  if (found.code === REFUSED || (found.code !== 0 && found.stderr)) throw new Fault(gitRefusal(folder, found));
  return textOf(found).trim() || undefined;
}

/** Where HEAD left the history of `commit`; in a clone too shallow to tell, `commit` itself. */
export async function forkPoint(folder: string, commit: string): Promise<string> {
  return textOf(await tryGit(folder, ["merge-base", commit, "HEAD"])).trim() || commit;
}

/**
 * The files at or under `paths` as they were in `commit`, by their path from `folder`. A submodule whose commit of that
 * day is not here is a `Fault`, or with `isLenient` holds nothing.
 */
export async function filesAt(
  folder: string,
  commit: string,
  paths: readonly string[],
  isLenient = false,
): Promise<Map<string, Uint8Array>> {
  const entries = await treeAt(folder, commit, [...paths, ...repositoriesAbove(folder, paths)]);
  const stored = entries.filter(({ mode }) => mode.startsWith("100"));
  const contents = await blobs(folder, stored.map(({ id }) => id));
  const files = new Map(stored.map(({ path }, i) => [path, contents[i]]));
  for (const { path, id } of entries.filter(({ mode }) => mode === SUBMODULE_MODE)) {
    const inner = join(folder, path);
    if (await hasCommit(inner, id)) {
      const found = await filesAt(inner, id, pathsInside(path, paths), isLenient);
      for (const [name, bytes] of found) files.set(`${path}/${name}`, bytes);
    } else if (!isLenient) throw new Fault(messages.noSubmoduleCommit(shownPath(inner), id));
  }
  return files;
}

async function treeAt(
  folder: string,
  commit: string,
  paths: readonly string[],
): Promise<{ mode: string; id: string; path: string }[]> {
  return namesIn((await git(folder, ["ls-tree", "-r", "-z", commit, "--", ...paths])).stdout).map((line) => {
    const [, mode, id, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line)!;
    return { mode, id, path };
  });
}

async function hasCommit(folder: string, id: string): Promise<boolean> {
  return isRepository(folder) && (await verify(folder, id)).code === 0;
}

const plain = (path: string): string => path.replace(LITERAL, "").replace(/^(\.\/)+|\/+$/g, "");
const holds = (folder: string, path: string): boolean => folder === "." || `${path}/`.startsWith(`${folder}/`);

/** Git finds nothing by a path that leads into a submodule, so it is asked for the submodule too. */
function repositoriesAbove(folder: string, paths: readonly string[]): string[] {
  const above = paths.map(plain).filter((path) => !path.startsWith("../"))
    .flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)));
  return [...new Set(above)].filter((path) => path && isRepository(join(folder, path))).map((path) => LITERAL + path);
}

/** `paths`, as the submodule at `link` would name them. None, if they ask for nothing of it. */
function pathsInside(link: string, paths: readonly string[]): string[] {
  const names = paths.map(plain);
  if (names.length === 0 || names.some((path) => holds(path, link))) return ["."];
  return names.filter((path) => holds(link, path)).map((path) => LITERAL + path.slice(link.length + 1));
}

export async function blobs(folder: string, ids: readonly string[]): Promise<Uint8Array[]> {
  if (ids.length === 0) return [];
  const { stdout } = await git(folder, ["cat-file", "--batch"], ids.map((id) => `${id}\n`).join(""));
  let at = 0;
  return ids.map(() => {
    const start = stdout.indexOf(0x0a, at) + 1;
    const size = Number(new TextDecoder().decode(stdout.subarray(at, start)).split(" ")[2]);
    at = start + size + 1;
    return stdout.subarray(start, start + size);
  });
}

/**
 * Files at or under `paths` that differ from `commit` or are new, by their path from `folder`. A repository that only
 * lies inside this one is a folder, with a `/` at its end. A submodule that moved and is not initialised is a `Fault`,
 * or with `isLenient` one changed path. With `isUnfiltered`, a touched file that git stores through a filter is changed.
 */
export async function changedSince(
  folder: string,
  commit: string,
  paths: readonly string[],
  { isLenient = false, isUnfiltered = false } = {},
): Promise<string[]> {
  const listed = async (...args: string[]): Promise<string[]> => namesIn((await git(folder, args)).stdout);
  const [edited, added, index] = await Promise.all([
    editedSince(folder, commit, paths, isUnfiltered),
    listed("ls-files", "--others", "--exclude-standard", "-z", "--", ...paths),
    listed("ls-files", "--stage", "-z"),
  ]);
  const changed = new Set([...edited, ...added]);
  const links = index.filter((line) => line.startsWith(SUBMODULE_MODE)).map((line) => line.replace(/^.*?\t/, ""));
  for (const link of new Set(links.filter((link) => pathsInside(link, paths).length > 0))) {
    const inner = join(folder, link);
    if (isRepository(inner)) {
      changed.delete(link);
      const since = await earlierCommit(folder, commit, link);
      const names = await changedSince(inner, since, pathsInside(link, paths), { isLenient, isUnfiltered });
      for (const name of names) changed.add(`${link}/${name}`);
    } else if (changed.has(link) && entryAt(inner) && !isLenient) {
      throw new Fault(messages.noSubmodule(shownPath(inner)));
    }
  }
  return [...changed];
}

/** Git tells an edit from a touch only if it may refresh the index, so it is given a copy. */
async function editedSince(
  folder: string,
  commit: string,
  paths: readonly string[],
  isUnfiltered: boolean,
): Promise<string[]> {
  using scratch = new Scratch("oracle-index-");
  const [index, unfiltered] = await Promise.all([
    gitPath(folder, "--git-path", "index"),
    isUnfiltered ? withoutFilters(folder) : [],
  ]);
  const env = copyIndex(index, scratch.path);
  const settings = [...unfiltered, "-c", "diff.autoRefreshIndex=true", "-c", "core.splitIndex=false"];
  const diff = ["diff", "--name-only", "--no-renames", "--relative", "--ignore-submodules=dirty", "-z", commit];
  return namesIn((await git(folder, [...settings, ...diff, "--", ...paths], undefined, env)).stdout);
}

/** Copies `index` into `folder`, and gives what leads git to the copy. */
export function copyIndex(index: string, folder: string): Variables {
  const copy = join(folder, "index");
  const written = entryAt(index)?.mtime;
  if (written) {
    usingFile(index, () => Deno.copyFileSync(index, copy));
    // Git trusts a file's recorded times only if they are older than the index.
    Deno.utimeSync(copy, written, written);
  }
  return { GIT_INDEX_FILE: copy };
}

/** Where the submodule stood in `commit`. If it is new, or too shallow to have that, the empty tree: all of it changed. */
async function earlierCommit(folder: string, commit: string, link: string): Promise<string> {
  const inner = join(folder, link);
  const earlier = (await treeAt(folder, commit, [LITERAL + link])).find(({ path }) => path === link);
  if (earlier && await hasCommit(inner, earlier.id)) return earlier.id;
  return textOf(await git(inner, ["hash-object", "-t", "tree", "--stdin"], "")).trim();
}
