/** Which tree is guarded, and where its records are kept. */
import { basename, dirname, join, resolve } from "node:path";
import { leadsInside, physicalPath } from "../../../app/system/containment.ts";
import { oracleStateFolder } from "../../../app/system/user_folders.ts";
import { projectAround } from "../../../app/project/locate.ts";
import { entryAt, usingFile } from "../../../app/system/files.ts";
import { makeFolder } from "../../../app/system/writing.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { messages } from "../messages.ts";

/** From the root. It ignores itself, so git never sees it. */
export const LEDGER_FOLDER = ".oracle/guard";
export const LEDGER_FILE = `${LEDGER_FOLDER}/ledger.jsonl`;
export const INBOX_FOLDER = `${LEDGER_FOLDER}/inbox`;
export const INBOX_FILE = `${INBOX_FOLDER}/entries.jsonl`;

export function stateHome(): string {
  const folder = oracleStateFolder();
  if (!folder) throw new Fault(messages.noStateFolder());
  return folder;
}

export function stateFolder(root: string): string {
  return join(stateHome(), "guard", `${basename(root).slice(0, 40)}-${sha256(root).slice(0, 16)}`);
}

/** The state folder, made for this user alone: it holds copies of the tree's files. */
export function madeStateFolder(root: string): string {
  const folder = stateFolder(root);
  if (leadsInside(root, folder)) throw new Fault(messages.stateInside(folder, root));
  usingFile(folder, () => Deno.mkdirSync(folder, { recursive: true, mode: 0o700 }));
  return folder;
}

/** Whether the state folder is read-only to this process, as it is in an agent's sandbox. */
export function isSandboxed(root: string): boolean {
  const folder = stateFolder(root);
  if (leadsInside(root, folder)) return false;
  try {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    Deno.openSync(join(folder, "lock"), { write: true, create: true }).close();
    return false;
  } catch (error) {
    return error instanceof Deno.errors.PermissionDenied || /Read-only file system/.test(String(error));
  }
}

/** The state folder, or from a sandbox the inbox. */
export function writableFolder(root: string): string {
  if (!isSandboxed(root)) return madeStateFolder(root);
  makeFolder(join(root, INBOX_FOLDER));
  return join(root, INBOX_FOLDER);
}

/** The nearest folder that is guarded or is the top of a repository; else the project around; else `start`. */
export function guardRoot(start: string): string {
  const from = usingFile(start, () => Deno.realPathSync(start));
  for (let at = from; at !== dirname(at); at = dirname(at)) {
    const marks = [join(at, ".git"), join(at, LEDGER_FOLDER), stateFolder(at)];
    if (marks.some((mark) => entryAt(mark))) return at;
  }
  return projectAround(from) ?? from;
}

/** The tree that a session began in, wherever it has gone with `cd`, unless it is now in another worktree of that repository. */
export function sessionRoot(began: string, cwd: string): string {
  const first = guardRoot(began);
  const now = cwd !== began && entryAt(cwd, true) ? guardRoot(cwd) : first;
  if (now === first) return first;
  const [from, to] = [first, now].map(checkoutAround);
  return from && to && from.top !== to.top && from.repository === to.repository ? now : first;
}

/** Read from the disk, since starting git would slow every hook. */
function checkoutAround(folder: string): { top: string; repository: string } | undefined {
  const mark = join(folder, ".git");
  const entry = entryAt(mark, true);
  if (!entry) return folder === dirname(folder) ? undefined : checkoutAround(dirname(folder));
  const pathIn = (file: string): string =>
    resolve(dirname(file), Deno.readTextFileSync(file).replace(/^gitdir:/, "").trim());
  const own = entry.isFile ? pathIn(mark) : mark;
  const common = join(own, "commondir");
  return { top: folder, repository: physicalPath(entryAt(common) ? pathIn(common) : own) };
}
