/** What git says that a folder holds: its index, and the files that are new and not ignored. */
import { dirname, join } from "node:path";
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { callRoot } from "./call.ts";
import { environmentVariable } from "./environment.ts";
import { absolute, entryAt, relativePath, shownPath } from "./files.ts";
import { NEVER_ENTERED } from "./litter.ts";
import { messages } from "./messages.ts";
import { type Finished, NOT_INHERITED, runProgramNow } from "./process.ts";

export const SUBMODULE_MODE = "160000";
/** Git's hooks and its monitor are programs that the repository names, and its index is the user's. */
export const QUIET_GIT = [
  ...["git", "--no-optional-locks"],
  ...["core.fsmonitor=false", "core.hooksPath=/dev/null", "diff.autoRefreshIndex=false"].flatMap((
    each,
  ) => ["-c", each]),
];

export interface IndexEntry {
  /** From the folder, with `/`. */
  readonly path: string;
  /** Of its blob, or of a submodule's commit. A file that is not tracked has none. */
  readonly id?: string;
  /** A submodule, or a repository that only lies inside this one. */
  readonly isRepository: boolean;
  /** A sparse checkout may have left it out. */
  readonly isSparse: boolean;
}

export interface Index {
  readonly entries: readonly IndexEntry[];
  /** Each folder that git could not open, with the system's reason. */
  readonly closed: ReadonlyMap<string, string>;
}

const TRACKED = /^(\w) (\d+) (\w+) \d\t/;
const CLOSED = /^warning: could not open directory '([^]*?)\/?(?:': ([^':\n]*))?$/gm;

/** A `.git` with nothing of git's in it only marks where a tree starts. */
export function isRepository(folder: string): boolean {
  const marker = entryAt(join(folder, ".git"), true);
  if (!marker?.isDirectory) return marker?.isFile === true && marker.size > 0;
  const isClosed = entryAt(`${folder}/.git/.`) === undefined;
  return isClosed || ["objects", "index"].some((name) => entryAt(join(folder, ".git", name)));
}

/** The top of the work tree that `folder` is really in, whatever links lead to it. */
export function repositoryAround(folder: string): string | undefined {
  let at = entryAt(folder, true) ? Deno.realPathSync(absolute(folder)) : absolute(folder);
  for (; !isRepository(at); at = dirname(at)) if (at === dirname(at) || at.endsWith("/.git")) return undefined;
  return at;
}

/** A hook of git's is told where its repository is, which would mislead git in a subfolder or a submodule. */
export function gitEnvironment(folder: string): Record<string, string> {
  const told = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"].filter(environmentVariable);
  const top = told.length > 0 && repositoryAround(folder);
  if (!top) return {};
  const isOurs = top === repositoryAround(callRoot());
  return { [NOT_INHERITED]: told.filter((name) => !isOurs || name !== "GIT_INDEX_FILE").join(" ") };
}

/** Git's own words, whose later lines hold the remedy. */
export function gitRefusal(folder: string, { stderr }: Finished): Diagnostic {
  const message = /index file (corrupt|smaller)/.test(stderr) ? messages.brokenIndex : messages.gitRefused;
  return message(shownPath(absolute(folder)), stderr.trim().replace(/\s+/g, " "));
}

function ask(folder: string, args: readonly string[], accepted = [0]): Finished {
  // With no ceiling, git would pass over a damaged `.git` and answer for a repository further up.
  const ceiling = dirname(repositoryAround(folder) ?? folder);
  const env = { ...gitEnvironment(folder), LC_ALL: "C", GIT_CEILING_DIRECTORIES: ceiling };
  let finished: Finished;
  try {
    finished = runProgramNow([...QUIET_GIT, ...args], { cwd: folder, env });
  } catch (error) {
    throw error instanceof Deno.errors.NotFound ? new Fault(messages.noGit(shownPath(absolute(folder)))) : error;
  }
  if (!accepted.includes(finished.code)) throw new Fault(gitRefusal(folder, finished));
  return finished;
}

export function indexOf(folder: string): Index {
  const left = NEVER_ENTERED.map((name) => `--exclude=${name}`);
  const listed = ask(folder, ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard", ...left]);
  const entries: IndexEntry[] = [];
  for (const line of namesIn(listed.stdout)) {
    const [head = "? ", tag, mode, id] = TRACKED.exec(line) ?? [];
    const isFolder = line.endsWith("/");
    const path = line.slice(head.length, isFolder ? -1 : undefined);
    // A file in conflict is there once for each side.
    if (path === entries.at(-1)?.path && !isMisnamed(path)) continue;
    entries.push({ path, id, isRepository: isFolder || mode === SUBMODULE_MODE, isSparse: tag === "S" });
  }
  const prefix = relativePath(repositoryAround(folder)!, Deno.realPathSync(folder)).length;
  const closed = [...listed.stderr.matchAll(CLOSED)].filter(([, , reason]) => !/^No such|^Not a dir/.test(reason))
    // Git cuts a long warning short, before its reason.
    .map(([, path, reason = "File name too long"]) => [path.slice(prefix && prefix + 1) || ".", reason] as const);
  return { entries, closed: new Map(closed) };
}

/** Whether a pattern matches `folder` or one above it, even if it holds tracked files. */
export function isIgnoredByGit(folder: string): boolean {
  const top = repositoryAround(folder)!;
  const within = relativePath(top, Deno.realPathSync(folder));
  if (within.split("/").some((name) => NEVER_ENTERED.includes(name))) return true;
  return within !== "" && ask(top, ["check-ignore", "-q", "--no-index", `./${within}`], [0, 1]).code === 0;
}

/** The tracked files that differ from the index, or that are gone. */
export function trackedIn(folder: string, state: "modified" | "deleted"): Set<string> {
  return new Set(namesIn(ask(folder, ["ls-files", "-z", `--${state}`]).stdout));
}

/** Whether `namesIn` may have lost some of its bytes. */
export function isMisnamed(path: string): boolean {
  return path.includes("\uFFFD");
}

/** Git's names, each ended by a zero. What is not UTF-8 in one becomes U+FFFD, so that no file opens by that name. */
export function namesIn(bytes: Uint8Array): string[] {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).split("\0").filter(Boolean);
}
