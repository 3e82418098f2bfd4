/** Which tree is guarded, and where its records are kept. */
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { oracleStateFolder } from "../../../app/system/user_folders.ts";
import { projectAround } from "../../../app/project/locate.ts";
import { entryAt, isInside, relativePath, usingFile } from "../../../app/system/files.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { messages } from "../messages.ts";

/** From the root. It ignores itself, so git never sees it. */
export const LEDGER_FOLDER = ".oracle/guard";
export const LEDGER_FILE = `${LEDGER_FOLDER}/ledger.jsonl`;
const MOST_LINKS = 40;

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
  if (within(root, physicalPath(folder)) !== undefined) throw new Fault(messages.stateInside(folder, root));
  usingFile(folder, () => Deno.mkdirSync(folder, { recursive: true, mode: 0o700 }));
  return folder;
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

/** Where a write to this absolute path would land: links are followed before each `..`, dangling ones too. */
export function physicalPath(path: string, linksLeft = MOST_LINKS): string {
  if (dirname(path) === path) return path;
  const folder = physicalPath(dirname(path), linksLeft), here = join(folder, basename(path));
  if (linksLeft === 0 || !entryAt(here)?.isSymlink) return here;
  const target = Deno.readLinkSync(here);
  return physicalPath(isAbsolute(target) ? target : folder + sep + target, linksLeft - 1);
}

/** The way from `folder` to `path`, if it is at or under it. */
export function within(folder: string, path: string): string | undefined {
  return isInside(folder, path) ? relativePath(folder, path) : undefined;
}
