/** What `oracle check` leaves for the Stop hook. It is in the work tree, the one place that an agent's sandbox lets it write. */
import { join } from "node:path";
import type { RunRow } from "../../../app/claims/mod.ts";
import { parsedJson } from "../../../app/settings/json.ts";
import { entryAt, textOrNothing } from "../../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../../app/system/writing.ts";
import { foldersUp } from "../../../app/system/tree.ts";
import type { Relations } from "../../../catalogs/turn/embedded.ts";

const FORMAT = "oracle.comprobaciones/v1";
/** The guard's, which git ignores and PreToolUse protects. */
const FOLDER = ".oracle/guard";
const RESULTS = `${FOLDER}/checks.json`;
const REQUEST = `${FOLDER}/check-asked`;
/** A check holds a lock on it while it runs, which the system drops if it dies. */
const RUNNING = `${FOLDER}/checking`;
const RESULTS_KEPT = 5;
/** A session that was killed never takes its request back. */
const REQUEST_MS = 3_600_000;

export interface CheckResult {
  /** Git's ids of the tree that was checked, and of the one that it was compared with. */
  readonly tree: string;
  readonly baseTree: string;
  /** The caller chose the tests, or left the mutants out. */
  readonly isCustom: boolean;
  readonly exitCode: number;
  readonly runs: readonly RunRow[];
  /** The names of the tests that `runs` count as failed. */
  readonly failing?: readonly string[];
  /** Of those that failed on the base, would still fail, and are no longer run. */
  readonly silenced?: readonly string[];
  readonly findings: readonly Relations["turno_hallazgo"][];
}

/** The top of the repository around `folder`, if hooks have run there, and so might read a result. */
export function watchedRoot(folder: string): string | undefined {
  const top = foldersUp(folder).at(-1)!;
  return entryAt(join(top, FOLDER))?.isDirectory ? top : undefined;
}

/** Newest first. A file that cannot be read holds none, and the check is asked for again. */
export function resultsIn(root: string): CheckResult[] {
  const { format, results } = Object(parsedJson(textOrNothing(join(root, RESULTS))));
  return format === FORMAT && Array.isArray(results) ? results : [];
}

export function keepResult(root: string, result: CheckResult): void {
  const results = [result, ...resultsIn(root)].slice(0, RESULTS_KEPT);
  replaceFile(join(root, RESULTS), `${JSON.stringify({ format: FORMAT, results })}\n`);
}

/** While Stop waits for a check, one with no `--base` is of the turn. */
export function isAskedFor(root: string): boolean {
  return Date.now() - (entryAt(join(root, REQUEST))?.mtime?.getTime() ?? 0) < REQUEST_MS;
}

/** From now on a check here keeps its result. */
export function watch(root: string): void {
  makeFolder(join(root, FOLDER));
  if (!entryAt(join(root, FOLDER, ".gitignore"))) replaceFile(join(root, FOLDER, ".gitignore"), "*\n");
}

export function setAskedFor(root: string, isAsked: boolean): void {
  if (isAsked) {
    watch(root);
    replaceFile(join(root, REQUEST), "");
  } else if (entryAt(join(root, REQUEST))) Deno.removeSync(join(root, REQUEST));
}

export function markChecking(root: string): Disposable {
  const mark = Deno.openSync(join(root, RUNNING), { read: true, write: true, create: true });
  mark.lockSync(false);
  return mark;
}

export function isChecking(root: string): boolean {
  using mark = entryAt(join(root, RUNNING))?.isFile ? Deno.openSync(join(root, RUNNING), { write: true }) : undefined;
  return mark?.tryLockSync(true) === false;
}

export function forgetChecks(root: string): void {
  for (const name of [RESULTS, REQUEST, RUNNING]) if (entryAt(join(root, name))) Deno.removeSync(join(root, name));
}
