/** What a tool writes or runs. The agents' tools differ in little more than spelling, so one reader serves all. */
import type { Write } from "../../guard/mod.ts";
import { type Event, type Fields, listIn, pathFrom, textIn } from "../protocol.ts";

const SHELL = /^(bash|shell|powershell|monitor|run_shell_command)$/i;
const EDITOR = /^(|write|edit|multiedit|notebookedit|write_file|replace|delete|apply_patch)$/i;
const PATCHED_FILE = /^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)\n?(?:\*\*\* Move to: (.+)\n?)?/m;

export function toolOf(name: string, given: unknown, cwd: string, response?: unknown): Pick<Event, "files" | "shell"> {
  const input: Fields = typeof given === "string" ? { patch: given } : Object(given);
  if (SHELL.test(name)) {
    const folder = pathFrom(cwd, first(input, "workdir", "dir_path", "working_directory") ?? ".");
    return { files: [], shell: { command: textIn(input.command), folder, isPowerShell: /^powershell$/i.test(name) } };
  }
  // Copilot's editor also views.
  if (!EDITOR.test(name) || input.command === "view") return { files: [] };
  const path = first(input, "file_path", "notebook_path", "filePath", "path");
  if (!path) return { files: patchedFiles(first(input, "patch", "patchText", "input", "command") ?? "", cwd) };
  const before = textIn(Object(response).originalFile) || undefined;
  const write = name === "Delete" ? { isRemoval: true } : { result: resultOf(input), before };
  return { files: [{ path: pathFrom(cwd, path), ...write }] };
}

/** A patch in the format of `apply_patch`. A file that moves is removed, and written under its new name. */
export function patchedFiles(patch: string, cwd: string): Write[] {
  const parts = patch.replaceAll("\r\n", "\n").split(PATCHED_FILE);
  const files: Write[] = [];
  for (let at = 1; at < parts.length; at += 4) {
    const [verb, name, movedTo, body] = parts.slice(at, at + 4);
    const path = pathFrom(cwd, name.trim());
    if (verb === "Delete" || movedTo) files.push({ path, isRemoval: true });
    else files.push({ path, result: (text) => verb === "Add" ? sideOf(body, "+") : withHunks(text, body) });
    if (movedTo) files.push({ path: pathFrom(cwd, movedTo.trim()) });
  }
  return files;
}

function sideOf(hunk: string, mark: "+" | "-"): string {
  return hunk.split("\n").filter((line) => line[0] === mark || line[0] === " ").map((line) => line.slice(1)).join("\n");
}

function withHunks(text: string, body: string): string {
  return body.split(/^@@.*\n/m).reduce(
    (edited, hunk) => edited.replace(sideOf(hunk, "-"), () => sideOf(hunk, "+")),
    text,
  );
}

function resultOf(input: Fields): Write["result"] {
  const withEdit = (text: string, edit: Fields): string =>
    text[edit.replace_all || edit.replaceAll || edit.allow_multiple ? "replaceAll" : "replace"](
      first(edit, "old_string", "old_str", "oldString") ?? "",
      () => first(edit, "new_string", "new_str", "newString") ?? "",
    );
  const edits = Array.isArray(input.edits) ? listIn(input.edits) : [input];
  return (text) => first(input, "content", "contents", "file_text") ?? edits.reduce(withEdit, text);
}

function first(input: Fields, ...keys: string[]): string | undefined {
  return keys.map((key) => input[key]).find((value) => typeof value === "string");
}
