/** How long a run may take before it counts as hanging. */
import type { TestResult } from "../../../app/test_runs/model.ts";

/** A machine may be far busier during a mutant than it was when the tests were timed. */
const SLOWDOWN = 5;
const SLACK_SECONDS = 5;
/** Nothing tells how long a runner takes to start, or to compile, until it has. */
const FIRST_START_SECONDS = 120;

export function secondsOf(tests: readonly TestResult[]): number {
  return tests.reduce((sum, { seconds }) => sum + seconds, 0);
}

export function limitFor(usualSeconds: number): number {
  return SLOWDOWN * usualSeconds + SLACK_SECONDS;
}

/** Processor time hardly grows with the machine's load, so it needs less slack. */
export function processorLimitFor(usualSeconds: number): number {
  return 3 * usualSeconds + 1;
}

/** For a run that has no mutant. */
export function controlLimit(tests: readonly TestResult[]): number {
  return limitFor(secondsOf(tests) + FIRST_START_SECONDS);
}
