/** The work tree as a git tree, made beside the user's index and branches, which stay as they are. */
import { join, resolve } from "node:path";
import { entryAt, usingFile } from "../../../app/system/files.ts";
import { git, SNAPSHOT_AUTHOR, type Variables } from "../../../app/system/git.ts";
import { textOf } from "../../../app/system/process.ts";
import { Scratch } from "../../../app/system/scratch.ts";

/** Like `ORIG_HEAD`, it is of one worktree, and is never pushed. */
export const TURN_HEAD = "TURN_HEAD";

/** What the agent's program and the tools write by themselves. */
const NOT_WORK =
  /^\.claude\/(settings[^/]*$|worktrees\/)|^\.oracle\/guard\/|(^|\/)(node_modules|__pycache__|\.(venv|tox|nox|(pytest|mypy|ruff)_cache)|[^/]+\.egg-info)\/|(^|\/)(\.coverage|\.DS_Store|nohup\.out)$/;
/** Git's own hooks and monitor are the repository's code, which an agent's hook must not run. */
const QUIETLY = ["-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"];
const LARGEST_UNTRACKED = 2 << 20;

export interface Checkout {
  readonly root: string;
  readonly index: string;
  readonly objects: string;
}

export async function askGit(root: string, args: readonly string[], input?: string, env?: Variables): Promise<string> {
  return textOf(await git(root, [...QUIETLY, ...args], input, env)).replace(/\n$/, "");
}

export async function checkoutAt(folder: string): Promise<Checkout> {
  const places = await askGit(folder, ["rev-parse", "--show-toplevel", "--git-path", "index", "--git-path", "objects"]);
  const [root, index, objects] = places.split("\n").map((path) => resolve(folder, path));
  return { root: Deno.realPathSync(root), index, objects };
}

/** What no snapshot takes in. A sandbox covers dotfiles that do not exist with devices or empty files. */
export function isLeftOut(root: string, path: string, isNew: boolean): boolean {
  if (!isNew) return NOT_WORK.test(path);
  if (NOT_WORK.test(path) || /(\/|\.log)$/.test(path)) return true;
  const entry = entryAt(join(root, path));
  if (!entry) return false;
  if (!(entry.isFile || entry.isSymlink) || entry.size > LARGEST_UNTRACKED) return true;
  return (entry.size === 0 && path.startsWith(".")) ||
    (path.includes("/") && entryAt(join(root, path.split("/")[0], "pyvenv.cfg")) !== undefined);
}

/** The id of the tree as it is now, committed or not. Unless it `stores` it, nothing is written in `.git`. */
export async function presentTree({ root, index, objects }: Checkout, stores: boolean): Promise<string> {
  using scratch = new Scratch("oracle-tree-");
  const copy = join(scratch.path, "index");
  const written = entryAt(index)?.mtime;
  if (written) {
    usingFile(index, () => Deno.copyFileSync(index, copy));
    // Git trusts a file's recorded times only if they are older than the index.
    Deno.utimeSync(copy, written, written);
  }
  const elsewhere = { GIT_OBJECT_DIRECTORY: scratch.path, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) };
  const env = { GIT_INDEX_FILE: copy, ...!stores && elsewhere };
  const listed = async (...args: string[]): Promise<string[]> =>
    (await askGit(root, args, undefined, env)).split("\0").filter(Boolean);
  const [changed, untracked] = await Promise.all([
    listed("diff-files", "--name-only", "-z", "--ignore-submodules=dirty"),
    listed("ls-files", "-z", "--others", "--exclude-standard"),
  ]);
  const paths = [
    ...changed.filter((path) => !isLeftOut(root, path, false)),
    ...untracked.filter((path) => !isLeftOut(root, path, true)),
  ];
  const update = ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false", "update-index", "--add", "--remove"];
  if (paths.length > 0) await askGit(root, [...update, "--replace", "-z", "--stdin"], `${paths.join("\0")}\0`, env);
  return await askGit(root, ["write-tree"], undefined, env);
}

/** On no branch. The same tree and parents give the same commit, so an idle turn leaves nothing new. */
export function snapshotCommit(root: string, tree: string, parents: readonly string[]): Promise<string> {
  const env = Object.fromEntries(["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Oracle"],
    [`GIT_${role}_EMAIL`, SNAPSHOT_AUTHOR],
    [`GIT_${role}_DATE`, "2000-01-01T00:00:00Z"],
  ]));
  const args = [tree, ...parents.flatMap((id) => ["-p", id]), "-m", "The tree as an agent's turn began"];
  return askGit(root, ["commit-tree", "--no-gpg-sign", ...args], undefined, env);
}

export interface Difference {
  readonly path: string;
  readonly mode: string;
  /** All zeros on the side that has no such file. */
  readonly oldId: string;
  readonly newId: string;
}

export async function differences(root: string, from: string, to: string): Promise<Difference[]> {
  const raw = await askGit(root, ["diff-tree", "-r", "-z", "--no-renames", from, to]);
  return [...raw.matchAll(/:\d+ (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)]
    .map(([, mode, oldId, newId, path]) => ({ path, mode, oldId, newId }));
}
