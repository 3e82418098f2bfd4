/** The agent's own work in a turn, told apart from the person's and from upstream's. It needs git. */
import { dirname, join } from "node:path";
import { entryAt } from "../../app/system/files.ts";
import { tryGit } from "../../app/system/git.ts";
import {
  othersCommits,
  pastUpstream,
  type Position,
  positionOf,
  stashedFiles,
  withChange,
  withFiles,
  withStashed,
} from "../../app/system/git_history.ts";
import {
  askGit,
  type Checkout,
  checkoutAt,
  differences,
  presentTree,
  snapshotCommit,
  TURN_HEAD,
} from "../../app/system/git_trees.ts";
import { foldersUp } from "../../app/system/tree.ts";
import type { TextLine } from "../../report/model.ts";
import { setAskedFor } from "../check/mod.ts";
import { places } from "../guard/mod.ts";
import type { Call } from "./protocol.ts";
import { words } from "./turn_messages.ts";
import { type Beginning, lastBeginning, noteBeginning, type TurnRecord, TurnRecords } from "./turn_record.ts";

export interface Changes {
  /** The tree as the turn began, with what upstream or the person's stash has brought since. */
  readonly baseTree: string;
  readonly parents: readonly string[];
  readonly tree: string;
  /** From the repository's top: the files that are as upstream or a stash left them. */
  readonly fromUpstream: readonly string[];
  /** Those of them that came from a stash. */
  readonly fromStash: readonly string[];
  /** All of them are from before an interruption. */
  readonly areOld: boolean;
  readonly turn: Beginning;
  readonly now: Position;
}

export class Work {
  private constructor(
    private readonly checkout: Checkout,
    private readonly records: TurnRecords,
    private readonly call: Call,
    /** Where the session began. */
    private readonly project: string,
  ) {}

  /** None outside a repository. */
  static async at(root: string, call: Call): Promise<Work | undefined> {
    if (!entryAt(join(foldersUp(root).at(-1)!, ".git"))) return undefined;
    const project = (await places()).guardRoot(call.project ?? root);
    return new Work(await checkoutAt(root), await TurnRecords.of(root, call.session), call, project);
  }

  get root(): string {
    return this.checkout.root;
  }

  /** At a prompt. Gives what the user should hear. */
  async begin(isAccepted: boolean): Promise<TextLine[]> {
    const began = Date.now();
    const held = isAccepted ? undefined : await this.#ifStored(this.records.read());
    if (held?.isOpen && !held.left) return [];
    const [position, tree] = await Promise.all([positionOf(this.root), presentTree(this.checkout, true)]);
    const left = held?.left === held?.start.tree ? undefined : held?.left;
    const baseTree = left ? await withChange(this.root, held!.start.tree, left, tree) : tree;
    this.records.write({ began, start: { ...position, tree: baseTree }, isOpen: true, resumed: left && tree });
    await noteBeginning(this.project, { began, start: position }, this.call.session);
    await this.pointAt({ baseTree, parents: position.head ? [position.head] : [] });
    setAskedFor(this.root, false);
    // The person may have made these edits, or the task that now wakes the agent.
    const idle = held && !held.isOpen && this.call.source === "system" ? await this.paths(held.start.tree, tree) : [];
    const abandoned = await this.#abandoned(tree);
    return [
      ...idle.length > 0 ? [words.whileIdle(idle)] : [],
      ...abandoned.length > 0 ? [words.abandoned(abandoned)] : [],
    ];
  }

  async changes(): Promise<Changes> {
    const turn = await this.enter();
    const { start, resumed } = turn;
    const [tree, now] = await Promise.all([presentTree(this.checkout, true), positionOf(this.root)]);
    const { tree: pulled, parents } = await pastUpstream(this.root, start, now);
    const baseTree = await withStashed(this.root, pulled, tree, start.stashes);
    const [brought, fromStash] = await Promise.all([this.paths(start.tree, baseTree), this.paths(pulled, baseTree)]);
    const touched = new Set(brought.length > 0 ? await this.paths(baseTree, tree) : []);
    const fromUpstream = brought.filter((path) => !touched.has(path));
    return {
      baseTree,
      parents,
      tree,
      fromUpstream,
      fromStash,
      areOld: tree === resumed && tree !== baseTree,
      turn,
      now,
    };
  }

  /** The record of the present turn. Where no prompt of it came, one is made. */
  async enter(): Promise<TurnRecord> {
    const own = this.records.read();
    if (own?.isOpen) return own;
    const latest = await lastBeginning(this.project, this.call.session);
    if (own && own.began >= (latest?.began ?? 0)) return own;
    const record = await this.#asItWas(latest ?? { began: 0, start: await positionOf(this.root) });
    this.records.write(record);
    return record;
  }

  /** Makes `TURN_HEAD` the base of these changes, and gives its commit. Its reflog keeps it from `git gc`. */
  async pointAt({ baseTree, parents }: Pick<Changes, "baseTree" | "parents">): Promise<string> {
    const commit = await snapshotCommit(this.root, baseTree, parents);
    await askGit(this.root, ["update-ref", "--create-reflog", TURN_HEAD, commit]);
    return commit;
  }

  /** The changes were judged, and the person is told: nothing of them is held against a later turn. */
  end({ tree, now }: Changes): void {
    this.records.write({ began: Date.now(), start: { ...now, tree }, isOpen: false });
    setAskedFor(this.root, false);
  }

  /** The changes stay to be judged, apart from what the person does before the next prompt. */
  suspend({ baseTree, tree, now }: Changes): void {
    this.records.write({ began: Date.now(), start: { ...now, tree: baseTree }, isOpen: true, left: tree });
    setAskedFor(this.root, false);
  }

  /** The turn that is under way here, if any. */
  get running(): TurnRecord | undefined {
    const record = this.records.read();
    return record?.isOpen && !record.left ? record : undefined;
  }

  async paths(from: string, to: string): Promise<string[]> {
    return from === to ? [] : (await differences(this.root, from, to)).map(({ path }) => path);
  }

  /** The files that went into a stash during the turn. */
  async stashedAway({ turn, now }: Changes): Promise<string[]> {
    const made = now.stashes.filter((id) => !turn.start.stashes.includes(id));
    return (await Promise.all(made.map((id) => stashedFiles(this.root, id)))).flat().map(({ path }) => path);
  }

  /** None if git has pruned its trees. */
  async #ifStored(record?: TurnRecord): Promise<TurnRecord | undefined> {
    const trees = [record?.start.tree, record?.left].filter((id) => id !== undefined);
    const found = await Promise.all(trees.map((id) => tryGit(this.root, ["cat-file", "-e", id])));
    return found.every(({ code }) => code === 0) ? record : undefined;
  }

  /** What other sessions changed before an interruption, and is still as they left it. */
  async #abandoned(tree: string): Promise<string[]> {
    const paths = new Set<string>();
    for (const record of this.records.takeAbandoned()) {
      if (!await this.#ifStored(record)) continue;
      const stillUnlike = new Set(await this.paths(record.start.tree, tree));
      for (const path of await this.paths(record.start.tree, record.left!)) if (stillUnlike.has(path)) paths.add(path);
    }
    return [...paths];
  }

  /** With no snapshot to go by: the newest commit that is not the agent's, and the edits that are older than the turn. */
  async #asItWas({ began, start }: Beginning): Promise<TurnRecord> {
    const { head: present, branch } = await positionOf(this.root);
    const [head = ""] = present ? await othersCommits(this.root, [present], start) : [];
    const treeOf = (commit: string): Promise<string> =>
      askGit(this.root, commit ? ["rev-parse", `${commit}^{tree}`] : ["mktree"], "");
    const [committed, now] = await Promise.all([treeOf(present), presentTree(this.checkout, true)]);
    const isOlder = (path: string): boolean => changedAt(join(this.root, path)) < began;
    const older = (await differences(this.root, committed, now)).filter(({ path }) => isOlder(path));
    const tree = await withFiles(this.root, await treeOf(head), older);
    return { began, start: { ...start, head, branch, tree }, isOpen: true, subagent: this.call.subagent };
  }
}

/** For a file that is gone, when its folder last changed. */
function changedAt(path: string): number {
  const entry = entryAt(path);
  if (!entry) return changedAt(dirname(path));
  // `ctime` sees a move, but comes in whole seconds.
  return Math.max(entry.mtime?.getTime() ?? Infinity, entry.ctime?.getTime() ?? 0);
}
