import { Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";
import { type Finished, runProgram, textOf } from "./process.ts";

export async function git(folder: string, args: readonly string[], input?: string): Promise<Finished> {
  const finished = await runProgram(["git", ...args], folder, input);
  if (finished.code !== 0) throw new Fault(messages.gitFailed(finished.stderr.trim().split("\n")[0]));
  return finished;
}

export async function commitOf(folder: string, ref: string): Promise<string> {
  const found = await runProgram(
    ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`],
    folder,
  );
  if (found.code !== 0) throw new Fault(messages.unknownRef(ref, found.stderr.trim().split("\n")[0]));
  return textOf(found).trim();
}

/** Where HEAD left the history of `commit`; in a clone too shallow to tell, `commit` itself. */
export async function forkPoint(folder: string, commit: string): Promise<string> {
  return textOf(await runProgram(["git", "merge-base", commit, "HEAD"], folder)).trim() || commit;
}

/** The files at or under `paths` as they were in `commit`, by their path from `folder`. */
export async function filesAt(
  folder: string,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, Uint8Array>> {
  const listing = textOf(await git(folder, ["ls-tree", "-r", "-z", commit, "--", ...paths]));
  const entries = [...listing.matchAll(/100\d+ blob (\w+)\t([^\0]+)/g)];
  const contents = await blobs(folder, entries.map(([, id]) => id));
  return new Map(entries.map(([, , path], i) => [path, contents[i]]));
}

export async function blobs(folder: string, ids: readonly string[]): Promise<Uint8Array[]> {
  if (ids.length === 0) return [];
  const { stdout } = await git(folder, ["cat-file", "--batch"], ids.map((id) => `${id}\n`).join(""));
  let at = 0;
  return ids.map(() => {
    const start = stdout.indexOf(0x0a, at) + 1;
    const size = Number(new TextDecoder().decode(stdout.subarray(at, start)).split(" ")[2]);
    at = start + size + 1;
    return stdout.subarray(start, start + size);
  });
}

/** Files at or under `paths` that differ from `commit` or are new, by their path from `folder`. */
export async function changedSince(folder: string, commit: string, paths: readonly string[]): Promise<string[]> {
  const listed = async (...args: string[]): Promise<string> => textOf(await git(folder, [...args, "--", ...paths]));
  const changed = await listed("diff", "--name-only", "--no-renames", "--relative", "-z", commit);
  const added = await listed("ls-files", "--others", "--exclude-standard", "-z");
  return (changed + added).split("\0").filter(Boolean);
}
