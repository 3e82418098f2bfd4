/** Tells a test that fails at random from one that always does. */
import { hasFailed, type TestResult, type TestRun } from "../../../app/test_runs/model.ts";

const RERUNS_ALONE = 4;
const RERUNS_IN_SUITE = 4;

/** Runs those tests, or else the whole suite. */
export type RunAgain = (only?: readonly TestResult[]) => Promise<TestRun>;

/** The ids of those that fail at random. One that passes alone, and never among the others, does not. */
export async function passingOnRerun(run: RunAgain, tests: readonly TestResult[]): Promise<Set<string>> {
  const atOnce = await passingWithin(run, tests, 1);
  const later = await passingWithin(run, tests.filter((test) => !atOnce.includes(test)), RERUNS_ALONE - 1);
  return new Set([...later, ...await passingWithin(() => run(), atOnce, RERUNS_IN_SUITE)].map(({ id }) => id));
}

/** Those that pass in one of a few runs, each of which is asked for the ones that have not yet. */
export async function passingWithin(
  run: RunAgain,
  tests: readonly TestResult[],
  runs = RERUNS_ALONE,
): Promise<TestResult[]> {
  let pending = tests;
  for (let i = 0; i < runs && pending.length > 0; i++) {
    const results = (await run(pending)).tests;
    const passing = results.filter(({ outcome }) => outcome === "passed");
    const passed = new Set(passing.map(({ id }) => id));
    const loaded = new Set(passing.map(({ file }) => file));
    const failed = new Set(results.filter(hasFailed).map(({ id }) => id));
    pending = pending.filter(({ id, file, name }) =>
      name === "" ? failed.has(id) || !loaded.has(file) : !passed.has(id)
    );
  }
  return [...new Set(tests).difference(new Set(pending))];
}
