/** Chooses how a suite's mutants are tried. */
import type { RunnerName } from "../../../app/test_runs/model.ts";
import { openFresh } from "./fresh.ts";
import { FreshRuns } from "./fresh_runs.ts";
import type { TrialPlan, Trials } from "./model.ts";
import { Pool } from "./pool.ts";

/** Gives nothing for a suite that it cannot run faithfully. It hands to `fresh` any mutant that it cannot. */
type FasterWay = (plan: TrialPlan, fresh: FreshRuns) => Promise<Trials | undefined>;

const forked = async (): Promise<FasterWay> => (await import("./python/warm.ts")).openWarmPython;
const switched = async (): Promise<FasterWay> => (await import("./switched/open.ts")).openSwitched;

/** Each is loaded on use. */
const FASTER_WAYS: Partial<Record<RunnerName, () => Promise<FasterWay>>> = {
  pytest: forked,
  unittest: forked,
  vitest: switched,
  jest: switched,
  mocha: switched,
  node: switched,
  deno: switched,
};

/** Costs about one run of the plan's tests. */
export async function openTrials(plan: TrialPlan): Promise<Trials> {
  if (plan.tests.length === 0 || plan.mutants.length === 0) return NO_TESTS;
  const fresh = new FreshRuns(plan);
  const openFaster = plan.isFresh || plan.suite.prepare ? undefined : await FASTER_WAYS[plan.suite.runner]?.();
  const faster = await openFaster?.(plan, fresh);
  const trials = faster ?? await openFresh(plan, fresh);
  const turns = new Pool(plan.jobs, (index) => index);
  return {
    hasFallenBack: openFaster && !faster,
    testsReaching: (mutant) => trials.testsReaching(mutant),
    attempt: (mutant) => turns.use(() => trials.attempt(mutant)),
    killersStillPass: async () => await trials.killersStillPass?.() !== false && await fresh.killersStillPass(),
    usageOf: (mutant) => trials.usageOf?.(mutant),
    [Symbol.asyncDispose]: () => trials[Symbol.asyncDispose](),
  };
}

const NO_TESTS: Trials = {
  testsReaching: () => [],
  attempt: () => Promise.resolve({ fate: "unreached" }),
  [Symbol.asyncDispose]: () => Promise.resolve(),
};
