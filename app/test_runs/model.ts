/** Tests by identity, as their runner reported them. */
import type { supervise } from "../system/supervise.ts";

export type RunnerName =
  | "pytest"
  | "unittest"
  | "vitest"
  | "jest"
  | "mocha"
  | "node"
  | "deno"
  | "go"
  | "cargo"
  /** A user's command in which no runner was recognised. It must write JUnit XML or TAP. */
  | "command";

/** One version of a repository, by paths from its root with `/`. */
export interface Files {
  /** Where its interpreters and packages are installed: the user's own tree. */
  readonly root: string;
  /** Those that git tracks or would. */
  readonly paths: readonly string[];
  read(path: string): string | undefined;
}

export interface Suite {
  readonly runner: RunnerName;
  /** Where it runs, from the root; "" for the root itself. */
  readonly folder: string;
  /** The program and the project's own arguments, before ours. It holds for any copy of the tree. */
  readonly words: readonly string[];
  /** The program as a person would type it in `folder`, where that is shorter. */
  readonly shownProgram?: string;
  /** Variables that the project's test script sets. */
  readonly env?: Readonly<Record<string, string>>;
  /** A shell line that builds what the tests need. It runs first, at the root of the tree. */
  readonly prepare?: string;
}

/** `error` is a failure outside the test's own body, and `expected_failure` covers `xfail` and `todo`. */
export type TestOutcome = "passed" | "failed" | "error" | "skipped" | "expected_failure";

export interface TestResult {
  /** `file::name`. It is the same in every copy and every run, and no other test of the run has it. */
  readonly id: string;
  /** From the root. */
  readonly file: string;
  /** With the names of its groups and its parameters. "" stands for a file that did not load or compile. */
  readonly name: string;
  /** Where it is declared, if the runner says. */
  readonly line?: number;
  readonly outcome: TestOutcome;
  /** The error's type and message, with no trace and no source; or why it was skipped. */
  readonly message: string;
  readonly seconds: number;
}

export interface TestRun {
  readonly tests: readonly TestResult[];
  /** `cut_short` is a report that stops before its end, as when a test ends the process. */
  readonly ending: "reported" | "cut_short" | "no_report" | "timeout";
  readonly code: number;
  /** Both streams, for a person. */
  readonly output: string;
  readonly isOverMemory?: true;
  readonly seconds: number;
}

export interface RunOptions {
  /** The root of the tree to run in, usually a copy. Nothing of ours is left there. */
  readonly root: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly seconds: number;
  /** At least these tests; a runner that cannot choose so finely runs more. A name of "" is the whole file. */
  readonly only?: ReadonlyArray<Pick<TestResult, "file" | "name">>;
  readonly stopsAtFailure?: boolean;
  /** Leaves on what the project's settings ask for besides tests, such as a coverage threshold, and the network. */
  readonly keepsSettings?: boolean;
  /** Bytes that any one process may hold, on Linux. Past that the run is ended. */
  readonly memoryLimit?: number;
  /** Starts each program where it can write only under `root`, as in a sandbox. Our own files go there for the while. */
  readonly confined?: typeof supervise;
}

export function hasFailed({ outcome }: Pick<TestResult, "outcome">): boolean {
  return outcome === "failed" || outcome === "error";
}
