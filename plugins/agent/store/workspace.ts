/**
 * The agent's files. Code never runs in this folder: it runs in a copy, whose plain files come back if they fit the
 * quota. So no link that it makes is ever here.
 */
import { dirname, join } from "node:path";
import { entryAt, relativePath, usingFile } from "../../../app/system/files.ts";
import { bytesOf, makeFolder, replaceFile } from "../../../app/system/writing.ts";
import { fileSha256, sha256 } from "../../../app/system/hash.ts";
import { removeTree, Scratch } from "../../../app/system/scratch.ts";
import { mayBeTestFile } from "../../../app/test_files.ts";
import type { Relations } from "../../../catalogs/agent/embedded.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { messages, refusals } from "../messages.ts";
import type { Settings } from "../settings.ts";
import { openLock } from "./places.ts";
import { copyTree, entriesOf, exceeds, type SizedEntry } from "./tree.ts";

/** What the sandbox runs. An attachment such as `test.csv` is data, which the task may be to change. */
const CODE_FILE = /\.(py|[cm]?[jt]sx?|sh)$/i;

export const persistentFolder = (data: string): string => join(data, "workspace");

export class Workspace {
  readonly root: string;
  readonly quota: number;
  readonly #attachments: [string, Uint8Array][];
  /** Holds the copies, and the workspace too unless it is persistent. */
  readonly #temporary = new Scratch("oracle-agent-").path;
  #lock?: Deno.FsFile;
  /** The attachments that differed at some time from what was given, even if they were put back. */
  readonly #altered = new Set<string>();

  constructor(readonly settings: Settings, data: string) {
    this.#attachments = Object.entries(settings.attachments ?? {}).map(([name, content]) => [name, bytesOf(content)]);
    this.quota = settings.quotaMiB * 2 ** 20;
    this.root = persistentFolder(settings.workspaceMode === "persistent" ? data : this.#temporary);
  }

  open(): void {
    const previous = `${this.root}.old`;
    this.#lock = openLock(this.root);
    if (!this.#lock.tryLockSync(true)) throw new Fault(messages.workspaceBusy(this.root));
    // A run was killed between the two steps of a swap.
    if (!entryAt(this.root) && entryAt(previous)) Deno.renameSync(previous, this.root);
    if (entryAt(this.root)?.isSymlink) throw new Fault(refusals.outside(this.root));
    makeFolder(this.root);
    for (const [name, content] of this.#attachments) this.#store(name, content);
  }

  attachmentRows(): Relations["adjunto_de_agente"][] {
    return this.#attachments.map(([name]) => ({
      adjunto: name,
      es_prueba: CODE_FILE.test(name) && mayBeTestFile(name),
      alterado: this.#altered.has(name),
    }));
  }

  /** `folder` is the workspace, or a copy that code has run in. */
  noteAlterations(folder = this.root): void {
    const sizes = new Map(this.files(folder).map(({ path, size }) => [path, size]));
    for (const [name, bytes] of this.#attachments) {
      const path = relativePath(this.root, this.#locate(name));
      if (sizes.get(path) !== bytes.length || fileSha256(join(folder, path)) !== sha256(bytes)) this.#altered.add(name);
    }
  }

  files(folder = this.root): SizedEntry[] {
    return [...entriesOf(folder)].filter(({ kind }) => kind !== "folder");
  }

  read(name: string): Uint8Array {
    const path = this.#locate(name);
    if (!entryAt(path)?.isFile) throw new Fault(refusals.noFile(name));
    return usingFile(name, () => Deno.readFileSync(path));
  }

  write(name: string, text: string): void {
    this.#store(name, bytesOf(text));
    this.noteAlterations();
  }

  #store(name: string, bytes: Uint8Array): void {
    const path = this.#locate(name);
    const room = this.quota - bytes.length + (entryAt(path)?.size ?? 0);
    if (room < 0 || exceeds(this.root, room)) throw new Fault(refusals.overQuota(this.settings.quotaMiB));
    makeFolder(dirname(path));
    replaceFile(path, bytes);
  }

  /** `/workspace/a` is `a`, as Moyter's users write it. */
  #locate(name: string): string {
    const inner = name.replace(/^\/workspace\//, "");
    const parts = inner.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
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
    const next = `${this.root}.new`;
    const previous = `${this.root}.old`;
    [next, previous].forEach(removeTree);
    copyTree(folder, next);
    usingFile(this.root, () => {
      Deno.renameSync(this.root, previous);
      Deno.renameSync(next, this.root);
    });
    removeTree(previous);
  }

  [Symbol.dispose](): void {
    this.#lock?.close();
    removeTree(this.#temporary);
  }
}
