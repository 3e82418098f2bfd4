/** Folders that sandboxed code has written in. Only plain files and folders are seen; no link is ever followed. */
import { join } from "node:path";
import { Copy } from "../../../app/copies/copy.ts";
import type { Entry } from "../../../app/copies/tree.ts";
import { entryAt, usingFile } from "../../../app/system/files.ts";
import { makeFolder } from "../../../app/system/writing.ts";
import { compareText } from "../../../core/value.ts";

/** `path` is from the root, with `/`. */
export type SizedEntry = Entry & { readonly path: string; readonly size: number };

/** What an empty file or a folder costs, so that a million of them are over any quota. */
const BLOCK = 512;

export function* entriesOf(root: string, under = ""): Generator<SizedEntry> {
  const folder = join(root, under);
  const names = usingFile(folder, () => Array.from(Deno.readDirSync(folder), ({ name }) => name));
  for (const name of names.sort(compareText)) {
    const path = under + name;
    const entry = entryAt(join(root, path));
    const read = (): Uint8Array => usingFile(path, () => Deno.readFileSync(join(root, path)));
    const mode = (entry?.mode ?? 0) & 0o100 ? 0o755 : 0o644;
    if (entry?.isFile) yield { path, size: entry.size, kind: "stored", mode, read };
    if (!entry?.isDirectory) continue;
    yield { path, size: 0, kind: "folder" };
    yield* entriesOf(root, `${path}/`);
  }
}

export function exceeds(root: string, bytes: number): boolean {
  let total = 0;
  return entriesOf(root).some(({ size }) => (total += Math.max(size, BLOCK)) > bytes);
}

/** Nothing may be running in `from`. Of a file's mode, only whether it is a program is kept. */
export function copyTree(from: string, to: string): void {
  makeFolder(to);
  new Copy(to, { root: from, entries: new Map(entriesOf(from).map((entry) => [entry.path, entry])) }).restore();
}
