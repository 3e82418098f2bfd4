/** The work tree as a git tree, made beside the user's index and branches, which stay as they are. */
import { join, resolve } from "node:path";
import { entryAt } from "./files.ts";
import { copyIndex, git, SNAPSHOT_AUTHOR, type Variables, withoutFilters } from "./git.ts";
import { type Difference, differencesIn } from "./git_diff.ts";
import { isMisnamed, isRepository } from "./git_index.ts";
import { isInstalled, LITTER, NEVER_ENTERED } from "./litter.ts";
import { textOf } from "./process.ts";
import { Scratch } from "./scratch.ts";

/** Like `ORIG_HEAD`, it is of one worktree, and is never pushed. */
export const TURN_HEAD = "TURN_HEAD";

/** What the agent's program and the tools write by themselves. */
const NOT_WORK = /^\.claude\/(settings[^/]*$|worktrees\/)|^\.oracle\/guard\/|(^|\/)(\.coverage|\.DS_Store|nohup\.out)$/;
const LARGEST_UNTRACKED = 2 << 20;

export interface Checkout {
  readonly root: string;
  readonly index: string;
  readonly objects: string;
}

export async function askGit(root: string, args: readonly string[], input?: string, env?: Variables): Promise<string> {
  return textOf(await git(root, args, input, env)).replace(/\n$/, "");
}

export async function checkoutAt(folder: string): Promise<Checkout> {
  const places = await askGit(folder, ["rev-parse", "--show-toplevel", "--git-path", "index", "--git-path", "objects"]);
  const [root, index, objects] = places.split("\n").map((path) => resolve(folder, path));
  return { root: Deno.realPathSync(root), index, objects };
}

/** What no snapshot takes in. A sandbox covers dotfiles that do not exist with devices or empty files. */
export function isLeftOut(root: string, path: string, isNew: boolean): boolean {
  if (NOT_WORK.test(path) || LITTER.test(path)) return true;
  if (!isNew) return false;
  if (/(\/|\.log)$/.test(path)) return true;
  const entry = entryAt(join(root, path));
  if (!entry) return false;
  if (!(entry.isFile || entry.isSymlink) || entry.size > LARGEST_UNTRACKED) return true;
  return (entry.size === 0 && path.startsWith(".")) || isInstalled(root, path);
}

/** The id of the tree as it is now, committed or not. Unless it `stores` it, nothing is written in `.git`. */
export async function presentTree(checkout: Checkout, stores: boolean): Promise<string> {
  const { root, objects } = checkout;
  using scratch = new Scratch("oracle-tree-");
  const elsewhere = { GIT_OBJECT_DIRECTORY: scratch.path, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) };
  const ask = await onIndexCopy(checkout, scratch.path, stores ? {} : elsewhere);
  const [changed, untracked] = await Promise.all([
    ask(["diff-files", "--name-only", "-z", "--ignore-submodules=dirty"]),
    ask(["ls-files", "-z", "--others", "--exclude-standard", ...NEVER_ENTERED.map((name) => `--exclude=${name}`)]),
  ]);
  const paths = [
    ...changed.split("\0").filter((path) => path && !isLeftOut(root, path, false)),
    ...untracked.split("\0").filter((path) => path && !isLeftOut(root, path, true)),
  ];
  if (paths.length > 0) await ask(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], paths);
  return await ask(["write-tree"]);
}

/** Git sees the work tree as a snapshot does. */
export async function askWatchingAll(root: string, args: readonly string[]): Promise<string> {
  using scratch = new Scratch("oracle-tree-");
  return await (await onIndexCopy(await checkoutAt(root), scratch.path))(args);
}

type Ask = (args: readonly string[], paths?: readonly string[]) => Promise<string>;

/** No filter runs, and no file on the disk is `--assume-unchanged` or `--skip-worktree`. */
async function onIndexCopy({ root, index }: Checkout, folder: string, more: Variables = {}): Promise<Ask> {
  const env = { ...copyIndex(index, folder), ...more };
  const [unfiltered, listed] = await Promise.all([
    withoutFilters(root),
    askGit(root, ["ls-files", "-zv"], undefined, env),
  ]);
  const settings = [...unfiltered, "-c", "core.splitIndex=false", "-c", "core.safecrlf=false"];
  const ask: Ask = (args, paths) =>
    askGit(root, [...settings, ...args], paths?.map((path) => `${path}\0`).join(""), env);
  const unwatched = [...`\0${listed}`.matchAll(/\0([hsS]) ([^\0]+)/g)]
    .filter(([, tag, path]) => !isMisnamed(path) && (tag === "h" || entryAt(join(root, path)))).map(([, , path]) =>
      path
    );
  for (const flag of unwatched.length > 0 ? ["--no-assume-unchanged", "--no-skip-worktree"] : []) {
    await ask(["update-index", flag, "-z", "--stdin"], unwatched);
  }
  return ask;
}

/** The top of each that is on the disk. */
export async function worktreesOf(root: string): Promise<string[]> {
  const listed = await askGit(root, ["worktree", "list", "--porcelain"]);
  return [...listed.matchAll(/^worktree (.*)$/gm)].filter(([, folder]) => isRepository(folder))
    .map(([, folder]) => Deno.realPathSync(folder));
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

export async function differences(root: string, from: string, to: string): Promise<Difference[]> {
  return differencesIn(await askGit(root, ["diff-tree", "-r", "-z", "--no-renames", from, to]));
}
