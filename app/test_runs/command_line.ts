/** Runs a command that a contract or a task gives, and takes the result of its tests from their runner's report. */
import { resolve } from "node:path";
import { entryAt, textOrNothing } from "../system/files.ts";
import type { Supervised } from "../system/supervise.ts";
import { hasFailed, type RunOptions, type Suite, type TestResult, type TestRun } from "./model.ts";
import { readLine } from "./recognise.ts";
import { runSuite } from "./run.ts";
import { stepsOf } from "./shell.ts";

const NOT_STARTED = 127;

export interface Tested extends Pick<Supervised, "ending" | "code" | "stdout" | "stderr"> {
  /** How many tests passed, if a runner reported it. A run that was cut short counts none. */
  readonly passed?: number;
  /** What the runners reported, with files from the root. */
  readonly tests?: readonly TestResult[];
}

interface LineOptions extends Pick<RunOptions, "root" | "env" | "seconds" | "confined"> {
  /** A line that fails as written has its runners run too, to learn which tests failed. */
  readonly namesFailures?: boolean;
}

/** Without a last `tail` or `cat`, which would stand in for its exit code. `head` stays: it may be what ends the command. */
export function withoutPager(line: string): string {
  const { after, words, text } = stepsOf(line).at(-1) ?? {};
  const cut = line.lastIndexOf("|");
  const isPager = after === "|" && /^(tail|cat)( -[\w=-]+| \+?\d+)*$/.test(words!.join(" ")) &&
    !/[<>]/.test(text!);
  return isPager && line.slice(cut + 1).trim() === text ? withoutPager(line.slice(0, cut).trimEnd()) : line;
}

/**
 * `runAsWritten` is not needed for a line that does nothing but start a runner. Any other is run by it first; if it
 * succeeds, its runners are run again for their reports.
 */
export async function runCommandLine<Ran extends Tested>(
  line: string,
  options: LineOptions,
  runAsWritten: () => Promise<Ran>,
): Promise<Ran | Tested> {
  const read = (path: string): string | undefined => textOrNothing(resolve(options.root, path)) || undefined;
  const { suites, isOnlyRunner, hidesFailure } = readLine(line, { root: options.root, paths: [], read });
  const isRunnable = suites.length > 0 && suites.every(({ folder }) => entryAt(resolve(options.root, folder), true));
  if (!isRunnable) return await runAsWritten();
  const written = isOnlyRunner ? undefined : await runAsWritten();
  if (written && written.code !== 0 && !(options.namesFailures && written.ending === "exit")) return written;

  const runs: TestRun[] = [];
  // A line with steps to prepare has just run them.
  for (const { prepare: _, ...suite } of suites) runs.push(await runSuite(suite, { ...options, keepsSettings: true }));
  if (written && written.code !== 0) return { ...written, tests: runs.flatMap(({ tests }) => tests) };
  if (runs.some((run, at) => isUnreported(run, suites[at]))) {
    const ran = written ?? await runAsWritten();
    const failed = runs.find(({ code }) => code > 0 && code !== NOT_STARTED);
    return failed && hidesFailure && ran.code === 0 ? summaryOf([failed]) : ran;
  }
  return fromReports(suites, runs, hidesFailure, written);
}

/** Under Python our reporter loads or the run fails, so a silent success is code that ended the process early. */
function isUnreported({ ending, code }: TestRun, { runner }: Suite): boolean {
  return ending === "no_report" && !(code === 0 && (runner === "pytest" || runner === "unittest"));
}

function fromReports(
  suites: readonly Suite[],
  runs: readonly TestRun[],
  hidesFailure: boolean,
  written?: Tested,
): Tested {
  const reported = summaryOf(runs);
  // `node --test` also runs plain scripts, which have no rows.
  const isUncounted = suites.some(({ runner }) => runner === "node") &&
    runs.every(({ tests, ending }) => tests.length === 0 && ending === "reported");
  if (isUncounted) return written ?? { ...reported, passed: undefined };
  // The rest of the line may be what its tests need, and it would have shown their failure.
  return written && reported.code !== 0 && !hidesFailure ? written : reported;
}

function summaryOf(runs: readonly TestRun[]): Tested {
  const tests = runs.flatMap((run) => run.tests);
  const stdout = runs.map(({ output }) => output).join("\n");
  if (runs.some(({ ending }) => ending === "timeout")) return { ending: "timeout", code: -1, stdout, stderr: "" };
  const code = runs.find((run) => run.code !== 0)?.code ?? Number(tests.some(hasFailed));
  const isWhole = runs.every(({ ending }) => ending === "reported");
  const passed = isWhole ? tests.filter(({ outcome }) => outcome === "passed").length : 0;
  return { ending: code < 0 ? "signal" : "exit", code, stdout, stderr: "", passed, tests };
}
