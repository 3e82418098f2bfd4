/** The files of a tree by their content, and a store of that content outside it. No commit moves it. */
import { join } from "node:path";
import { entryAt, linkText, usingFile } from "../../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../../app/system/writing.ts";
import { isMisnamed } from "../../../app/system/git_index.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { listingOf, type Scope, stampOf, type Unseen } from "../../../app/system/listing.ts";
import { failIfUnseen } from "../../../app/system/tree.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { compareText } from "../../../core/value.ts";
import { messages } from "../messages.ts";
import { INBOX_FOLDER, LEDGER_FOLDER, stateFolder, writableFolder } from "./places.ts";

export interface FileState {
  /** Of its content, or of a link's target. */
  readonly hash: string;
  /** A `large` file is not stored. It is known by its size and times alone, or by git's id if it cannot be named. */
  readonly kind: "file" | "program" | "link" | "large";
  /** Its permissions, to restore it with. A release before they were kept stored none. */
  readonly mode?: number;
  /** While it stays the same, so does the content. */
  readonly stamp?: string;
}

/** By path from the root. */
export interface Snapshot extends ReadonlyMap<string, FileState> {
  /** It was stored by a release that went by `.gitignore` alone, so a tracked file that it lacks is not new. */
  readonly wasWalked?: boolean;
}

const LARGE = 16 << 20;
/** A file written just now could be written again within the tick of its clock. */
const SETTLED_MS = 2000;
const DAY_MS = 86_400_000;

/** The agent's own settings change as the user grants permissions, and are watched apart. */
export const isOutsideTheWork = (path: string): boolean =>
  path.startsWith(`${LEDGER_FOLDER}/`) || path.startsWith(".claude/");

/** What was never checked out is no part of the work, and no test can have run it. */
const WORK: Scope = { isOfDisk: true, avoids: (folder) => isOutsideTheWork(`${folder}/`) };

/**
 * The tree, to be compared with `earlier`: what that had stays in sight, even if it is ignored now. What cannot be
 * looked at is a `Fault`, but for a file that git finds as it was in `earlier`.
 */
export function snapshotOf(root: string, earlier?: Snapshot): Snapshot {
  if (!earlier) return freshSnapshot(root);
  const { files, unseen } = listingOf(root, { ...WORK, walks: earlier.wasWalked });
  const isAsBefore = ({ path, id }: Unseen): boolean => id !== undefined && earlier.get(path)?.hash === sha256(id);
  failIfUnseen(unseen.filter((each) => !isAsBefore(each) && !(earlier.wasWalked && isMisnamed(each.path))));
  const unlisted = [...earlier.keys()].filter((path) => !files.has(path)).map((path) => [path, ""] as const);
  return statesOf(root, [...files, ...unlisted], unseen, earlier);
}

/** The tree for a new baseline. `earlier` only spares reading what has not changed. */
export function freshSnapshot(root: string, earlier?: Snapshot): Snapshot {
  const { files, unseen } = listingOf(root, WORK);
  failIfUnseen(unseen.filter(({ id }) => !id));
  return statesOf(root, files, unseen, earlier);
}

function statesOf(
  root: string,
  stamps: Iterable<readonly [string, string]>,
  unseen: readonly Unseen[],
  earlier?: Snapshot,
): Snapshot {
  const states: [string, FileState][] = [];
  for (const [path, stamp] of stamps) {
    const before = earlier?.get(path);
    const state = stamp === before?.stamp ? before : stateOf(join(root, path), before);
    if (state) states.push([path, state]);
  }
  for (const { path, id } of unseen) if (id) states.push([path, { hash: sha256(id), kind: "large" }]);
  return new Map(states.sort(([a], [b]) => compareText(a, b)));
}

function stateOf(path: string, earlier?: FileState): FileState | undefined {
  const entry = entryAt(path);
  if (!entry?.isFile && !entry?.isSymlink) return undefined;
  const stamp = stampOf(entry);
  if (stamp === earlier?.stamp) return earlier;
  if (entry.size > LARGE) return { hash: sha256(stamp), kind: "large" };
  const kind = entry.isSymlink ? "link" : (entry.mode ?? 0) & 0o100 ? "program" : "file";
  const mode = entry.isFile && entry.mode ? entry.mode & 0o777 : undefined;
  const isSettled = Date.now() - (entry.ctime?.getTime() ?? Infinity) > SETTLED_MS;
  return { hash: sha256(contentOf(path, kind)), kind, mode, ...isSettled && { stamp } };
}

export function contentOf(path: string, kind: FileState["kind"] = "file"): Uint8Array {
  return kind === "link" ? new TextEncoder().encode(linkText(path)) : usingFile(path, () => Deno.readFileSync(path));
}

/** Through any link. Empty where there is no file. */
export function contentHash(path: string): string {
  return entryAt(path, true)?.isFile ? sha256(contentOf(path)) : "";
}

export function treeHash(tree: Snapshot): string {
  return sha256(JSON.stringify([...tree].map(([path, { hash, kind }]) => [path, hash, kind])));
}

export function changedPaths(before: Snapshot, after: Snapshot): string[] {
  const changed = [...after.keys()].filter((path) => !before.has(path));
  for (const [path, { hash, kind }] of before) {
    const now = after.get(path);
    if (now?.hash !== hash || now.kind !== kind) changed.push(path);
  }
  return changed.sort(compareText);
}

export function diffHash(tree: Snapshot | undefined, changed: readonly string[]): string {
  return sha256(JSON.stringify(changed.map((path) => [path, tree?.get(path)?.hash])));
}

/** Content by its hash, which is checked on the way out. */
export class Objects {
  readonly #folder: string;
  #writable?: string;

  constructor(readonly root: string) {
    this.#folder = join(stateFolder(root), "objects");
  }

  get(hash: string): Uint8Array {
    const path = this.#pathOf(hash);
    const bytes = entryAt(path)?.isFile ? contentOf(path) : undefined;
    if (!bytes || sha256(bytes) !== hash) throw new Fault(messages.baselineLost(this.#folder));
    return bytes;
  }

  json<T>(hash: string): T {
    return JSON.parse(new TextDecoder().decode(this.get(hash)));
  }

  put(bytes: Uint8Array): string {
    const hash = sha256(bytes);
    if (contentHash(join(this.#folder, hash)) === hash) return hash;
    replaceFile(join(this.#madeFolder(), hash), bytes, 0o600);
    return hash;
  }

  putJson(value: unknown): string {
    return this.put(new TextEncoder().encode(JSON.stringify(value)));
  }

  has(hash: string): boolean {
    return entryAt(this.#pathOf(hash)) !== undefined;
  }

  /** Recent ones are spared, since another process may be about to name them. */
  dropAllBut(kept: ReadonlySet<string>): void {
    for (const { name } of [...Deno.readDirSync(this.#madeFolder())].filter(({ name }) => !kept.has(name))) {
      const path = join(this.#madeFolder(), name);
      if (Date.now() - (entryAt(path)?.mtime?.getTime() ?? Infinity) > DAY_MS) Deno.removeSync(path);
    }
  }

  #pathOf(hash: string): string {
    const path = join(this.#folder, hash);
    return entryAt(path) ? path : join(this.root, INBOX_FOLDER, "objects", hash);
  }

  #madeFolder(): string {
    if (!this.#writable) makeFolder(this.#writable = join(writableFolder(this.root), "objects"));
    return this.#writable;
  }
}
