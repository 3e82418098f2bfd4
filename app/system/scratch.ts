import { join } from "node:path";
import { entryAt, usingFile } from "./files.ts";

/** An empty temporary folder, removed with all that it holds at the end of its `using` block. */
export class Scratch implements Disposable {
  /** With no link in it, so that it is spelt as a program that runs there will print it. */
  readonly path: string;

  constructor(prefix: string, parent?: string) {
    this.path = usingFile(parent ?? "$TMPDIR", () => Deno.realPathSync(Deno.makeTempDirSync({ dir: parent, prefix })));
  }

  [Symbol.dispose](): void {
    removeTree(this.path);
  }
}

/** Never follows a link. Folders that a program made read-only go too. */
export function removeTree(path: string): void {
  const entry = entryAt(path);
  if (!entry) return;
  try {
    Deno.removeSync(path, { recursive: true });
  } catch (error) {
    if (!entry.isDirectory) throw error;
    Deno.chmodSync(path, 0o700);
    for (const { name } of [...Deno.readDirSync(path)]) removeTree(join(path, name));
    Deno.removeSync(path);
  }
}
