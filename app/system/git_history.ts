/** Moves the start of a turn past what others did meanwhile, so that only the agent's own changes differ from it. */
import { join } from "node:path";
import { blobs, tryGit } from "./git.ts";
import { textOf } from "./process.ts";
import { Scratch } from "./scratch.ts";
import type { Difference } from "./git_diff.ts";
import { askGit, differences } from "./git_trees.ts";

/** Where git stood. */
export interface Position {
  /** Empty before the first commit. */
  readonly head: string;
  readonly branch: string;
  /** The commit of every branch, local or remote: all that existed then. */
  readonly tips: readonly string[];
  /** The newest few. */
  readonly stashes: readonly string[];
}

export interface Start extends Position {
  readonly tree: string;
}

export interface Base {
  readonly tree: string;
  readonly parents: readonly string[];
}

const STASHES_READ = 10;
const REFLOG = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs"];
/** How the reflog words a commit that was made in this repository. */
const MADE_HERE =
  /^(\w+) (?:commit|cherry-pick|revert|am\b|.*\((?:pick|reword|edit|squash|fixup|continue)\):|.*: Merge made by)/gm;

/** Empty where git has no answer. */
async function answerOf(root: string, args: readonly string[]): Promise<string> {
  const finished = await tryGit(root, args);
  return finished.code === 0 ? textOf(finished).trim() : "";
}

const linesIn = (text: string): string[] => text.split("\n").filter(Boolean);

export async function positionOf(root: string): Promise<Position> {
  const [head, branch, tips, stashes] = await Promise.all([
    answerOf(root, ["rev-parse", "--quiet", "--verify", "HEAD"]),
    answerOf(root, ["symbolic-ref", "--quiet", "HEAD"]),
    answerOf(root, ["rev-parse", "--branches", "--remotes"]),
    answerOf(root, ["rev-list", "--walk-reflogs", `-${STASHES_READ}`, "refs/stash", "--"]),
  ]);
  return { head, branch, tips: [...new Set(linesIn(`${head}\n${tips}`))], stashes: linesIn(stashes) };
}

/** The tree of `start`, with what a pull, a merge or a change of branch brought since; and the commits that it then holds. */
export async function pastUpstream(root: string, start: Start, now: Position): Promise<Base> {
  const merging = await answerOf(root, ["rev-parse", "--quiet", "--verify", "MERGE_HEAD"]);
  let parents = linesIn(start.head);
  let { tree } = start;
  if (!now.head || (now.head === start.head && !merging)) return { tree, parents };
  const entered = start.head && now.branch !== start.branch ? await switchedTo(root, start) : undefined;
  if (entered) [tree, parents] = [await withChange(root, tree, start.head, entered), [entered]];
  for (const commit of await othersCommits(root, linesIn(`${now.head}\n${merging}`), start)) {
    const shared = await answerOf(root, ["merge-base", commit, ...parents]);
    if (shared === commit) continue;
    tree = await withChange(root, tree, shared || await askGit(root, ["mktree"], ""), commit);
    parents.unshift(commit);
  }
  return { tree, parents };
}

/** Where the last checkout led, which an amend since then has not moved. None for a rebase, or a branch that was renamed. */
async function switchedTo(root: string, start: Start): Promise<string | undefined> {
  const last = await answerOf(root, [...REFLOG, "-1", "--grep-reflog=^checkout: moving", "HEAD"]);
  const [, id, name] = /^(\w+) .* to (\S+)$/.exec(last) ?? [];
  return id && `refs/heads/${name}` !== start.branch ? (await othersCommits(root, [id], start)).at(0) : undefined;
}

/** The branches that no worktree is on, with commits of the agent's that HEAD lacks; and the tree of each. */
export async function ownBranches(root: string, start: Position): Promise<Array<{ name: string; tree: string }>> {
  const format = "--format=%(objectname) %(tree) %(refname:short) %(worktreepath)";
  const apart = linesIn(await answerOf(root, ["for-each-ref", "--no-merged=HEAD", format, "refs/heads"]))
    .map((line) => line.split(" ")).filter(([id, , , worktree]) => !worktree && !start.tips.includes(id));
  const theirs = apart.length > 0 ? await othersCommits(root, apart.map(([id]) => id), start) : [];
  return apart.filter(([id]) => !theirs.includes(id)).map(([, tree, name]) => ({ name, tree }));
}

/** `base`, with each file that `present` has just as one of `stashes` holds it. */
export async function withStashed(
  root: string,
  base: string,
  present: string,
  stashes: readonly string[],
): Promise<string> {
  if (base === present || stashes.length === 0) return base;
  const keyOf = ({ path, newId }: Difference): string => `${newId} ${path}`;
  const stashed = new Set((await Promise.all(stashes.map((id) => stashedFiles(root, id)))).flat().map(keyOf));
  return await withFiles(
    root,
    base,
    (await differences(root, base, present)).filter((each) => stashed.has(keyOf(each))),
  );
}

/** A stash's third parent, if it has one, holds the files that were untracked. */
export async function stashedFiles(root: string, stash: string): Promise<Difference[]> {
  const untracked = await answerOf(root, ["rev-parse", "--quiet", "--verify", `${stash}^3`]);
  return [
    ...await differences(root, `${stash}^`, stash),
    ...untracked ? await differences(root, await askGit(root, ["mktree"], ""), untracked) : [],
  ];
}

/** The newest commits under `heads` that the agent did not make, that of the first parents first. */
export async function othersCommits(root: string, heads: readonly string[], { tips }: Position): Promise<string[]> {
  const newUnder = async (...revisions: string[]): Promise<string[][]> => {
    const args = ["rev-list", "--ignore-missing", "--parents", "--stdin", ...revisions];
    return linesIn(await askGit(root, args, tips.map((id) => `^${id}\n`).join(""))).map((line) => line.split(" "));
  };
  const [recent, fetched, reflog] = await Promise.all([
    newUnder(...heads),
    newUnder("--remotes", "FETCH_HEAD"),
    answerOf(root, [...REFLOG, "--branches", "HEAD"]),
  ]);
  // What the agent pushed is on a remote too.
  const madeHere = new Set([...reflog.matchAll(MADE_HERE)].map(([, id]) => id));
  const theirs = new Set(fetched.map(([id]) => id)).difference(madeHere);
  const own = new Map(recent.filter(([id]) => !theirs.has(id)).map(([id, ...parents]) => [id, parents]));
  const seen = new Set<string>();
  const pending = heads.toReversed();
  while (pending.length > 0) {
    const id = pending.pop()!;
    if (!seen.has(id)) pending.push(...own.get(id)?.toReversed() ?? []);
    seen.add(id);
  }
  return [...seen].filter((id) => !own.has(id));
}

/** `tree`, with the change from `from` to `to`. Where both touched the same lines, the change wins. */
export async function withChange(root: string, tree: string, from: string, to: string): Promise<string> {
  const [theirs, ours] = await Promise.all([differences(root, from, to), differences(root, from, tree)]);
  using scratch = new Scratch("oracle-tree-");
  const ourIds = new Map(ours.map(({ path, newId }) => [path, newId]));
  const merged: Difference[] = [];
  for (const each of theirs) {
    const ourId = ourIds.get(each.path);
    merged.push(ourId ? { ...each, newId: await mergedBlob(root, each, ourId, scratch.path) } : each);
  }
  return await withFiles(root, tree, merged);
}

export async function withFiles(root: string, tree: string, files: readonly Difference[]): Promise<string> {
  if (files.length === 0) return tree;
  using scratch = new Scratch("oracle-tree-");
  const entries = files.map(({ mode, newId, path }) => `${mode} ${newId}\t${path}\0`);
  const env = { GIT_INDEX_FILE: join(scratch.path, "index") };
  await askGit(root, ["read-tree", tree], undefined, env);
  await askGit(root, ["update-index", "--replace", "-z", "--index-info"], entries.join(""), env);
  return await askGit(root, ["write-tree"], undefined, env);
}

async function mergedBlob(root: string, theirs: Difference, ourId: string, folder: string): Promise<string> {
  const ids = [ourId, theirs.oldId, theirs.newId];
  if (!theirs.mode.startsWith("100") || ids.some((id) => /^0+$/.test(id))) return theirs.newId;
  const paths = (await blobs(root, ids)).map((bytes, index) => {
    const path = join(folder, String(index));
    Deno.writeFileSync(path, bytes);
    return path;
  });
  const { code } = await tryGit(root, ["merge-file", "--theirs", ...paths]);
  return code === 0 ? await askGit(root, ["hash-object", "-w", "--no-filters", paths[0]]) : theirs.newId;
}
