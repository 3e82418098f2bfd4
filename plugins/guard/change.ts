/** The work since the baseline, in the form that the sensors of `oracle check` take. */
import { between, type ReadChange } from "../check/mod.ts";
import type { Baseline } from "./store/baseline.ts";
import { changedPaths, type FileState, type Snapshot } from "./store/snapshot.ts";

const MODES: Partial<Record<FileState["kind"], number>> = { file: 0o100644, program: 0o100755, link: 0o120000 };

/** A file too large to have been stored is left as it is now. */
export async function changeOf(root: string, baseline: Baseline, tree: Snapshot): Promise<ReadChange> {
  const isStored = (state?: FileState): boolean => !state || state.kind in MODES;
  const changed = changedPaths(baseline.tree, tree)
    .filter((path) => isStored(baseline.tree.get(path)) && isStored(tree.get(path)));
  const earlier = new Map(changed.flatMap((path) => {
    const was = baseline.tree.get(path);
    return was ? [[path, { mode: MODES[was.kind]!, bytes: baseline.read(was.hash) }] as const] : [];
  }));
  return (await between()).changeBetween(root, [...tree.keys()], changed, earlier);
}
