import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { callSignal } from "../../app/system/call.ts";
import { entryAt, usingFile } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { removeTree, Scratch } from "../../app/system/scratch.ts";
import { Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";
import type { Plan } from "./model.ts";

export const SCRATCH_PREFIX = "oracle-mutation-";
const RETRY_MS = 100;

/**
 * Lends `work` an empty folder, and holds the lock of `root` (or of one shard of it) meanwhile. The system frees the
 * lock however we end, and the next round clears what a killed one left.
 */
export async function withScratch<T>({ root, shard, waits }: Plan, work: (folder: string) => Promise<T>): Promise<T> {
  const temporary = usingFile(tmpdir(), () => Deno.realPathSync(tmpdir()));
  const name = SCRATCH_PREFIX + sha256(`${Deno.uid()} ${root} ${shard}`).slice(0, 12);
  const path = join(temporary, `${name}.lock`);
  const lock = await locked(path, waits);
  if (!lock) throw new Fault(messages.locked(root));
  try {
    for (const left of [...Deno.readDirSync(temporary)]) {
      if (left.name.startsWith(`${name}-`)) removeTree(join(temporary, left.name));
    }
    using scratch = new Scratch(`${name}-`, temporary);
    return await work(scratch.path);
  } finally {
    removeTree(path);
    lock.close();
  }
}

async function locked(path: string, waits?: boolean): Promise<Deno.FsFile | undefined> {
  // Asking for the signal also makes an interrupt wait for our cleaning up, so it comes before any file is made.
  callSignal()?.throwIfAborted();
  const file = usingFile(path, () => Deno.openSync(path, { write: true, create: true, mode: 0o600 }));
  const isHeld = file.tryLockSync(true);
  // Whoever held it has removed that file, and the lock that counts is on the next one.
  if (isHeld && file.statSync().ino === entryAt(path)?.ino) return file;
  file.close();
  if (!isHeld && !waits) return undefined;
  // A blocking wait for the lock could not be cancelled.
  await pause(RETRY_MS);
  return locked(path, waits);
}
