/** Trying one mutant at a time on one version of a tree, with the tests that reach it. */
import type { Tree } from "../../../app/copies/tree.ts";
import type { Suite, TestResult } from "../../../app/test_runs/model.ts";
import type { Mutant, Target } from "../targets.ts";

export interface TrialPlan {
  /** The version to mutate. Its `root` is the user's tree, or a snapshot of it. */
  readonly tree: Tree;
  /** The user's tree, to which an editable install or a workspace link may point. */
  readonly original: Tree;
  readonly suite: Suite;
  /** Read from that version. */
  readonly targets: readonly Target[];
  /** Every mutant that may be asked for. */
  readonly mutants: readonly Mutant[];
  /** The tests that may kill: they passed in a plain run of that version. No other test's failure counts. */
  readonly tests: readonly TestResult[];
  /** How many mutants may be tried at once. */
  readonly jobs: number;
  /** An empty folder that the caller removes. */
  readonly scratch: string;
  /** Starts a new process for each mutant, as the yardstick of the faster ways. */
  readonly isFresh?: boolean;
  /** `tests` are all that the suite's command runs, and none failed. So the runner need not be told which to run. */
  readonly isWholeSuite?: boolean;
  /** How long a mutant may take, in place of what follows from its tests' own time. */
  readonly seconds?: number;
  /** What any one process may hold in memory. Past that the mutant has `crashed`. */
  readonly memoryBytes?: number;
  /** The caller will ask `killersStillPass`, so a kill needs no control of its own for what earlier mutants left. */
  readonly checksKillersLater?: boolean;
  /** Asks for `usageOf`, which slows the tests. */
  readonly tracesUsage?: boolean;
}

/** What a process used of the tree, by paths from its root. */
export interface Usage {
  /** Each piece of code by its first line, or 0 for a module's own. */
  readonly ran: ReadonlyArray<readonly [path: string, line: number]>;
  /** Other than to import them. */
  readonly read: readonly string[];
}

export type Trial =
  /** `by` is the first test that failed, with its message. */
  | { readonly fate: "killed"; readonly by: TestResult; readonly output?: string }
  | { readonly fate: "survived" }
  /** None of the tests ran its line. */
  | { readonly fate: "unreached" }
  /** None of these is a kill. */
  | {
    readonly fate: "timeout" | "crashed" | "does_not_load" | "does_not_compile";
    readonly output: string;
    /** The runner's exit code, where it ended by itself. */
    readonly code?: number;
    readonly isOverMemory?: boolean;
  };

export interface Trials extends AsyncDisposable {
  /** The runner has a faster way, which could not be used for this suite. */
  readonly hasFallenBack?: boolean;
  /** Likeliest killer first. All of the plan's tests where that cannot be told, as for code that runs on import. */
  testsReaching(mutant: Mutant): readonly TestResult[];
  /** Runs those that reach it until one fails. Calls past the plan's `jobs` wait their turn. */
  attempt(mutant: Mutant): Promise<Trial>;
  /** After all the attempts, with no mutant. If they do not, what one mutant left behind may have killed others. */
  killersStillPass?(): Promise<boolean>;
  /** After its attempt, and once: of the run that killed it, or else of all that cleared it. None if any of it is unknown. */
  usageOf?(mutant: Mutant): readonly Usage[] | undefined;
}
