/** Moves the start of a turn past what others did meanwhile, so that only the agent's own changes differ from it. */
import { join } from "node:path";
import { blobs, tryGit } from "../../../app/system/git.ts";
import { textOf } from "../../../app/system/process.ts";
import { Scratch } from "../../../app/system/scratch.ts";
import { askGit, type Difference, differences } from "./trees.ts";

/** Where git stood. */
export interface Position {
  /** Empty before the first commit. */
  readonly head: string;
  readonly branch: string;
  /** The commit of every branch, local or remote: all that existed then. */
  readonly tips: readonly string[];
}

export interface Start extends Position {
  readonly tree: string;
}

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
  const [head, branch, tips] = await Promise.all([
    answerOf(root, ["rev-parse", "--quiet", "--verify", "HEAD"]),
    answerOf(root, ["symbolic-ref", "--quiet", "HEAD"]),
    answerOf(root, ["rev-parse", "--branches", "--remotes"]),
  ]);
  return { head, branch, tips: [...new Set(linesIn(`${head}\n${tips}`))] };
}

/** The tree of `start`, with what a pull, a merge or a change of branch brought since; and the commits that it then holds. */
export async function pastUpstream(root: string, start: Start): Promise<{ tree: string; parents: string[] }> {
  const [now, merging] = await Promise.all([
    positionOf(root),
    answerOf(root, ["rev-parse", "--quiet", "--verify", "MERGE_HEAD"]),
  ]);
  const parents = linesIn(start.head);
  let { tree } = start;
  if (!now.head || (now.head === start.head && !merging)) return { tree, parents };
  const arrived = await othersCommits(root, linesIn(`${now.head}\n${merging}`), start);
  for (const [index, commit] of arrived.entries()) {
    const hasSwitched = index === 0 && start.head !== "" && now.branch !== start.branch;
    const shared = hasSwitched ? start.head : await answerOf(root, ["merge-base", commit, ...parents]);
    if (shared === commit) continue;
    tree = await withChange(root, tree, shared || await askGit(root, ["mktree"], ""), commit);
    parents.splice(0, hasSwitched ? 1 : 0, commit);
  }
  return { tree, parents };
}

/** The newest commits under `heads` that the agent did not make, that of the first parents first. */
async function othersCommits(root: string, heads: readonly string[], { tips }: Start): Promise<string[]> {
  const newUnder = async (...revisions: string[]): Promise<string[][]> => {
    const args = ["rev-list", "--ignore-missing", "--parents", "--stdin", ...revisions];
    return linesIn(await askGit(root, args, tips.map((id) => `^${id}\n`).join(""))).map((line) => line.split(" "));
  };
  const [recent, fetched, reflog] = await Promise.all([
    newUnder(...heads),
    newUnder("--remotes", "FETCH_HEAD"),
    answerOf(root, ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "--branches", "HEAD"]),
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
  if (theirs.length === 0) return tree;
  using scratch = new Scratch("oracle-tree-");
  const ourIds = new Map(ours.map(({ path, newId }) => [path, newId]));
  const entries: string[] = [];
  for (const each of theirs) {
    const id = ourIds.has(each.path) ? await mergedBlob(root, each, ourIds.get(each.path)!, scratch.path) : each.newId;
    entries.push(`${each.mode} ${id}\t${each.path}\0`);
  }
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
