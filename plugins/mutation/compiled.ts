/** What a round needs for Go, Rust and Java, whose tools exit alike for a failing test and a failing build. */
import { dirname, join } from "node:path";
import type { Tree } from "../../app/copies/tree.ts";
import { entryAt, filesUnder } from "../../app/system/files.ts";
import type { Cause } from "./model.ts";
import type { Target } from "./targets.ts";

export interface Printed {
  readonly output: string;
  /** Whether a test failed, by the JUnit XML that the run wrote; nothing if it wrote none. */
  readonly reportsFailure?: boolean;
}

const CARGO_TEST_FAILED = 101;
/** Where Maven and Gradle write theirs. */
const JUNIT_REPORT = /[/\\]((surefire|failsafe)-reports|test-results)[/\\].*TEST-[^/\\]*\.xml$/;

export function isCompiled({ mutator }: Target): boolean {
  return mutator.failures !== undefined;
}

export function usualFailureCodes(targets: readonly Target[]): number[] {
  return targets.some(({ language }) => language === "rust") ? [1, CARGO_TEST_FAILED] : [1];
}

/** Cargo's `target` may hold gigabytes, and each copy builds in a folder of its own. */
export function withoutCargoOutput(tree: Tree): Tree {
  const outputs = [...tree.entries.keys()].filter((path) => /(^|\/)target\/CACHEDIR\.TAG$/.test(path)).map(dirname);
  const isOutput = (path: string): boolean => outputs.some((folder) => `${path}/`.startsWith(`${folder}/`));
  return { ...tree, entries: new Map([...tree.entries].filter(([path]) => !isOutput(path))) };
}

/** Reports that came with the copy keep their old time. */
export function junitFailure(copy: string, snapshot: string): Printed["reportsFailure"] {
  const isNew = (path: string): boolean =>
    entryAt(path)?.mtime?.getTime() !== entryAt(join(snapshot, path.slice(copy.length)))?.mtime?.getTime();
  const reports = filesUnder(copy, [".xml"], []).filter((path) => JUNIT_REPORT.test(path) && isNew(path));
  if (reports.length === 0) return undefined;
  return reports.some((path) => /<testsuite [^>]*\b(failures|errors)="[1-9]/.test(Deno.readTextFileSync(path)));
}

/** Why a failed run is no kill, if it is none. Only what differs from the run with no mutant counts. */
export function whyNoKill({ mutator: { failures } }: Target, run: Printed, harmless: Printed): Cause | undefined {
  const prints = (pattern?: RegExp): boolean => Boolean(pattern?.test(run.output) && !pattern.test(harmless.output));
  if (prints(failures?.build)) return "no_compila";
  if (prints(failures?.load)) return "no_importa";
  if (prints(failures?.crash) || (prints(failures?.run) && !prints(failures?.test))) return "caida";
  return harmless.reportsFailure === false && !run.reportsFailure ? "" : undefined;
}
