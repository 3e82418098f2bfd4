import { dirname, join } from "node:path";
import { entryAt, usingFile } from "./files.ts";
import { Watchdog } from "./watchdog.ts";

/** In the name of each folder that this process makes, and of nothing else. */
const OUR_MARK = crypto.randomUUID().replaceAll("-", "").slice(-12);

/** A second time, since a program that is being ended may still write there, or have left a folder read-only. */
const REMOVE_MARKED = `cd "$1" || exit
for folder in ./*"$2"* ./.*"$2"*; do
  [ -d "$folder" ] || continue
  rm -rf "$folder" || { sleep 1; find "$folder" -type d -exec chmod u+rwx {} ";"; rm -rf "$folder"; }
done`;

/** By the folder that holds ours. */
const watchdogs = new Map<string, Watchdog>();

/** An empty temporary folder, removed with all that it holds at the end of its `using` block, or if we are killed. */
export class Scratch implements Disposable {
  /** With no link in it, so that it is spelt as a program that runs there will print it. */
  readonly path: string;

  constructor(prefix: string, parent?: string) {
    const options = { dir: parent, prefix: prefix + OUR_MARK };
    this.path = usingFile(parent ?? "$TMPDIR", () => Deno.realPathSync(Deno.makeTempDirSync(options)));
    const holder = dirname(this.path);
    // One that is inside another of ours goes with it. A watchdog each would pile up in a server.
    if (holder.includes(OUR_MARK) || watchdogs.has(holder)) return;
    watchdogs.set(holder, new Watchdog(REMOVE_MARKED, [holder, OUR_MARK]));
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
    // The watchdog of a process that was killed may be removing it too.
    if (error instanceof Deno.errors.NotFound) return removeTree(path);
    if (!entry.isDirectory) throw error;
    Deno.chmodSync(path, 0o700);
    for (const { name } of [...Deno.readDirSync(path)]) removeTree(join(path, name));
    Deno.removeSync(path);
  }
}
