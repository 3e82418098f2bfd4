/** Git's pre-commit hook, for agents that have no hooks of their own. */
import { dirname, join, resolve } from "node:path";
import { entryAt, makeFolder, replaceFile, shownPath, usingFile } from "../../app/system/files.ts";
import { git as runGit } from "../../app/system/git.ts";
import { textOf } from "../../app/system/process.ts";
import { Fault } from "../../core/diagnostic.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { Notice } from "../../report/model.ts";
import { type Guard, turns } from "../guard/mod.ts";
import { messages, words } from "./messages.ts";

const MARK = "# Oracle guard; `oracle hook uninstall --git` takes this line out.";
const SHEBANG = "#!/bin/sh\n";

async function git(root: string, ...args: string[]): Promise<string> {
  return textOf(await runGit(root, args));
}

async function hookAt(root: string): Promise<{ path: string; text: string; others: string }> {
  const path = resolve(root, (await git(root, "rev-parse", "--git-path", "hooks/pre-commit")).trim());
  const text = entryAt(path, true) ? usingFile(path, () => Deno.readTextFileSync(path)) : "";
  return { path, text, others: text.split(/(?<=\n)/).filter((line) => !line.includes(MARK)).join("") };
}

/** Its line goes first, since a script may end with `exec` or `exit`. */
export async function install({ root }: Guard, command: string): Promise<Notice> {
  const { path, others } = await hookAt(root);
  const script = others || SHEBANG;
  const line = `${command} || exit $? ${MARK}\n`;
  const [shebang] = /^#!.*\b(ba|da|z|k)?sh\b.*\n/.exec(script) ?? (script.startsWith("#!") ? [] : [""]);
  if (shebang === undefined) throw new Fault(messages.notAShellScript(shownPath(path), command));
  makeFolder(dirname(path));
  replaceFile(path, shebang + line + script.slice(shebang.length));
  if (Deno.build.os !== "windows") usingFile(path, () => Deno.chmodSync(path, entryAt(path, true)!.mode! | 0o111));
  return { kind: "notice", exitCode: 0, lines: [words.installed(shownPath(path)), words.afterGitInstall] };
}

export async function uninstall({ root }: Guard): Promise<Notice> {
  const { path, text, others } = await hookAt(root);
  if (others === text) return { kind: "notice", exitCode: 0, lines: [words.notInstalled] };
  if (others === SHEBANG) usingFile(path, () => Deno.removeSync(path));
  else replaceFile(path, others);
  return { kind: "notice", exitCode: 0, lines: [words.uninstalled(shownPath(path))] };
}

export async function preCommit(guard: Guard): Promise<Notice> {
  const { root } = guard;
  const names = (text: string): string[] => text.split("\0").filter(Boolean);
  const diff = ["diff", "--name-only", "--no-renames", "--relative", "-z"];
  const staged = names(await git(root, ...diff, "--cached"));
  const unstaged = names(await git(root, ...diff));
  const untracked = names(await git(root, "ls-files", "--others", "-z", "--exclude-standard"));
  const edits = [];
  for (const path of staged.filter((each) => languageOfFile(each) && !entryAt(join(root, each))?.isSymlink)) {
    const [before, after] = await Promise.all(
      ["HEAD", ""].map((ref) => git(root, "cat-file", "blob", `${ref}:./${path}`).catch(() => "")),
    );
    edits.push({ path, before, after });
  }
  const unlike = staged.filter((path) => unstaged.includes(path) || untracked.includes(path));
  const { against, overflow, isError } = await (await turns()).judgeCommit(guard, { edits, unlike });
  if (against.length === 0) return { kind: "notice", exitCode: 0 };
  return { kind: "notice", exitCode: isError ? 2 : 1, lines: [...against, words.notCommitted(overflow)] };
}
