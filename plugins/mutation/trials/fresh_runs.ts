/** Runs of the plan's tests, each in a new process, and what one says of a mutant. The faster ways fall back on it. */
import { join } from "node:path";
import { runSuite } from "../../../app/test_runs/mod.ts";
import { hasFailed, type TestResult, type TestRun } from "../../../app/test_runs/model.ts";
import { ranOutOfTime } from "../../../app/test_runs/time_outs.ts";
import { LOADED, STARTED } from "../../../profiles/site.ts";
import { SYNTAX_ERROR, TYPE_ERROR } from "../attempt.ts";
import type { Mutant } from "../targets.ts";
import { withUsersLines } from "../user_lines.ts";
import { type Listener, mutation, type Probing, wasPassed } from "../variants.ts";
import type { Trial, TrialPlan } from "./model.ts";
import { Pool } from "./pool.ts";
import { controlLimit } from "./time_limits.ts";
import { type Changes, Workspace } from "./workspace.ts";

export interface ProbedRun extends TestRun {
  readonly probed: ReadonlySet<string>;
  readonly listener: Listener;
}

export interface FreshAttempt {
  readonly tests: readonly TestResult[];
  readonly seconds: number;
  /** With `none`, the mutant goes in with no probes round its loading. */
  readonly probing: Probing;
  /** Whether the target reported the end of its loading when it had no mutant. A script may exit before that. */
  readonly finishesLoading: boolean;
}

function brokeAFile(run: TestRun, tests: readonly TestResult[]): boolean {
  const files = new Set(tests.map(({ file }) => file));
  // A `conftest.py` holds no test, and stops them all.
  const hasRunAny = run.tests.some(({ name }) => name !== "");
  return run.tests.some((test) => hasFailed(test) && test.name === "" && (files.has(test.file) || !hasRunAny));
}

export class FreshRuns {
  readonly #workspaces: Pool<Workspace>;
  readonly #ids: ReadonlySet<string>;
  readonly #killersFiles = new Set<string>();

  constructor(readonly plan: TrialPlan) {
    this.#workspaces = new Pool(plan.jobs, (i) => new Workspace(join(plan.scratch, `fresh-${i}`), plan));
    this.#ids = new Set(plan.tests.map(({ id }) => id));
  }

  run(
    changesIn: (workspace: Workspace) => Changes,
    { tests = this.plan.tests, seconds = controlLimit(tests), stopsAtFailure = false } = {},
  ): Promise<ProbedRun> {
    const { suite, isWholeSuite, memoryBytes: memoryLimit } = this.plan;
    return this.#workspaces.use(async (workspace) => {
      workspace.reset(changesIn(workspace));
      const only = isWholeSuite && tests.length === this.plan.tests.length ? undefined : tests;
      const run = await runSuite(suite, {
        root: workspace.root,
        env: workspace.env,
        seconds,
        only,
        stopsAtFailure,
        memoryLimit,
      });
      return { ...run, output: workspace.shown(run.output), probed: workspace.probed(run.output), listener: workspace };
    });
  }

  /** Whether each of `tests` was reported as passing. */
  passes(run: TestRun, tests = this.plan.tests): boolean {
    const passed = new Set(run.tests.filter(({ outcome }) => outcome === "passed").map(({ id }) => id));
    return run.ending === "reported" && tests.every(({ id }) => passed.has(id));
  }

  async attempt(mutant: Mutant, how: FreshAttempt): Promise<Trial> {
    const { target } = mutant;
    const changesIn = (workspace: Workspace): Changes =>
      new Map([[target, target.source.edited(mutation(workspace, mutant, how.probing))]]);
    let run = await this.run(changesIn, { ...how, stopsAtFailure: true });
    // A runner that cannot choose finely may have stopped at a test that does not count.
    const stoppedAtOther = !this.#killerIn(run) && run.tests.some((test) => hasFailed(test) && test.name !== "");
    if (stoppedAtOther) run = await this.run(changesIn, how);
    const edits = mutation(run.listener, mutant, how.probing);
    const trial = this.#judge(mutant, { ...run, output: withUsersLines(run.output, target, edits) }, how);
    if (trial.fate === "killed") this.#killersFiles.add(trial.by.file);
    return trial;
  }

  /** Their files first, and then all the tests, since those files may need others. */
  async killersStillPass(): Promise<boolean> {
    const passes = async (tests: readonly TestResult[]): Promise<boolean> =>
      this.passes(await this.run(() => new Map(), { tests }), tests);
    const near = this.plan.tests.filter(({ file }) => this.#killersFiles.has(file));
    return near.length === 0 || await passes(near) ||
      (near.length < this.plan.tests.length && await passes(this.plan.tests));
  }

  #killerIn({ tests }: TestRun): TestResult | undefined {
    return tests.find((test) =>
      hasFailed(test) && (this.plan.isWholeSuite ? test.name !== "" : this.#ids.has(test.id))
    );
  }

  #judge({ target }: Mutant, run: ProbedRun, { tests, finishesLoading }: FreshAttempt): Trial {
    const { output } = run;
    if (run.ending === "timeout") return { fate: "timeout", output };
    if (run.isOverMemory) return { fate: "crashed", output, isOverMemory: true };
    if (this.passes(run, tests) && !this.#killerIn(run)) return { fate: "survived" };
    const passed = (probe: number): boolean => wasPassed(run, run.listener, target, probe);
    const by = this.#killerIn(run);
    if (!by && target.mutator.failures?.build.test(output)) return { fate: "does_not_compile", output };
    const isMalformed = TYPE_ERROR.test(output) || SYNTAX_ERROR.test(output);
    if (isMalformed && !passed(STARTED) && (finishesLoading || !by)) return { fate: "does_not_compile", output };
    if (finishesLoading && passed(STARTED) && !passed(LOADED)) return { fate: "does_not_load", output };
    // Only the first failure counts, since later tests meet the work of one that hangs half done.
    if (ranOutOfTime(by?.message ?? output)) return { fate: "timeout", output };
    if (by) return { fate: "killed", by, output };
    if (brokeAFile(run, tests)) return { fate: "does_not_load", output };
    // A mutant may skip a test or rename it, and the runner still be content.
    return run.ending === "reported" && run.code === 0
      ? { fate: "survived" }
      : { fate: "crashed", output, code: run.code };
  }
}
