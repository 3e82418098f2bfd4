/** The files of a tree by their content, and a store of that content outside it. It needs no git, so no commit moves it. */
import { join } from "node:path";
import { entryAt, makeFolder, relativePath, usingFile } from "../../../app/system/files.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { filesIn } from "../../../app/system/tree.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { compareText } from "../../../core/value.ts";
import { messages } from "../messages.ts";
import { LEDGER_FOLDER, madeStateFolder, stateFolder } from "./places.ts";

export interface FileState {
  /** Of its content, or of a link's target. */
  readonly hash: string;
  /** A `large` file is known by its size and times alone, and is not stored. */
  readonly kind: "file" | "program" | "link" | "large";
  /** While it stays the same, so does the content. */
  readonly stamp?: string;
}

/** By path from the root. */
export type Snapshot = ReadonlyMap<string, FileState>;

const LARGE = 16 << 20;
/** A file written just now could be written again within the tick of its clock. */
const SETTLED_MS = 2000;
const DAY_MS = 86_400_000;

/** The agent's own settings change as the user grants permissions, and are watched apart. */
export const isOutsideTheWork = (path: string): boolean =>
  path.startsWith(`${LEDGER_FOLDER}/`) || path.startsWith(".claude/");

/** What `earlier` had stays in sight, even if it is ignored now. */
export function snapshotOf(root: string, earlier: Snapshot = new Map(), paths = earlier.keys()): Snapshot {
  const all = new Set([...filesIn([root]).map((path) => relativePath(root, path)), ...paths]);
  return new Map(
    [...all].filter((path) => !isOutsideTheWork(path)).sort(compareText).flatMap((path) => {
      const state = stateOf(join(root, path), earlier.get(path));
      return state ? [[path, state] as const] : [];
    }),
  );
}

function stateOf(path: string, earlier?: FileState): FileState | undefined {
  const entry = entryAt(path);
  if (!entry?.isFile && !entry?.isSymlink) return undefined;
  const stamp = [entry.size, entry.ino, entry.mtime?.getTime(), entry.ctime?.getTime()].join();
  if (stamp === earlier?.stamp) return earlier;
  if (entry.size > LARGE) return { hash: sha256(stamp), kind: "large" };
  const kind = entry.isSymlink ? "link" : (entry.mode ?? 0) & 0o100 ? "program" : "file";
  const isSettled = Date.now() - (entry.ctime?.getTime() ?? Infinity) > SETTLED_MS;
  return { hash: sha256(contentOf(path, kind)), kind, ...isSettled && { stamp } };
}

export function contentOf(path: string, kind: FileState["kind"] = "file"): Uint8Array {
  return usingFile(
    path,
    () => kind === "link" ? new TextEncoder().encode(Deno.readLinkSync(path)) : Deno.readFileSync(path),
  );
}

/** Through any link. Empty where there is no file. */
export function contentHash(path: string): string {
  return entryAt(path, true)?.isFile ? sha256(contentOf(path)) : "";
}

export function treeHash(tree: Snapshot): string {
  return sha256(JSON.stringify([...tree].map(([path, { hash, kind }]) => [path, hash, kind])));
}

export function changedPaths(before: Snapshot, after: Snapshot): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].sort(compareText).filter((path) =>
    before.get(path)?.hash !== after.get(path)?.hash || before.get(path)?.kind !== after.get(path)?.kind
  );
}

export function diffHash(tree: Snapshot | undefined, changed: readonly string[]): string {
  return sha256(JSON.stringify(changed.map((path) => [path, tree?.get(path)?.hash])));
}

/** Content by its hash, which is checked on the way out. */
export class Objects {
  readonly #folder: string;

  constructor(readonly root: string) {
    this.#folder = join(stateFolder(root), "objects");
  }

  get(hash: string): Uint8Array {
    const path = join(this.#folder, hash);
    const bytes = entryAt(path)?.isFile ? contentOf(path) : undefined;
    if (!bytes || sha256(bytes) !== hash) throw new Fault(messages.baselineLost(this.#folder));
    return bytes;
  }

  json<T>(hash: string): T {
    return JSON.parse(new TextDecoder().decode(this.get(hash)));
  }

  put(bytes: Uint8Array): string {
    const hash = sha256(bytes);
    const path = join(this.#folder, hash);
    const temporary = `${path}.${Deno.pid}`;
    if (contentHash(path) === hash) return hash;
    if (!entryAt(this.#folder)) makeFolder(join(madeStateFolder(this.root), "objects"));
    usingFile(path, () => {
      Deno.writeFileSync(temporary, bytes);
      Deno.renameSync(temporary, path);
    });
    return hash;
  }

  putJson(value: unknown): string {
    return this.put(new TextEncoder().encode(JSON.stringify(value)));
  }

  has(hash: string): boolean {
    return entryAt(join(this.#folder, hash)) !== undefined;
  }

  /** Recent ones are spared, since another process may be about to name them. */
  dropAllBut(kept: ReadonlySet<string>): void {
    for (const { name } of [...Deno.readDirSync(this.#folder)].filter(({ name }) => !kept.has(name))) {
      const path = join(this.#folder, name);
      if (Date.now() - (entryAt(path)?.mtime?.getTime() ?? Infinity) > DAY_MS) Deno.removeSync(path);
    }
  }
}
