/**
 * The agent's files. Code never runs in this folder: it runs in a copy, whose plain files come back if they fit the
 * quota. So no link that it makes is ever here.
 */
import { dirname, join } from "node:path";
import { entryAt, makeFolder, usingFile } from "../../../app/system/files.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { messages, refusals } from "../messages.ts";
import type { Settings } from "../settings.ts";
import { makePrivateFolder } from "./places.ts";
import { copyTree, entriesOf, type Entry, exceeds, removeTree } from "./tree.ts";

export const persistentFolder = (data: string): string => join(data, "workspace");

export class Workspace {
  readonly root: string;
  readonly quota: number;
  /** Holds the copies, and the workspace too unless it is persistent. */
  readonly #temporary = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "oracle-agent-" }));
  #lock?: Deno.FsFile;

  constructor(readonly settings: Settings, data: string) {
    this.quota = settings.quotaMiB * 2 ** 20;
    this.root = persistentFolder(settings.workspaceMode === "persistent" ? data : this.#temporary);
  }

  open(): void {
    makePrivateFolder(dirname(this.root));
    const lock = `${this.root}.lock`, previous = `${this.root}.old`;
    this.#lock = usingFile(lock, () => Deno.openSync(lock, { create: true, write: true }));
    if (!this.#lock.tryLockSync(true)) throw new Fault(messages.workspaceBusy(this.root));
    // A run was killed between the two steps of a swap.
    if (!entryAt(this.root) && entryAt(previous)) Deno.renameSync(previous, this.root);
    if (entryAt(this.root)?.isSymlink) throw new Fault(refusals.outside(this.root));
    makeFolder(this.root);
    for (const [name, content] of Object.entries(this.settings.attachments ?? {})) this.write(name, content);
  }

  files(): Entry[] {
    return [...entriesOf(this.root)].filter(({ isFile }) => isFile);
  }

  read(name: string): Uint8Array {
    const path = this.#locate(name);
    if (!entryAt(path)?.isFile) throw new Fault(refusals.noFile(name));
    return usingFile(name, () => Deno.readFileSync(path));
  }

  write(name: string, content: string | Uint8Array): void {
    const path = this.#locate(name), bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const room = this.quota - bytes.length + (entryAt(path)?.size ?? 0);
    if (room < 0 || exceeds(this.root, room)) throw new Fault(refusals.overQuota(this.settings.quotaMiB));
    makeFolder(dirname(path));
    usingFile(name, () => Deno.writeFileSync(path, bytes));
  }

  /** `/workspace/a` is `a`, as Moyter's users write it. */
  #locate(name: string): string {
    const inner = name.replace(/^\/workspace\//, ""),
      parts = inner.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
    const isOdd = (part: string): boolean =>
      /^[. ]+$|[\p{Cc}]/u.test(part) || Deno.build.os === "windows" && part.includes(":");
    const isLinked = (_: string, i: number): boolean =>
      entryAt(join(this.root, ...parts.slice(0, i + 1)))?.isSymlink === true;
    if (/^[\\/]/.test(inner) || parts.length === 0 || parts.some(isOdd) || parts.some(isLinked)) {
      throw new Fault(refusals.outside(name));
    }
    return join(this.root, ...parts);
  }

  /** Lends `work` a folder that is thrown away afterwards: a copy of the workspace, or an empty one. */
  async lend<T>(isCopy: boolean, work: (folder: string) => Promise<T>): Promise<T> {
    const folder = join(this.#temporary, "copy");
    try {
      if (isCopy) copyTree(this.root, folder);
      makeFolder(folder);
      return await work(folder);
    } finally {
      removeTree(folder);
    }
  }

  /** Takes the plain files of a lent folder in place of its own, all or none. */
  adopt(folder: string): void {
    const next = `${this.root}.new`, previous = `${this.root}.old`;
    [next, previous].forEach(removeTree);
    copyTree(folder, next);
    usingFile(this.root, () => {
      Deno.renameSync(this.root, previous);
      Deno.renameSync(next, this.root);
    });
    removeTree(previous);
  }

  close(): void {
    this.#lock?.close();
    this.#lock = undefined;
    removeTree(this.#temporary);
  }
}
