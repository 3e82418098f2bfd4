import { dirname, join, resolve } from "node:path";
import { entryAt, usingFile } from "../system/files.ts";
import { removeTree } from "../system/scratch.ts";
import type { Entry, Tree } from "./tree.ts";

/** A copy of a tree, which can be put back as it was whatever a test did to it. */
export class Copy {
  /** What each path looked like when we wrote it. */
  readonly #stamps = new Map<string, string>();
  /** The paths that `write` has ever changed. */
  readonly #written = new Set<string>();
  #second = 0;

  constructor(readonly folder: string, readonly tree: Tree) {}

  /** Makes the copy, or mends it. */
  restore(): void {
    if (!entryAt(this.folder)?.isDirectory) {
      removeTree(this.folder);
      Deno.mkdirSync(this.folder, { recursive: true });
    }
    const intact = new Set<string>();
    this.#prune("", intact);
    for (const [path, entry] of this.tree.entries) if (!intact.has(path)) this.#place(path, entry);
  }

  /** Until the next `restore`. */
  write(path: string, bytes: Uint8Array): void {
    const file = join(this.folder, path);
    const mode = entryAt(file)?.mode ?? undefined;
    Deno.removeSync(file);
    Deno.writeFileSync(file, bytes, { mode });
    this.#touch(file);
    this.#written.add(path);
    this.#stamps.delete(path);
  }

  /** Python takes a file of the same size and second for the same file, and its cache may be outside the copy. */
  #touch(file: string): void {
    this.#second = Math.max(this.#second + 1, Math.ceil(Date.now() / 1000));
    Deno.utimeSync(file, this.#second, this.#second);
  }

  #prune(prefix: string, intact: Set<string>): void {
    for (const { name } of [...Deno.readDirSync(join(this.folder, prefix))]) {
      const path = prefix + name;
      const file = `${this.folder}/${path}`;
      const info = Deno.lstatSync(file);
      if (this.#stamps.get(path) !== stampOf(info)) removeTree(file);
      else {
        intact.add(path);
        if (info.isDirectory) this.#prune(`${path}/`, intact);
      }
    }
  }

  #place(path: string, entry: Entry): void {
    const from = join(this.tree.root, path);
    const to = join(this.folder, path);
    usingFile(from, () => {
      if (entry.kind === "link") {
        const isFolder = entryAt(resolve(dirname(from), entry.to), true)?.isDirectory;
        Deno.symlinkSync(entry.to, to, { type: isFolder ? "junction" : "file" });
      } else if (entry.kind === "folder") Deno.mkdirSync(to);
      else if (entry.kind === "stored") Deno.writeFileSync(to, entry.read(), { mode: entry.mode, createNew: true });
      else {
        Deno.copyFileSync(from, to);
        // With its old time, any later write shows, however coarse the clock.
        const { mtime } = Deno.statSync(from);
        if (mtime) Deno.utimeSync(to, mtime, mtime);
      }
      // Cargo rebuilds only what is newer than its output, and would keep what was written here before.
      if (this.#written.has(path) && entry.kind !== "link") this.#touch(to);
    });
    this.#stamps.set(path, stampOf(Deno.lstatSync(to)));
  }
}

function stampOf({ isDirectory, mode, size, ino, mtime, ctime }: Deno.FileInfo): string {
  return isDirectory ? `${mode}` : `${mode} ${size} ${ino} ${mtime?.getTime()} ${ctime?.getTime()}`;
}
