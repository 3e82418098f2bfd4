import { basename, dirname, extname, join } from "node:path";
import { entryAt } from "../../app/system/files.ts";
import { fileSha256, sha256 } from "../../app/system/hash.ts";

/** The flags in the header of a `.pyc` (PEP 552). Python checks the third kind against the source's hash. */
const BY_TIME_AND_SIZE = 0;
const UNCHECKED = 1;

/** Finds bytecode that Python would load in place of a source, and that was already there with another version of it. */
export class BytecodeWatch {
  /** By their paths from the copy. */
  readonly stale = new Set<string>();
  /** The hash of the source that each `.pyc` was first seen with, by its own hash. */
  readonly #sources = new Map<string, string>();

  /** Call it after a run: each run starts with no bytecode, so any stale file was brought in by the command. */
  look(copy: string, path: string): void {
    const source = join(copy, path);
    const cache = join(dirname(path), "__pycache__");
    if (!entryAt(source)?.isFile || !entryAt(join(copy, cache), true)?.isDirectory) return;
    for (const { name } of Deno.readDirSync(join(copy, cache))) {
      const file = join(copy, cache, name);
      if (!name.startsWith(`${basename(path, extname(path))}.`) || !entryAt(file, true)?.isFile) continue;
      const bytes = Deno.readFileSync(file);
      if (!isLoadedFor(Deno.statSync(source), new DataView(bytes.buffer))) continue;
      const now = fileSha256(source);
      if (this.#sources.getOrInsert(sha256(bytes), now) !== now) this.stale.add(join(cache, name));
    }
  }
}

function isLoadedFor({ mtime, size }: Deno.FileInfo, pyc: DataView): boolean {
  if (pyc.byteLength < 16) return false;
  const [flags, second, length] = [4, 8, 12].map((offset) => pyc.getUint32(offset, true));
  return flags === UNCHECKED ||
    (flags === BY_TIME_AND_SIZE && second === Math.floor(Number(mtime) / 1000) && length === size);
}
