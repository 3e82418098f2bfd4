/** Our line in git's pre-commit hook, for agents that have no hooks of their own. Every other byte stays as it was. */
import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import { isReallyInside } from "../../app/system/containment.ts";
import { entryAt, shownPath, usingFile } from "../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../app/system/writing.ts";
import { gitPath } from "../../app/system/git.ts";
import { quoted } from "../../app/system/quote.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import type { Guard } from "../guard/mod.ts";
import { messages, type Obstacle, words } from "./git_hook_messages.ts";
import { words as hookWords } from "./messages.ts";

const MARK = "# Oracle guard; `oracle hook uninstall --git` takes this line out.";
const WAS_OFF = " This file was not executable.";
const SHEBANG = "#!/bin/sh\n";
const SHELL = /^#![ \t]*(\S*\/env[ \t]+(-\S+[ \t]+)*)?(\S*\/)?(a|ba|da|z|m?k)?sh(\.exe)?([ \t][^\n]*|\r)?\n/;
/** It starts as a shell script only to hand itself to another language, to which our line would be an error. */
const HANDS_OVER = /\bexec\b.*\b(python|node|deno|bun|perl|ruby|tclsh|uv|guile)[\d.]*\b.*[ "]\$\{?0\}?("|\s|$)/m;

/** Its texts have a character for each byte, so that no encoding is assumed. */
interface Hook {
  readonly path: string;
  readonly text: string;
  readonly others: string;
}

async function hookAt(root: string): Promise<Hook> {
  const path = await gitPath(root, "--git-path", "hooks/pre-commit");
  const text = entryAt(path, true)
    ? Buffer.from(usingFile(path, () => Deno.readFileSync(path))).toString("latin1")
    : "";
  const others = text.includes("\0") ? text : text.split(/(?<=\n)/).filter((line) => !line.includes(MARK)).join("");
  return { path, text, others };
}

function obstacleIn({ path, others }: Hook): Obstacle | undefined {
  if (entryAt(path)?.isSymlink) return "link";
  if (others.includes("\0")) return "binary";
  return (others.startsWith("#!") && !SHELL.test(`${others}\n`)) || HANDS_OVER.test(others) ? "language" : undefined;
}

function modeOf(path: string): number {
  return Deno.build.os === "windows" ? 0o755 : entryAt(path, true)?.mode ?? 0o755;
}

function write(path: string, text: string, mode: number): void {
  replaceFile(path, Buffer.from(text, "latin1"));
  if (Deno.build.os !== "windows") usingFile(path, () => Deno.chmodSync(path, mode));
}

/** The hook may be shared with a teammate who lacks the program, for which a shell gives 127. */
function orMissing(notice: string): string {
  return `{ oracle_exit=$?; [ $oracle_exit = 127 ] || exit $oracle_exit; echo ${quoted(notice)} >&2; }`;
}

/** Its line goes first, since a script may end with `exec` or `exit`. */
export async function install({ root, lang }: Guard, command: string): Promise<Notice> {
  const hook = await hookAt(root);
  const { path, text, others } = hook;
  const obstacle = obstacleIn(hook);
  if (obstacle) throw new Fault(messages.leftAlone(shownPath(path), obstacle, command));
  const script = /^#![^\n]*$/.test(others) ? `${others}\n` : others || SHEBANG;
  const shebang = SHELL.exec(script)?.[0] ?? "";
  const mode = modeOf(path);
  const isOff = (mode & 0o111) === 0;
  const ending = (isOff || text.includes(WAS_OFF) ? WAS_OFF : "") + (shebang.endsWith("\r\n") ? "\r\n" : "\n");
  const line = Buffer.from(`${command} || ${orMissing(words.notRun[lang])} ${MARK}${ending}`).toString("latin1");
  makeFolder(dirname(path));
  write(path, shebang + line + script.slice(shebang.length), isOff ? mode | 0o111 : mode);
  const homes = [await gitPath(root, "--git-common-dir"), await gitPath(root, "--show-toplevel")];
  const isShared = !homes.some((home) => isReallyInside(home, path));
  const warnings = [...isOff ? [words.turnedOn] : [], ...isShared ? [words.shared] : []]
    .map((text): TextLine => ({ tone: "warning", text }));
  const lines = [hookWords.installed(shownPath(path)), ...warnings, words.toUndo];
  return { kind: "notice", exitCode: 0, lines };
}

export async function uninstall({ root }: Guard): Promise<Notice> {
  const { path, text, others } = await hookAt(root);
  if (others === text) return { kind: "notice", exitCode: 0, lines: [hookWords.notInstalled] };
  if (others === SHEBANG && !entryAt(path)?.isSymlink) usingFile(path, () => Deno.removeSync(path));
  else write(path, others, text.includes(WAS_OFF) ? modeOf(path) & ~0o111 : modeOf(path));
  return { kind: "notice", exitCode: 0, lines: [hookWords.uninstalled(shownPath(path))] };
}
