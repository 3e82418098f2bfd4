/** A run holds a lock on a file while it lasts. The system drops it if the process dies, and the file stays behind. */
import { join } from "node:path";
import { entriesIn, entryAt } from "../../../app/system/files.ts";
import { removeTree } from "../../../app/system/scratch.ts";
import { openLock } from "./places.ts";

const FOLDER = "running";

export function holdRunning(data: string, id: number): Disposable {
  const path = join(data, FOLDER, String(id));
  const lock = openLock(path);
  lock.lockSync(true);
  return {
    [Symbol.dispose]() {
      lock.close();
      removeTree(`${path}.lock`);
    },
  };
}

/** Each is locked while the caller deals with it, and then forgotten. */
export function* abandonedRuns(data: string): Generator<number> {
  const folder = join(data, FOLDER);
  for (const { name } of entryAt(folder) ? entriesIn(folder) : []) {
    const id = /^(\d+)\.lock$/.exec(name)?.[1];
    if (id === undefined) continue;
    const lock = openLock(join(folder, id));
    try {
      if (!lock.tryLockSync(true)) continue;
      yield Number(id);
    } finally {
      lock.close();
    }
    removeTree(join(folder, name));
  }
}
