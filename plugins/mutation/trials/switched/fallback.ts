/**
 * Fresh processes for the mutants that no switch can settle: one that runs on import, ends the runner, renames a test,
 * meets a test's own time limit, fails outside any test, or passes only with what earlier runs left in the globals.
 * Those of a target that the tests load in another process, or never, come here too.
 */
import type { Mutant } from "../../targets.ts";
import { openFresh } from "../fresh.ts";
import type { FreshRuns } from "../fresh_runs.ts";
import type { Trial, Trials } from "../model.ts";
import { limitFor } from "../time_limits.ts";
import type { TestFile } from "./survey.ts";

export class Fallback {
  #fresh?: Promise<Trials>;

  /** `startSeconds` is what the runner took to start. */
  constructor(readonly runs: FreshRuns, readonly startSeconds: number) {}

  /** For a mutant of which the warm runs tell nothing. */
  async withAllTests(mutant: Mutant): Promise<Trial> {
    this.#fresh ??= openFresh(this.runs.plan, this.runs);
    return (await this.#fresh).attempt(mutant);
  }

  /** For one that is known to run, in none but these files. The first runs alone, since it usually settles it. */
  async withFiles(mutant: Mutant, [first, ...others]: readonly TestFile[]): Promise<Trial> {
    const trial = await this.#attempt(mutant, [first]);
    return trial.fate === "survived" && others.length > 0 ? this.#attempt(mutant, others) : trial;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#fresh)?.[Symbol.asyncDispose]();
  }

  #attempt(mutant: Mutant, files: readonly TestFile[]): Promise<Trial> {
    const tests = files.flatMap((file) => [...file.tests.values()]);
    const usual = files.reduce((sum, { first }) => sum + this.startSeconds + first.seconds, 0);
    const seconds = this.runs.plan.seconds ?? limitFor(usual);
    return this.runs.attempt(mutant, { tests, seconds, probing: "loading", finishesLoading: true });
  }
}
