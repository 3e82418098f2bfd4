/**
 * The fast way for pytest and unittest: a fork of a loaded runner for each mutant, with the tests that reach it. Code
 * that runs on import, or cannot be swapped, is tried in a fork taken before the project loads. That fork is taken
 * before pytest is configured if a plugin has a thread, or a hook on the session's start or end.
 */
import { join } from "node:path";
import type { TestResult } from "../../../../app/test_runs/model.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { LOADED } from "../../../../profiles/site.ts";
import type { Mutant } from "../../targets.ts";
import type { FreshRuns } from "../fresh_runs.ts";
import type { Trial, TrialPlan, Trials, Usage } from "../model.ts";
import { Pool } from "../pool.ts";
import { mayLoadOriginal, strayed } from "../strays.ts";
import { controlLimit, limitFor, processorLimitFor, secondsOf } from "../time_limits.ts";
import { Workspace } from "../workspace.ts";
import { judge, passesAll } from "./judge.ts";
import { type Forked, type Request, WarmLane } from "./lane.ts";
import { KillerOrder } from "./order.ts";
import { writePackage } from "./package.ts";
import { BETWEEN_TESTS, ON_IMPORT, Reach, withProbes } from "./reach.ts";

/** How many of the likeliest killers try a mutant that runs on import, before all the tests do. */
const GUESSES = 20;
/** Or how many test functions, with all their cases, where the tests take less than loading them. */
const FUNCTIONS_GUESSED = 2;

interface Recording {
  readonly reach: Reach;
  /** The plan's tests, each with the longer of its two timings. */
  readonly tests: readonly TestResult[];
  readonly secondsToLoad: number;
  /** In the fork, where tests may share their set-up. */
  readonly secondsToTest: number;
  readonly usage?: readonly Usage[];
}

export async function openWarmPython(plan: TrialPlan, fresh: FreshRuns): Promise<Trials | undefined> {
  const suits = plan.targets.every((target) => target.language === "python" && !mayLoadOriginal(plan, target));
  if (Deno.build.os === "windows" || !suits) return undefined;
  const library = join(plan.scratch, "warm");
  writePackage(library);
  const first = await open(plan, fresh, library, false);
  return first ?? (plan.suite.runner === "pytest" ? await open(plan, fresh, library, true) : undefined);
}

async function open(
  plan: TrialPlan,
  fresh: FreshRuns,
  library: string,
  isCautious: boolean,
): Promise<Trials | undefined> {
  const folderOf = (i: number): string => `${library}-${isCautious ? "cautious-" : ""}${i}`;
  const lanes = new Pool(plan.jobs, (i) => new WarmLane(new Workspace(folderOf(i), plan), library, isCautious));
  let recording: Recording | undefined;
  try {
    recording = await lanes.use((lane) => record(lane, [...plan.tests.keys()]));
  } catch (error) {
    // The fresh way reports a program that does not start.
    if (!(error instanceof Fault)) throw error;
  } finally {
    if (!recording) await stopAll(lanes);
  }
  return recording && new WarmTrials(plan, fresh, lanes, recording);
}

async function stopAll(lanes: Pool<WarmLane>): Promise<void> {
  await Promise.all(lanes.made.map((lane) => lane.stop()));
}

/** Runs the tests with probes. Gives nothing unless they pass, as they did in a plain run. */
async function record(lane: WarmLane, order: readonly number[]): Promise<Recording | undefined> {
  const { workspace } = lane;
  const seconds = controlLimit(workspace.plan.tests);
  const request = { kind: "cold", tests: order, seconds, processorSeconds: seconds, records: true } as const;
  const forked = await lane.run(request, withProbes(workspace));
  if (!forked || !passesAll(forked, order)) return undefined;
  const timed = new Map(forked.rows.map(({ number, seconds }) => [number, seconds]));
  const tests = workspace.plan.tests.map((test, i) => ({ ...test, seconds: Math.max(test.seconds, timed.get(i)!) }));
  const secondsToTest = forked.rows.reduce((sum, { seconds }) => sum + seconds, 0);
  const secondsToLoad = forked.seconds - secondsToTest;
  return { reach: new Reach(workspace), tests, secondsToLoad, secondsToTest, usage: forked.usage };
}

class WarmTrials implements Trials {
  readonly #all: readonly number[];
  readonly #order: KillerOrder;
  /** The runs of tests that are known to pass with no mutant, or not to. */
  readonly #controls = new Map<string, Promise<boolean>>();
  /** The mutants that tests other than those which reach them could notice. */
  readonly #shared = new Set<Mutant>();
  /** For each mutant, that of each of its forks that counts; `undefined` for one that could not tell. */
  readonly #usage = new Map<Mutant, Array<readonly Usage[] | undefined>>();
  /** The tests that killed in each lane, and whether any did in a warm fork. */
  readonly #killers = new Map<WarmLane, { tests: Set<number>; kind: Request["kind"] }>();
  #backwards?: Promise<Recording | undefined>;

  constructor(
    readonly plan: TrialPlan,
    readonly fresh: FreshRuns,
    readonly lanes: Pool<WarmLane>,
    readonly recording: Recording,
  ) {
    this.#all = [...plan.tests.keys()];
    this.#order = new KillerOrder(recording.tests);
  }

  testsReaching(mutant: Mutant): readonly TestResult[] {
    return this.#chosen(mutant).map((number) => this.plan.tests[number]);
  }

  async attempt(mutant: Mutant): Promise<Trial> {
    const trial = await this.#attempt(mutant);
    const isUnnoticed = trial.fate === "survived" || trial.fate === "unreached";
    return isUnnoticed && this.recording.reach.hasStrayed ? strayed(mutant.target) : trial;
  }

  async #attempt(mutant: Mutant): Promise<Trial> {
    const reached = this.recording.reach.of(mutant);
    if (reached.size === 0) return { fate: "unreached" };
    const trial = await this.lanes.use(async (lane) => {
      if (reached.has(ON_IMPORT)) return await this.#tryOnImport(lane, mutant);
      const chosen = this.#chosen(mutant);
      const warm = await this.#tryChosen(lane, "warm", mutant, chosen);
      return warm ?? await this.#tryChosen(lane, "cold", mutant, chosen) ??
        await this.#try(lane, "cold", mutant, this.#all);
    });
    if (!trial) this.#usage.delete(mutant);
    return trial ?? await this.#tryFresh(mutant);
  }

  /** By themselves, and else among all the tests, which they may need. */
  async killersStillPass(): Promise<boolean> {
    const lanes = [...this.#killers].map(async ([lane, { tests, kind }]) => {
      const passes = async (chosen: readonly number[]): Promise<boolean> => {
        const forked = await lane.run(this.#request(kind, chosen));
        return forked !== undefined && passesAll(forked, chosen);
      };
      return await passes(this.#all.filter((number) => tests.has(number))) || await passes(this.#all);
    });
    return (await Promise.all(lanes)).every(Boolean);
  }

  usageOf(mutant: Mutant): readonly Usage[] | undefined {
    const runs = this.#usage.get(mutant);
    this.#usage.delete(mutant);
    return runs?.every((usage) => usage !== undefined) ? runs.flat() : undefined;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return stopAll(this.lanes);
  }

  #chosen(mutant: Mutant): number[] {
    const reached = this.recording.reach.of(mutant);
    const first = this.#order.sorted(mutant, [...reached].filter((number) => number >= 0));
    const needsAll = reached.has(ON_IMPORT) || reached.has(BETWEEN_TESTS) || this.#shared.has(mutant);
    if (!needsAll) return first;
    return [...first, ...this.#order.sorted(mutant, this.#all.filter((number) => !reached.has(number)))];
  }

  /** A long run in a new order would need a control as long. In their own order the tests are known to pass. */
  async #tryOnImport(lane: WarmLane, mutant: Mutant): Promise<Trial | undefined> {
    const guessed = this.#all.length > GUESSES ? await this.#guess(lane, mutant) : undefined;
    return guessed && guessed.fate !== "survived" ? guessed : await this.#try(lane, "cold", mutant, this.#all);
  }

  async #guess(lane: WarmLane, mutant: Mutant): Promise<Trial | undefined> {
    if (this.recording.secondsToTest > 2 * this.recording.secondsToLoad) {
      return await this.#try(lane, "cold", mutant, this.#chosen(mutant).slice(0, GUESSES));
    }
    const tests = this.#order.familiesNear(mutant, FUNCTIONS_GUESSED);
    if (tests.length === 0) return undefined;
    const request = { ...this.#request("cold", tests), functions: this.#order.functionsOf(tests) };
    const passes = this.#controls.getOrInsertComputed(`alone ${tests}`, async () => {
      const forked = await lane.run(request);
      return forked !== undefined && passesAll(forked, tests);
    });
    const { trial } = await passes ? await this.#run(lane, mutant, request) : {};
    if (trial?.fate === "killed") this.#noteKill(lane, "cold", mutant, this.#numberOf(trial.by));
    return trial;
  }

  async #tryChosen(lane: WarmLane, kind: Request["kind"], mutant: Mutant, tests: number[]): Promise<Trial | undefined> {
    const trial = await this.#try(lane, kind, mutant, tests);
    if (trial?.fate !== "survived" || tests.length === this.#all.length) return trial;
    // What a cache or a shared fixture holds is computed in the first test that needs it, and checked by later ones.
    // Then other tests reach it when they run backwards.
    const backwards = await (this.#backwards ??= record(lane, this.#all.toReversed()));
    if (backwards?.reach.of(mutant).symmetricDifference(this.recording.reach.of(mutant)).size === 0) return trial;
    this.#shared.add(mutant);
    return await this.#try(lane, kind, mutant, this.#all);
  }

  /** Gives nothing if that kind of fork cannot take the mutant, or fails the same tests without it. */
  async #try(
    lane: WarmLane,
    kind: Request["kind"],
    mutant: Mutant,
    tests: readonly number[],
  ): Promise<Trial | undefined> {
    const { forked, trial } = await this.#run(lane, mutant, this.#request(kind, tests));
    if (!forked || !trial || trial.fate === "survived" || !forked.hasCollected) return trial;
    // A test may need another to have run before it, or something that a fork does not inherit.
    const killer = trial.fate === "killed" ? this.#numberOf(trial.by) : undefined;
    const ran = tests.slice(0, (killer === undefined ? forked.rows.length : tests.indexOf(killer)) + 1);
    const wasRecorded = kind === "cold" && ran.every((number, i) => number === i);
    if (!this.plan.checksKillersLater) this.#controls.delete(ran.join());
    if (!wasRecorded && !await this.#passesUnmutated(lane, ran)) return undefined;
    if (killer !== undefined) this.#noteKill(lane, kind, mutant, killer);
    return trial;
  }

  async #run(lane: WarmLane, mutant: Mutant, request: Request): Promise<{ forked?: Forked; trial?: Trial }> {
    const { target, site } = mutant;
    const path = join(lane.workspace.root, target.path);
    const change = { path, first: target.source.lineAt(site.start), last: target.source.lineAt(site.end) };
    const forked = await lane.run({ ...request, change }, new Map([[target, withLinesKept(mutant)]]));
    const trial = forked && judge(mutant, forked, request.tests.length, lane.workspace);
    if (trial && this.plan.tracesUsage) {
      const before = trial.fate === "killed" ? [] : this.#usage.get(mutant) ?? [];
      this.#usage.set(mutant, [...before, forked.usage, ...trial.fate === "killed" ? [] : [this.recording.usage]]);
    }
    return { forked, trial };
  }

  #noteKill(lane: WarmLane, kind: Request["kind"], mutant: Mutant, killer: number): void {
    this.#order.noteKill(mutant, killer);
    const killers = this.#killers.getOrInsert(lane, { tests: new Set(), kind });
    killers.tests.add(killer);
    if (kind === "warm") killers.kind = kind;
  }

  #numberOf(test: TestResult): number {
    return this.plan.tests.findIndex(({ id }) => id === test.id);
  }

  #passesUnmutated(lane: WarmLane, tests: readonly number[]): Promise<boolean> {
    return this.#controls.getOrInsertComputed(tests.join(), async () => {
      const forked = await lane.run(this.#request("warm", tests)) ?? await lane.run(this.#request("cold", tests));
      return forked !== undefined && passesAll(forked, tests);
    });
  }

  #request(kind: Request["kind"], tests: readonly number[]): Request {
    const { tests: timed, secondsToLoad } = this.recording;
    // Whichever test runs first pays for the shared fixtures, and the slowest may have been the one that did.
    const slowest = timed.reduce((most, { seconds }) => Math.max(most, seconds), 0);
    const usual = secondsOf(tests.map((number) => timed[number])) + slowest + (kind === "cold" ? secondsToLoad : 0);
    const { seconds } = this.plan;
    return { kind, tests, seconds: seconds ?? limitFor(usual), processorSeconds: seconds ?? processorLimitFor(usual) };
  }

  #tryFresh(mutant: Mutant): Promise<Trial> {
    const { tests, secondsToLoad, reach } = this.recording;
    return this.fresh.attempt(mutant, {
      tests: this.plan.tests,
      seconds: this.plan.seconds ?? limitFor(limitFor(secondsToLoad) + secondsOf(tests)),
      probing: "loading",
      finishesLoading: reach.at(mutant.target, LOADED).size > 0,
    });
  }
}

/** The mutated file with every later line where it was, as the loaded code and the user know it. */
function withLinesKept({ target: { source }, site }: Mutant): Uint8Array {
  const lost = source.lineAt(site.end) - source.lineAt(site.start) - (site.text.split("\n").length - 1);
  const endsLine = /^[ \t]*(#|\r|\n|$)/.test(source.text.slice(site.end));
  return source.edited([{ ...site, text: site.text + (endsLine ? "\n" : " \\\n").repeat(Math.max(lost, 0)) }]);
}
