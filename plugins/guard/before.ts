/** How a criterion fares without the change: today's tests on the baseline's code, in a throwaway copy. */
import { basename, join } from "node:path";
import { Copy } from "../../app/copies/copy.ts";
import { environmentFor } from "../../app/copies/environment.ts";
import { type Entry, readTree } from "../../app/copies/tree.ts";
import { relativePath, textOrNothing } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { Scratch } from "../../app/system/scratch.ts";
import { mayBeTestFile } from "../../app/test_files.ts";
import { hasFailed, type TestResult } from "../../app/test_runs/model.ts";
import { between, type ReadChange } from "../check/mod.ts";
import { withTestsOf } from "./inline_tests.ts";
import type { Before } from "./model.ts";
import { abridged, type Ran, runCriterion, type Runner } from "./runs.ts";
import { isOutsideTheWork, type Snapshot } from "./store/snapshot.ts";
import type { Criterion, Role } from "./task.ts";

/** What to put at each path of the present tree; with nothing, the path is removed. */
type Edits = ReadonlyMap<string, { readonly mode: number; readonly bytes: Uint8Array } | undefined>;

const FAILURES_KEPT = 200;
const SETTINGS = /\.(json|toml|ini|cfg|ya?ml)$|(^|\/)(\.\w+rc|[\w.]+\.config\.\w+)$/;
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

export function hasBefore({ role }: Criterion): boolean {
  return COMPARED.includes(role);
}

/** `now` is its run on `tree`. `earlier` is reused while the files that it ran on are the same. */
export async function runBefore(
  runner: Runner,
  criterion: Criterion,
  { change, tree, now }: { change: ReadChange; tree: Snapshot; now: Ran },
  earlier?: Before,
): Promise<Before> {
  const named = criterion.command?.split(/[\s"'=:;|&<>()]+/).map((word) => word.replace(/^\.\//, "")) ?? [];
  const changed = [...new Set([...change.files.map(({ path }) => path), ...change.earlier.keys()])];
  const ofTests = new Set(change.files.filter(({ isOfTests }) => isOfTests).map(({ path }) => path));
  const isTest = (path: string): boolean =>
    ofTests.has(path) || mayBeTestFile(path) || named.includes(path) && !change.earlier.has(path);
  const edits = new Map(changed.filter((path) => !isTest(path)).map((path) => [path, oldCodeAt(path, change)]));
  const key = keyOf(tree, edits);
  const isReusable = earlier?.key === key && earlier.ending === "exit" && !earlier.control?.code &&
    (earlier.code === 0 || criterion.role !== "preserved");
  if (isReusable) return withFates(earlier, now, changed);

  const ran = await inCopy(runner, criterion, edits);
  if (ran.ending !== "exit" || ran.code === 0) return { ...abridged(ran), key };
  const failures = ran.tests?.filter(hasFailed) ?? [];
  const read = [...changed.filter(isTest), ...named].filter((path) =>
    tree.get(path)?.kind !== "large" && tree.has(path)
  );
  const texts = [criterion.command, ...read.map((path) => textOrNothing(join(runner.root, path)))].join("\n");
  const isUnloaded = failures.length > 0
    ? failures.every(({ name, message }) => name === "" || didNotLoad(message, texts))
    : didNotLoad(ran.output, texts);
  // Tests that follow a renaming cannot load on the old code. The suites' run holds the new code to the old tests.
  if (isUnloaded && criterion.role === "preserved" && now.by === "report") {
    const whole = new Map(changed.map((path) => [path, change.earlier.get(path)]));
    const onBaseline = await inCopy(runner, criterion, whole);
    if (onBaseline.ending === "exit" && onBaseline.code === 0) return { ...abridged(onBaseline), key: "" };
  }
  // If it fails in any copy, then failing in this one shows nothing.
  const control = abridged(await inCopy(runner, criterion, new Map()));
  const failed = failures.slice(0, FAILURES_KEPT).map(({ id }) => id);
  return withFates({ ...abridged(ran), ending: isUnloaded ? "unloaded" : "exit", key, control, failed }, now, changed);
}

/** As the baseline had it, but for the tests that it holds today. */
function oldCodeAt(path: string, { earlier, read, readBefore }: ReadChange): ReturnType<Edits["get"]> {
  const was = earlier.get(path);
  const [before, after] = [readBefore(path), read(path)];
  const mixed = before && after ? withTestsOf(path, before, after) : before;
  return mixed === before ? was : { mode: was!.mode, bytes: new TextEncoder().encode(mixed) };
}

function keyOf(tree: Snapshot, edits: Edits): string {
  const kept = [...tree].filter(([path]) => !edits.has(path)).map(([path, { hash }]) => `${path} ${hash}`);
  const put = [...edits].flatMap(([path, file]) => file ? `${path} ${sha256(file.bytes)}` : []);
  return sha256(JSON.stringify([...kept, ...put].sort()));
}

/** What became of the tests that failed. One can also vanish because the code gives its parameters. */
function withFates(before: Before, { tests }: Ran, changed: readonly string[]): Before {
  if (!tests || !before.failed) return before;
  const rowsOf = (id: string): TestResult[] => tests.filter((test) => id === test.id || id === `${test.file}::`);
  const fixed = before.failed.filter((id) => rowsOf(id).some(({ outcome }) => outcome === "passed"));
  const changesSettings = changed.some((path) => SETTINGS.test(path) && !mayBeTestFile(path));
  const isSilenced = (id: string): boolean => rowsOf(id).length > 0 || changesSettings && !id.endsWith("::");
  return { ...before, fixed, silenced: fixed.length === 0 ? before.failed.find(isSilenced) : undefined };
}

async function inCopy(runner: Runner, criterion: Criterion, edits: Edits): Promise<Ran> {
  const { root } = runner;
  const present = readTree(root, (path) => isOutsideTheWork(relativePath(root, path)));
  const tree = (await between()).edited(present, [...edits].map(([path, file]) => [path, file && entryOf(file)]));
  using scratch = new Scratch("oracle-guard-");
  const copy = new Copy(join(scratch.path, basename(root)), tree);
  copy.restore();
  const python = [...tree.entries.keys()].filter((path) => path.endsWith(".py") && !mayBeTestFile(path));
  const env = environmentFor(copy.folder, tree, python.map((path) => ({ path, language: "python" })));
  return await runCriterion(runner, criterion, copy.folder, env);
}

function entryOf({ mode, bytes }: { mode: number; bytes: Uint8Array }): Entry {
  return mode === 0o120000
    ? { kind: "link", to: new TextDecoder().decode(bytes) }
    : { kind: "stored", mode: mode & 0o777, read: () => bytes };
}
