/** `hook pre-commit`: what is staged, as the guard judges it. */
import { blobs, git, headOf } from "../../app/system/git.ts";
import { differencesIn } from "../../app/system/git_diff.ts";
import { namesIn } from "../../app/system/git_index.ts";
import { textOf } from "../../app/system/process.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { Notice } from "../../report/model.ts";
import { type Guard, turns } from "../guard/mod.ts";
import { words } from "./messages.ts";

export async function preCommit(guard: Guard): Promise<Notice> {
  const { root } = guard;
  // Where git refuses the repository, `git diff` would only complain of its flags.
  await headOf(root);
  const [raw, unstaged, untracked] = await Promise.all([
    git(root, ["diff", "--relative", "-z", "--cached", "--raw", "--no-abbrev", "--find-renames"]),
    git(root, ["ls-files", "--modified", "-z"]),
    git(root, ["ls-files", "--others", "-z", "--exclude-standard"]),
  ]);
  const staged = differencesIn(textOf(raw)).map(({ oldMode, mode, oldId, newId, oldPath, path }) => (
    { path, oldPath, before: fileId(oldMode, oldId), after: fileId(mode, newId) }
  ));
  const code = staged.filter(({ path, before, after }) => languageOfFile(path) && (before || after));
  const ids = code.flatMap(({ before, after }) => [before, after]).filter(Boolean);
  const texts = new Map((await blobs(root, ids)).map((bytes, i) => [ids[i], new TextDecoder().decode(bytes)]));
  const edits = code.map(({ path, before, after }) => (
    { path, before: texts.get(before) ?? "", after: texts.get(after) ?? "" }
  ));
  const notStaged = new Set([unstaged, untracked].flatMap(({ stdout }) => namesIn(stdout)));
  const unlike = staged.flatMap(({ oldPath, path }) => [oldPath, path]).filter((path) => notStaged.has(path));
  const { against, overflow, isError } = await (await turns()).judgeCommit(guard, { edits, unlike });
  if (against.length === 0) return { kind: "notice", exitCode: 0 };
  return { kind: "notice", exitCode: isError ? 2 : 1, lines: [...against, words.notCommitted(overflow)] };
}

/** Empty for a link, a submodule, or the side where there is nothing. */
function fileId(mode: string, id: string): string {
  return mode.startsWith("100") ? id : "";
}
