/** The agent's own work in a turn, told apart from the person's and from upstream's. It needs git. */
import { join } from "node:path";
import { entryAt } from "../../app/system/files.ts";
import { foldersUp } from "../../app/system/tree.ts";
import type { TextLine } from "../../report/model.ts";
import {
  askGit,
  type Checkout,
  checkoutAt,
  differences,
  pastUpstream,
  positionOf,
  presentTree,
  setAskedFor,
  snapshotCommit,
  type Start,
  TURN_HEAD,
  withChange,
} from "../check/mod.ts";
import { places } from "../guard/mod.ts";
import type { Call } from "./protocol.ts";
import { words } from "./turn_messages.ts";
import { type TurnRecord, TurnRecords } from "./turn_record.ts";

export interface Changes {
  /** The tree as the turn began, with what upstream has brought since. */
  readonly baseTree: string;
  readonly parents: readonly string[];
  readonly tree: string;
  /** From the repository's top: the files that are as upstream left them. */
  readonly fromUpstream: readonly string[];
  /** All of them are from before an interruption. */
  readonly areOld: boolean;
}

export class Work {
  private constructor(
    private readonly checkout: Checkout,
    private readonly records: TurnRecords,
    private readonly call: Call,
  ) {}

  /** None outside a repository. */
  static async at(root: string, call: Call): Promise<Work | undefined> {
    if (!entryAt(join(foldersUp(root).at(-1)!, ".git"))) return undefined;
    return new Work(await checkoutAt(root), await TurnRecords.of(root, call.session), call);
  }

  get root(): string {
    return this.checkout.root;
  }

  /** At a prompt. Gives what the user should hear. */
  async begin(isAccepted: boolean): Promise<TextLine[]> {
    const held = isAccepted ? undefined : this.records.read();
    if (held && !held.left && (held.isOpen || this.call.source === "system")) {
      const { tree, head } = held.start;
      this.records.write({ ...held, isOpen: true });
      if (!held.isOpen) await this.pointAt({ baseTree: tree, parents: head ? [head] : [] });
      return [];
    }
    const now = await this.#present();
    const carried = held?.left && held.left !== held.start.tree
      ? await withChange(this.root, held.start.tree, held.left, now.tree)
      : now.tree;
    this.records.write({ start: { ...now, tree: carried }, isOpen: true, resumed: now.tree });
    await this.pointAt({ baseTree: carried, parents: now.head ? [now.head] : [] });
    setAskedFor(this.root, false);
    const abandoned = this.records.takeAbandoned().filter(({ start, left }) => left !== start.tree && left);
    const paths = await Promise.all(abandoned.map(({ start, left }) => differences(this.root, start.tree, left!)));
    return paths.length > 0 ? [words.abandoned(paths.flat().map(({ path }) => path))] : [];
  }

  async changes(): Promise<Changes> {
    const { start, resumed } = this.records.read() ?? await this.#unprompted();
    const [tree, { tree: baseTree, parents }] = await Promise.all([
      presentTree(this.checkout, true),
      pastUpstream(this.root, start),
    ]);
    const [brought, own] = baseTree === start.tree
      ? [[], []]
      : await Promise.all([differences(this.root, start.tree, baseTree), differences(this.root, baseTree, tree)]);
    const touched = new Set(own.map(({ path }) => path));
    const fromUpstream = brought.map(({ path }) => path).filter((path) => !touched.has(path));
    return { baseTree, parents, tree, fromUpstream, areOld: tree === resumed && tree !== baseTree };
  }

  /** Makes `TURN_HEAD` the base of these changes, and gives its commit. */
  async pointAt({ baseTree, parents }: Pick<Changes, "baseTree" | "parents">): Promise<string> {
    const commit = await snapshotCommit(this.root, baseTree, parents);
    await askGit(this.root, ["update-ref", TURN_HEAD, commit]);
    return commit;
  }

  /** The changes were judged, and the person is told: nothing of them is held against a later turn. */
  async end({ tree }: Changes): Promise<void> {
    this.records.write({ start: { ...await positionOf(this.root), tree }, isOpen: false });
    setAskedFor(this.root, false);
  }

  /** The changes stay to be judged, apart from what the person does before the next prompt. */
  async suspend({ baseTree, tree }: Changes): Promise<void> {
    this.records.write({ start: { ...await positionOf(this.root), tree: baseTree }, isOpen: true, left: tree });
    setAskedFor(this.root, false);
  }

  get isRunning(): boolean {
    const record = this.records.read();
    return record?.isOpen === true && !record.left;
  }

  async #present(): Promise<Start> {
    const [position, tree] = await Promise.all([positionOf(this.root), presentTree(this.checkout, true)]);
    return { ...position, tree };
  }

  /** No prompt came here. A worktree that was entered in mid-turn is held to the commits that existed as it began; else, to HEAD. */
  async #unprompted(): Promise<TurnRecord> {
    const { project, session } = this.call;
    const first = project && (await TurnRecords.of((await places()).guardRoot(project), session)).read();
    const position = first ? { ...first.start, branch: "" } : await positionOf(this.root);
    const tree = await askGit(this.root, position.head ? ["rev-parse", `${position.head}^{tree}`] : ["mktree"], "");
    return { start: { ...position, tree }, isOpen: true };
  }
}
