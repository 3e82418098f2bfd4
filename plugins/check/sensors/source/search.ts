import { tryGit } from "../../../../app/system/git.ts";
import { textOf } from "../../../../app/system/process.ts";
import type { Change } from "../../model.ts";

/** The tracked files, among those that `globs` match, in which `git grep` finds `query`. It exits 1 for none. */
export async function filesMatching(
  { root }: Change,
  query: readonly string[],
  globs: readonly string[],
): Promise<string[]> {
  const found = await tryGit(root, ["grep", "--no-color", "-lzI", ...query, "--", ...globs]);
  return textOf(found).split("\0").filter(Boolean);
}
