/** Folders that sandboxed code has written in. Only plain files and folders are seen; no link is ever followed. */
import { join } from "node:path";
import { entryAt, makeFolder, usingFile } from "../../../app/system/files.ts";
import { compareText } from "../../../core/value.ts";

export interface Entry {
  /** From the root, with `/`. */
  readonly path: string;
  readonly size: number;
  readonly isFile: boolean;
}

/** What an empty file or a folder costs, so that a million of them are over any quota. */
const BLOCK = 512;

export function* entriesOf(root: string, under = ""): Generator<Entry> {
  const folder = join(root, under);
  const names = usingFile(folder, () => Array.from(Deno.readDirSync(folder), ({ name }) => name));
  for (const name of names.sort(compareText)) {
    const path = under + name;
    const entry = entryAt(join(root, path));
    if (entry?.isFile) yield { path, size: entry.size, isFile: true };
    if (!entry?.isDirectory) continue;
    yield { path, size: 0, isFile: false };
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
  for (const { path, isFile } of entriesOf(from)) {
    const source = join(from, path);
    const target = join(to, path);
    const mode = (entryAt(source)?.mode ?? 0) & 0o100 ? 0o755 : 0o644;
    if (isFile) usingFile(path, () => Deno.writeFileSync(target, Deno.readFileSync(source), { mode }));
    else usingFile(path, () => Deno.mkdirSync(target));
  }
}
