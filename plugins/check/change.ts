/** Reads what differs between the work tree and a commit. It writes nothing, not even git's index. */
import { join } from "node:path";
import { diffArrays } from "diff";
import { decodeText } from "../../app/system/encoding.ts";
import { entryAt, linkText, usingFile } from "../../app/system/files.ts";
import { blobs, git, withoutFilters } from "../../app/system/git.ts";
import { ABSENT_MODE as ABSENT, differencesIn, LINK_MODE } from "../../app/system/git_diff.ts";
import { type Index, indexOf, SUBMODULE_MODE as SUBMODULE } from "../../app/system/git_index.ts";
import { askWatchingAll } from "../../app/system/git_trees.ts";
import { isInstalled, LITTER } from "../../app/system/litter.ts";
import { listingOf } from "../../app/system/listing.ts";
import { textOf } from "../../app/system/process.ts";
import { failIfUnseen } from "../../app/system/tree.ts";
import { isTestFile } from "../../app/test_files.ts";
import { collecting } from "../../core/diagnostic.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { Change, ChangedFile, Hunk } from "./model.ts";
import { withMoves } from "./moves.ts";

const SNAPSHOTS =
  /(^|\/)(__snapshots__|__fixtures__|(snapshots|goldens?|fixtures|expected)(?=\/.*\.(txt|json|ya?ml|html|xml|csv|md|out)$))\/|\.(snap|ambr|golden)$|\.approved\.\w+$/;
/** Past this many lines of difference a file counts as rewritten, since the search is quadratic. */
const MOST_EDITS = 3000;

/** What a changed path was, for making that version again. */
export interface Earlier {
  readonly mode: number;
  readonly bytes: Uint8Array;
}

export interface ReadChange extends Change {
  readonly earlier: ReadonlyMap<string, Earlier>;
}

export async function readChange(root: string, base: string, fork: string, isSnapshot = false): Promise<ReadChange> {
  const ask = async (...args: string[]): Promise<string> => textOf(await git(root, args));
  // Against a snapshot, HEAD may have no commit yet.
  const sinceFork = ["--ignore-missing", `^${fork}`, "HEAD"];
  const diff = [...await withoutFilters(root), "diff", "--raw", "-z", "--no-abbrev", "--find-renames", fork, "--"];
  const asked = Promise.all([
    isSnapshot ? askWatchingAll(root, diff) : ask(...diff),
    ask("log", "-z", "--reverse", "--no-show-signature", "--format=%H%n%an%n%B", ...sinceFork, "--"),
  ]);
  const [[raw, log], index] = await Promise.all([asked, Promise.try(indexOf, root)]);
  const entries = differencesIn(raw);
  const stored = entries.filter(({ oldMode }) => oldMode !== ABSENT && oldMode !== SUBMODULE);
  const contents = await blobs(root, stored.map(({ oldId }) => oldId));
  const earlier = new Map(
    stored.map(({ oldPath, oldMode }, i) => [oldPath, { mode: parseInt(oldMode, 8), bytes: contents[i] }]),
  );
  const listed = index.entries.filter(({ id, path }) => id || !isLitter(root, path));
  const known = new Set(entries.map(({ path }) => path));
  const untracked = listed.filter(({ id, path }) => !id && !known.has(path))
    .map(({ path, isRepository }) => ({
      oldMode: ABSENT,
      mode: isRepository ? SUBMODULE : "",
      oldPath: path,
      path,
    }));
  const present = [...entries, ...untracked].filter(({ mode }) => mode !== ABSENT && mode !== SUBMODULE);
  failIfMissed(root, index, new Set(present.map(({ path }) => path)));
  const seen = [...entries, ...untracked].flatMap(({ oldMode, mode, oldPath, path }) => {
    const before = oldMode === ABSENT ? undefined : earlier.get(oldPath)?.bytes;
    const isLink = oldMode === LINK_MODE || entryAt(join(root, path))?.isSymlink;
    const kind = [oldMode, mode].includes(SUBMODULE) ? "submodule" : isLink ? "link" : undefined;
    return changedFile(path, oldPath, before, bytesAt(join(root, path)), kind);
  });
  const files = withMoves(
    seen,
    (path, oldPath) => changedFile(path, oldPath, earlier.get(oldPath)!.bytes, bytesAt(join(root, path))),
  );
  const gone = new Set(
    seen.filter(({ after, kind }) => after === undefined && kind !== "submodule").map(({ path }) => path),
  );
  const added = new Set(files.map(({ path }) => path));
  const read = (path: string): string | undefined => textIn(bytesAt(join(root, path)));
  return {
    root,
    base,
    fork,
    files,
    earlier,
    paths: [...new Set(listed.map(({ path }) => path))].filter((path) => !gone.has(path)),
    commits: log.split("\0").filter(Boolean).map((text) => {
      const [id, author, ...lines] = text.split("\n");
      return { id, author, message: lines.join("\n") };
    }),
    read,
    readBefore: (path) =>
      earlier.has(path) ? textIn(earlier.get(path)!.bytes) : added.has(path) ? undefined : read(path),
  };
}

/** Another work tree of the repository has a `.git` that is a file. */
function isLitter(root: string, path: string): boolean {
  return LITTER.test(path) || isInstalled(root, path) || entryAt(join(root, path, ".git"))?.isFile === true;
}

/** A changed file that cannot be looked at would pass for a deleted one, and a closed folder for an empty one. */
function failIfMissed(root: string, { entries, closed }: Index, changed: ReadonlySet<string>): void {
  const isMissed = (path: string): boolean => changed.has(path) && !entryAt(join(root, path));
  const missed = new Set(entries.map(({ path }) => path).filter(isMissed));
  if (missed.size === 0 && closed.size === 0) return;
  const only = (path: string): boolean => missed.has(path);
  failIfUnseen(listingOf(root, { only, avoids: (folder, isOther) => isOther || LITTER.test(`${folder}/`) }).unseen);
}

/** For a link, where it leads, as git stores it. */
export function bytesAt(path: string): Uint8Array | undefined {
  const entry = entryAt(path);
  if (entry?.isSymlink) return new TextEncoder().encode(linkText(path));
  return entry?.isFile ? usingFile(path, () => Deno.readFileSync(path)) : undefined;
}

function decoded(bytes: Uint8Array): string | undefined {
  const text = bytes.length === 0 ? "" : collecting([], () => decodeText(bytes));
  return text?.includes("\0") ? undefined : text?.replaceAll("\r\n", "\n");
}

export function textIn(bytes?: Uint8Array): string | undefined {
  return bytes && (decoded(bytes) ?? "");
}

export function isOfTests(path: string): boolean {
  return isTestFile(path.replace(/(^|\/)specs?\/(?=.*\.[cm]?[jt]sx?$)/, "$1tests/")) || SNAPSHOTS.test(path);
}

/** `test_files.ts` is no runner's convention, as `test_files.py` is. */
function onlySoundsLikeATest(path: string, text: string): boolean {
  const renamed = path.replace(/(^|\/)test(_[^/]*|s?)(\.([cm]?[jt]sx?|go))$/, "$1other$3");
  return !isOfTests(renamed) && !/\b(test|it|describe)(\.\w+)*\s*\(\s*["'`{]/.test(text);
}

/** Nothing for a file whose time or mode alone changed. */
export function changedFile(
  path: string,
  oldPath: string,
  oldBytes?: Uint8Array,
  newBytes?: Uint8Array,
  special?: "link" | "submodule",
): ChangedFile[] {
  const [oldText, newText] = [oldBytes, newBytes].map((bytes) => bytes && decoded(bytes));
  const isBinary = (oldBytes && oldText === undefined) || (newBytes && newText === undefined);
  const isSame = isBinary
    ? oldBytes?.length === newBytes?.length && oldBytes!.every((byte, i) => byte === newBytes![i])
    : oldText === newText;
  if (isSame && path === oldPath && special !== "submodule") return [];
  const before = oldBytes && (oldText ?? "");
  const after = newBytes && (newText ?? "");
  let hunks: Hunk[] | undefined;
  let addedLines: Set<number> | undefined;
  return [{
    path,
    oldPath,
    before,
    after,
    kind: special ?? (isBinary ? "binary" : "text"),
    language: special ? undefined : languageOfFile(path),
    isOfTests: (isOfTests(path) || isOfTests(oldPath)) && !onlySoundsLikeATest(path, `${before}${after}`),
    get hunks(): Hunk[] {
      return hunks ??= hunksBetween(before ?? "", after ?? "");
    },
    get addedLines(): Set<number> {
      return addedLines ??= new Set(this.hunks.flatMap(({ newLine, added }) => added.map((_, i) => newLine + i)));
    },
  }];
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

export function hunksBetween(before: string, after: string): Hunk[] {
  const oldLines = linesOf(before);
  const newLines = linesOf(after);
  const parts = oldLines.length > 0 && newLines.length > 0 &&
    diffArrays(oldLines, newLines, { maxEditLength: MOST_EDITS });
  if (!parts) return before === after ? [] : [{ oldLine: 1, removed: oldLines, newLine: 1, added: newLines }];
  const hunks: Hunk[] = [];
  let oldLine = 1;
  let newLine = 1;
  for (const [i, { added, removed, value }] of parts.entries()) {
    if (removed) hunks.push({ oldLine, removed: value, newLine, added: [] });
    if (added && parts[i - 1]?.removed) hunks.push({ ...hunks.pop()!, added: value });
    else if (added) hunks.push({ oldLine, removed: [], newLine, added: value });
    if (!added) oldLine += value.length;
    if (!removed) newLine += value.length;
  }
  return hunks;
}
