/** Tries a mutant by its switch, and hands it to a fresh process whenever the warm result could be doubted. */
import type { TestResult } from "../../../../app/test_runs/model.ts";
import { ranOutOfTime } from "../../../../app/test_runs/time_outs.ts";
import type { Mutant } from "../../targets.ts";
import type { Trial, TrialPlan, Trials } from "../model.ts";
import { Pool } from "../pool.ts";
import { limitFor } from "../time_limits.ts";
import type { Fallback } from "./fallback.ts";
import type { Host } from "./host.ts";
import type { HostedTest } from "./protocol.ts";
import { passes, type Survey, type TestFile } from "./survey.ts";

export interface Switch {
  readonly number: number;
  /** The files of tests that load its target. */
  readonly loaders: readonly TestFile[];
  /** Its effect outlasts a test, so that it needs a process of its own. */
  readonly isLasting: boolean;
  /** A test may run its statement and never get to it, as with one arm of a `?:`. */
  readonly isStatementRun: boolean;
}

export interface Switching {
  readonly plan: TrialPlan;
  readonly hosts: readonly Host[];
  /** By the mutant's id, for those whose every run passes a switch. */
  readonly switches: ReadonlyMap<string, Switch>;
  readonly reach: Survey["reach"];
  readonly fallback: Fallback;
}

/** Some tests of one file, by index. */
interface Selection {
  readonly file: TestFile;
  readonly only: readonly number[];
}

/**
 * `unclear` is a result that these tests cannot give apart from the others of their file. With `needs_fresh` the mutant
 * has renamed or skipped some, or what earlier runs left may hide it. After `spoilt` the runner is not to be trusted.
 */
type Finding = Trial | "passed" | "unclear" | "needs_fresh" | "spoilt";

/** A run with a mutant is cut after this many times the usual steps, and these more. */
const STEPS_GROWTH = 100;
const SPARE_STEPS = 1_000_000;

export class SwitchedTrials implements Trials {
  readonly #hosts: Pool<Host>;
  /** The mutants that each file of tests has killed. */
  readonly #kills = new Map<TestFile, Mutant[]>();

  constructor(readonly switching: Switching, readonly stack: AsyncDisposableStack) {
    this.#hosts = new Pool(switching.hosts.length, (i) => switching.hosts[i]);
  }

  testsReaching(mutant: Mutant): readonly TestResult[] {
    const found = this.switching.switches.get(mutant.id);
    if (!found || found.isLasting) return this.switching.plan.tests;
    return this.#reaching(mutant, found.number).flatMap(({ file, only }) =>
      only.map((index) => file.tests.get(index)!)
    );
  }

  async attempt(mutant: Mutant): Promise<Trial> {
    const { switches, fallback } = this.switching;
    const found = switches.get(mutant.id);
    const trial = found && !found.isLasting && await this.#hosts.use((host) => this.#attemptWarm(mutant, found, host));
    if (trial) return trial;
    return found ? fallback.withFiles(mutant, found.loaders) : fallback.withAllTests(mutant);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stack.disposeAsync();
  }

  /** First the file that killed the nearest mutant of this target, then the one with most tests for its time. */
  #reaching({ target, line }: Mutant, number: number): Selection[] {
    return [...this.switching.reach.get(number) ?? []].map(([file, indexes]) => {
      const kills = this.#kills.get(file)?.filter((killed) => killed.target === target) ?? [];
      const distance = kills.reduce((least, killed) => Math.min(least, Math.abs(killed.line - line)), 1e9);
      return { file, only: [...indexes].sort((a, b) => a - b), distance, rate: indexes.size / file.second.seconds };
    }).sort((a, b) => a.distance - b.distance || b.rate - a.rate);
  }

  async #attemptWarm(mutant: Mutant, { number, isStatementRun }: Switch, host: Host): Promise<Trial | undefined> {
    const reaching = this.#reaching(mutant, number);
    if (reaching.length === 0) return { fate: isStatementRun ? "survived" : "unreached" };
    // A test that does not reach the mutant may still check what another left, so none survives until its files pass whole.
    const wholeFiles = reaching.filter((selection) => !isWhole(selection))
      .map(({ file }) => ({ file, only: [...file.tests.keys()].sort((a, b) => a - b) }));
    let unloaded: Trial | undefined;
    for (const selection of [...reaching, ...wholeFiles]) {
      const finding = await this.#run(host, number, selection);
      if (finding === "passed" || (finding === "unclear" && !isWhole(selection))) continue;
      if (finding === "needs_fresh") return undefined;
      if (typeof finding === "string") return void await host.stop();
      // A test of another file may still kill it.
      if (finding.fate === "does_not_load") {
        unloaded = finding;
        continue;
      }
      if (finding.fate === "killed") this.#kills.getOrInsert(selection.file, []).push(mutant);
      return finding;
    }
    return unloaded ?? { fate: "survived" };
  }

  async #run(host: Host, mutant: number, { file, only }: Selection): Promise<Finding> {
    const { seconds = limitFor(file.first.seconds), memoryBytes } = this.switching.plan;
    const limits = { steps: SPARE_STEPS + STEPS_GROWTH * file.first.steps, seconds, bytes: memoryBytes };
    // The runner's own limit on a test comes first, so that it can say which one.
    const patience = 2 * seconds;
    const answer = await host.run({ file: file.path, only, mutant, limits }, patience);
    if (answer === "lost") return "spoilt";
    if (answer === "timeout" || answer.isCut) return { fate: "timeout", output: "" };
    if (answer.trouble && answer.isUnloaded && answer.wasHit) {
      const isSound = passes(await host.run({ file: file.path, only }, patience), file, only);
      return isSound ? { fate: "does_not_load", output: answer.trouble } : "spoilt";
    }
    if (answer.trouble) return "spoilt";
    if (!answer.wasHit) return "unclear";
    if (passes(answer, file, only)) {
      if (!answer.hasLeftovers || !isWhole({ file, only })) return "passed";
      // A polyfill that an earlier run installed would pass for the one that the mutant fails to.
      const clean = await host.run({ file: file.path, only, mutant, limits, startsClean: true }, patience);
      return passes(clean, file, only) ? "passed" : "needs_fresh";
    }

    const failed = answer.tests.find(({ index, outcome }) => outcome === "failed" && only.includes(index));
    if (failed && ranOutOfTime(failed.message)) return "spoilt";
    if (!failed || !isSameTest(failed, file)) return "needs_fresh";
    // The same tests must pass with the switch off, or the failure is not the mutant's doing.
    const ran = only.filter((index) => index <= failed.index);
    if (!passes(await host.run({ file: file.path, only: ran }, patience), file, ran)) return "unclear";
    const [{ outcome, message, seconds: took }] = host.results(file.path, [failed]);
    return { fate: "killed", by: { ...file.tests.get(failed.index)!, outcome, message, seconds: took } };
  }
}

function isWhole({ file, only }: Selection): boolean {
  return only.length === file.tests.size;
}

/** A mutant that runs while tests are declared may change which there are. */
function isSameTest({ index, titles }: HostedTest, { first }: TestFile): boolean {
  return first.tests.some((test) => test.index === index && test.titles.join("\n") === titles.join("\n"));
}
