/** Tries a mutant by its switch, and hands it to a fresh process whenever the warm result could be doubted. */
import type { TestResult } from "../../../../app/test_runs/model.ts";
import type { Mutant } from "../../targets.ts";
import type { Trial, Trials } from "../model.ts";
import type { Host } from "./host.ts";
import { passes, type Survey, type TestFile } from "./survey.ts";

export interface Switching {
  readonly tests: readonly TestResult[];
  readonly hosts: readonly Host[];
  /** By the mutant's id, for those that may be switched. */
  readonly switches: ReadonlyMap<string, number>;
  readonly reach: Survey["reach"];
  fresh(): Promise<Trials>;
}

/** The tests of one file that reach a mutant. */
interface Reaching {
  readonly file: TestFile;
  readonly only: readonly number[];
}

/** How runners say that a test ran out of time. */
const RAN_OUT = /\btimed out\b|\btimeout of \d/i;

export class SwitchedTrials implements Trials {
  /** The ids of the mutants that went to a fresh process. */
  readonly handedOver = new Set<string>();
  readonly #idle: Host[];
  readonly #waiting: Array<(host: Host) => void> = [];
  /** The mutants that each file of tests has killed. */
  readonly #kills = new Map<TestFile, Mutant[]>();
  #fresh?: Promise<Trials>;

  constructor(readonly switching: Switching, readonly stack: AsyncDisposableStack) {
    this.#idle = switching.hosts.toReversed();
  }

  testsReaching(mutant: Mutant): readonly TestResult[] {
    const number = this.switching.switches.get(mutant.id);
    if (number === undefined) return this.switching.tests;
    return this.#reaching(mutant, number).flatMap(({ file, only }) => only.map((index) => file.tests.get(index)!));
  }

  async attempt(mutant: Mutant): Promise<Trial> {
    const host = this.#idle.pop() ?? await new Promise<Host>((resolve) => this.#waiting.push(resolve));
    try {
      const trial = await this.#attemptWarm(mutant, host);
      if (trial) return trial;
      this.handedOver.add(mutant.id);
      this.#fresh ??= this.switching.fresh().then((trials) => this.stack.use(trials));
      return await (await this.#fresh).attempt(mutant);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(host);
      else this.#idle.push(host);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stack.disposeAsync();
  }

  /** First the file that killed the nearest mutant of this target, then the one with most tests for its time. */
  #reaching({ target, line }: Mutant, number: number): Reaching[] {
    return [...this.switching.reach.get(number) ?? []].map(([file, indexes]) => {
      const kills = this.#kills.get(file)?.filter((killed) => killed.target === target) ?? [];
      const distance = kills.reduce((least, killed) => Math.min(least, Math.abs(killed.line - line)), 1e9);
      return { file, only: [...indexes].sort((a, b) => a - b), distance, rate: indexes.size / file.second.seconds };
    }).sort((a, b) => a.distance - b.distance || b.rate - a.rate);
  }

  async #attemptWarm(mutant: Mutant, host: Host): Promise<Trial | undefined> {
    const number = this.switching.switches.get(mutant.id);
    if (number === undefined) return undefined;
    const reaching = this.#reaching(mutant, number);
    if (reaching.length === 0) return { fate: "unreached" };
    host.restore();
    for (const { file, only } of reaching) {
      const limits = { steps: 1e6 + 100 * file.first.steps, seconds: 5 + 5 * file.first.seconds };
      const patience = 2 * limits.seconds;
      const answer = await host.run({ file: file.path, only, mutant: number, limits }, patience);
      if (answer === "lost") return undefined;
      if (answer === "timeout" || answer.isCut) return { fate: "timeout", output: "" };
      if (answer.wasHit && passes(answer, file, only)) continue;

      const failed = answer.tests.find(({ index, outcome }) => outcome === "failed" && only.includes(index));
      if (failed && answer.wasHit && !answer.trouble && !RAN_OUT.test(failed.message)) {
        // The same tests must pass with the switch off, or the failure came from what some run left behind.
        const ran = only.filter((index) => index <= failed.index);
        host.restore();
        if (passes(await host.run({ file: file.path, only: ran }, patience), file, ran)) {
          this.#kills.set(file, [...this.#kills.get(file) ?? [], mutant]);
          const by = { ...file.tests.get(failed.index)!, outcome: "failed", seconds: failed.seconds } as const;
          return { fate: "killed", by: { ...by, message: host.shown(failed.message) } };
        }
      }
      await host.stop();
      return undefined;
    }
    return { fate: "survived" };
  }
}
