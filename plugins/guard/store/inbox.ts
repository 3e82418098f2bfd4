/**
 * An agent's sandbox lets it write only in the work tree. What the guard records from there waits in an inbox, chained
 * to the ledger's head, until a hook, which runs outside, takes it in.
 */
import { join } from "node:path";
import { entriesIn, entryAt, usingFile } from "../../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../../app/system/writing.ts";
import { INBOX_FILE, INBOX_FOLDER, LEDGER_FOLDER, stateFolder } from "./places.ts";

/** What an agent's own commands record. A prompt, a stop or a reset is never taken from the inbox. */
export const INBOX_ACTIONS = ["start", "amend", "run", "check", "close", "signals", "restore"];

/** `lines` is all that waits. */
export function fillInbox(root: string, lines: string): void {
  ignoreLedgerFolder(root);
  makeFolder(join(root, INBOX_FOLDER));
  replaceFile(join(root, INBOX_FILE), lines);
}

export function ignoreLedgerFolder(root: string): void {
  const path = join(root, LEDGER_FOLDER, ".gitignore");
  makeFolder(join(root, LEDGER_FOLDER));
  if (entryAt(path)?.isSymlink) usingFile(path, () => Deno.removeSync(path));
  if (!entryAt(path)?.size) replaceFile(path, "*\n");
}

/** Moves the stored content to the state folder, where it replaces nothing. */
export function takeObjects(root: string): void {
  const [from, to] = [join(root, INBOX_FOLDER), stateFolder(root)].map((folder) => join(folder, "objects"));
  if (!entryAt(from)?.isDirectory) return;
  makeFolder(to);
  for (const { name } of entriesIn(from).filter(({ name, isFile }) => isFile && /^[0-9a-f]{64}$/.test(name))) {
    usingFile(join(from, name), () => {
      if (!entryAt(join(to, name))) replaceFile(join(to, name), Deno.readFileSync(join(from, name)), 0o600);
      Deno.removeSync(join(from, name));
    });
  }
}
