/** A change whose earlier side is not a commit, with the sensors and runs that can be had of it. */
import { join } from "node:path";
import { bytesAt, changedFile, type Earlier, type ReadChange, textIn } from "./change.ts";
import type { ChangedFile } from "./model.ts";
import { withMoves } from "./moves.ts";

export { cross, passing } from "./runs/cross.ts";
export { pairSuites } from "./runs/pairs.ts";
export { edited, isRunnerSetting } from "./runs/versions.ts";
export { Workshop } from "./runs/workshop.ts";
export { changedTests } from "./sensors/tests.ts";

/** `paths` are the present files, `changed` those that differ, and `earlier` what the changed ones held, if they existed. */
export function changeBetween(
  root: string,
  paths: readonly string[],
  changed: readonly string[],
  earlier: ReadonlyMap<string, Earlier>,
): ReadChange {
  const fileAt = (path: string, oldPath = path): ChangedFile[] =>
    changedFile(path, oldPath, earlier.get(oldPath)?.bytes, bytesAt(join(root, path)));
  const files = withMoves(changed.flatMap((path) => fileAt(path)), fileAt);
  const differing = new Set(changed);
  const read = (path: string): string | undefined => textIn(bytesAt(join(root, path)));
  const readBefore = (path: string): string | undefined =>
    differing.has(path) ? textIn(earlier.get(path)?.bytes) : read(path);
  return { root, base: "", fork: "", commits: [], files, earlier, paths, read, readBefore };
}
