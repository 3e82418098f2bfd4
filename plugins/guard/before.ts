/** How a criterion fares without the change: today's tests on the baseline's code, in a throwaway copy. */
import { basename, join } from "node:path";
import { Copy } from "../../app/copies/copy.ts";
import type { Entry } from "../../app/copies/tree.ts";
import { versionOf } from "../../app/copies/version.ts";
import { sha256 } from "../../app/system/hash.ts";
import { Scratch } from "../../app/system/scratch.ts";
import { mayBeTestFile } from "../../app/test_files.ts";
import type { Outcome, Run } from "./model.ts";
import { abridged, runCriterion, type Runner } from "./runs.ts";
import type { Baseline } from "./store/baseline.ts";
import { changedPaths, contentOf, type FileState, type Snapshot, treeHash } from "./store/snapshot.ts";
import type { Criterion, Role } from "./task.ts";

const COMPARED: readonly Role[] = ["regression", "new", "preserved", "metric"];

const DID_NOT_LOAD = [
  /\b(ImportError|ModuleNotFoundError|SyntaxError(?!.*JSON)|IndentationError|LoadError)\b|can't open file|No module named/,
  /ERROR collecting|errors? during collection|file or directory not found|No test modules found|Could not find '/,
  /Cannot find (module|package)|Module not found|does not provide an export|ERR_MODULE_NOT_FOUND|Failed to (load|resolve)/,
  /\bTS\d{4}\b|error\[E\d+\]|could not compile|\[(build|setup) failed\]|cannot find symbol|undefined reference/,
];
const MISSING_NAME =
  /module '[\w.]+' has no attribute '(\w+)'|name '(\w+)' is not defined|(\w+)\)? is not (?:defined|a function|a constructor)/g;

/** Whether the tests never got as far as the behaviour: something would not load, or a name that they use is not there. */
export function didNotLoad(output: string, tests: string): boolean {
  const names = [...output.matchAll(MISSING_NAME)].map(([, ...groups]) => groups.find(Boolean));
  return DID_NOT_LOAD.some((pattern) => pattern.test(output)) ||
    names.some((name) => new RegExp(`\\b${name}\\b`).test(tests));
}

/** `earlier` is reused while the tests and the baseline are the same. Undefined for a role that has no before. */
export async function runBefore(
  runner: Runner,
  criterion: Criterion,
  baseline: Baseline,
  tree: Snapshot,
  earlier?: Run["before"],
): Promise<Run["before"]> {
  if (!COMPARED.includes(criterion.role)) return undefined;
  const named = criterion.command?.split(/[\s"'=:;|&<>()]+/).map((word) => word.replace(/^\.\//, "")) ?? [];
  const changed = changedPaths(baseline.tree, tree);
  const tests = changed.filter((path) => mayBeTestFile(path) || (named.includes(path) && !baseline.tree.has(path)));
  const mixed = new Map([
    ...[...baseline.tree].filter(([path]) => !tests.includes(path)),
    ...[...tree].filter(([path]) => tests.includes(path)),
  ]);
  const key = sha256(treeHash(mixed));
  if (earlier?.key === key && earlier.ending === "exit" && !earlier.control?.code) return earlier;

  const read = (path: string, { hash, kind }: FileState): Uint8Array =>
    tree.get(path)?.hash === hash ? contentOf(join(runner.root, path), kind) : baseline.read(hash);
  const outcome = await inCopy(runner, criterion, mixed, read);
  if (outcome.ending !== "exit" || outcome.code === 0) return { ...abridged(outcome), key };
  const texts = [...tree].filter(([path, { kind }]) =>
    kind !== "large" && (tests.includes(path) || named.includes(path))
  )
    .map(([path, state]) => new TextDecoder().decode(read(path, state)));
  const ending = didNotLoad(outcome.output, [criterion.command, ...texts].join("\n")) ? "unloaded" : "exit";
  // If it fails in any copy, then failing in this one shows nothing.
  const control = abridged(await inCopy(runner, criterion, tree, read));
  return { ...abridged(outcome), ending, key, control };
}

async function inCopy(
  runner: Runner,
  criterion: Criterion,
  files: Snapshot,
  read: (path: string, state: FileState) => Uint8Array,
): Promise<Outcome> {
  const { root } = runner;
  const entryOf = (path: string, state: FileState): Entry => {
    if (state.kind === "large") return { kind: "link", to: join(root, path) };
    if (state.kind === "link") return { kind: "link", to: new TextDecoder().decode(read(path, state)) };
    return { kind: "stored", mode: state.kind === "program" ? 0o755 : 0o644, read: () => read(path, state) };
  };
  const entries = new Map([...files].map(([path, state]) => [path, entryOf(path, state)]));
  using scratch = new Scratch("oracle-guard-");
  const copy = new Copy(join(scratch.path, basename(root)), versionOf(root, entries));
  copy.restore();
  return await runCriterion(runner, criterion, copy.folder);
}
