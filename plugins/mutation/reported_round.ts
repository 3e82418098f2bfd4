/** A round whose command does nothing but start a known runner, so that each test's own report judges the mutants. */
import { join } from "node:path";
import { inLanes } from "../../app/lanes.ts";
import { textOrNothing } from "../../app/system/files.ts";
import { quoted } from "../../app/system/quote.ts";
import { hasFailed, type Suite, type TestResult, type TestRun } from "../../app/test_runs/model.ts";
import { readLine } from "../../app/test_runs/recognise.ts";
import { STARTED } from "../../profiles/site.ts";
import type { Observed } from "./controls.ts";
import { NOT_RUN, resultOf } from "./attempt.ts";
import { isCompiled } from "./compiled.ts";
import type { Prepared } from "./prepared.ts";
import type { Ledger } from "./ledger.ts";
import type { Coverage, Note, Outcome, Plan, Result, State } from "./model.ts";
import { isDiskFull, keptOutput, passedBy, withoutKills } from "./outcomes.ts";
import type { Mutant, Target } from "./targets.ts";
import { FreshRuns } from "./trials/fresh_runs.ts";
import { openTrials } from "./trials/mod.ts";
import type { Trial, TrialPlan, Trials } from "./trials/model.ts";
import type { Changes, Workspace } from "./trials/workspace.ts";
import { harmless, trapped } from "./variants.ts";

const PASSED: Outcome = { estado: "pasaron", causa: "", codigo_salida: 0, salida: "", salida_truncada: false };

/** None for compiled languages, or where the user asked for what only the command as written can give. */
export function suiteOf({ harness }: Prepared, plan: Plan): Suite | undefined {
  const { command, cwd, original, limits } = harness;
  if (plan.isFresh || plan.skipsCoverage || limits.failureCodes.join() !== "1") return undefined;
  if (harness.targets.some(isCompiled)) return undefined;
  const line = typeof command === "string" ? command : command.map(quoted).join(" ");
  const read = (path: string): string | undefined => textOrNothing(join(original.root, path)) || undefined;
  const { suites, hasOtherSteps } = readLine(line, { root: original.root, paths: [], read }, cwd);
  const isInRoot = suites.every(({ folder }) => !/^\.\.(\/|$)/.test(folder));
  return suites.length === 1 && !hasOtherSteps && isInRoot ? suites[0] : undefined;
}

/** Gives nothing unless the runner reports a green baseline. The command as written then says what is wrong. */
export async function runReported(
  suite: Suite,
  ledger: Ledger,
  jobs: number,
  scratch: string,
): Promise<Observed | undefined> {
  const { mutants, plan, prepared: { harness: { snapshot, original, targets, limits } } } = ledger;
  const memoryBytes = limits.memoryMiB * 2 ** 20;
  const whole = { tree: snapshot, original, suite, targets, mutants, isWholeSuite: true, memoryBytes };
  const controls = new PlainRuns(
    { ...whole, tests: [], jobs, scratch: join(scratch, "controls") },
    limits.baselineSeconds,
  );
  const baseline = await controls.baseline();
  if (!baseline) return undefined;

  const { tests } = baseline;
  const seconds = plan.limits?.seconds;
  const reuse = plan.manifest && await (await import("./reuse/reuse.ts")).Reuse.open(ledger, suite, tests);
  const pending = ledger.takeOver(reuse?.stillHolding());
  const tracesUsage = plan.manifest?.mode === "cache";
  const notas: Note[] = baseline.jobs < jobs ? ["en_serie"] : [];
  let attempts = 0;
  let cobertura: Coverage[] | undefined;
  /** Gives the kills, if the tests that made them no longer pass with no mutant. */
  const tryAll = async (mutants: readonly Mutant[], isFresh: boolean): Promise<Result[]> => {
    const how = { tests, jobs: baseline.jobs, seconds, tracesUsage, isFresh, checksKillersLater: true };
    await using trials = await openTrials({
      ...whole,
      ...how,
      mutants,
      scratch: join(scratch, isFresh ? "again" : ""),
    });
    if (trials.hasFallenBack) notas.push("procesos_nuevos");
    if (!isFresh) ledger.startClock();
    const results = await inLanes(Array.from({ length: baseline.jobs }), mutants, async (_, mutant) => {
      const trial = await trials.attempt(mutant);
      const outcome = outcomeOf(trial, scratch, limits.outputKiB);
      const reason = ledger.prepared.reasons.get(mutant.id);
      const result = { ...resultOf(mutant, outcome, reason), ...testsNamed(trials, mutant, trial) };
      if (trial.fate !== "unreached") attempts++;
      ledger.add([{ ...result, ...reuse?.stamp(mutant, result, trials.usageOf?.(mutant)) }]);
      return result;
    });
    if (plan.elements ?? plan.manifest) cobertura ??= [coverageOf(trials, mutants, tests)];
    return await trials.killersStillPass?.() === false ? results.filter(({ murio }) => murio) : [];
  };
  const doubted = await tryAll(pending, false);
  if (doubted.length > 0) {
    // They are in the manifest, and the round may be interrupted.
    ledger.add(withoutKills(doubted));
    // If a new process passes, what was left went with the loaded runners.
    if (await controls.baseline()) {
      notas.push("muertes_repetidas");
      const ids = new Set(doubted.map(({ id }) => id));
      ledger.add(withoutKills(await tryAll(pending.filter(({ id }) => ids.has(id)), true)));
    }
  }
  // A kill has already shown that the tests load the copy of its file.
  const killedIn = new Set(ledger.results.filter(({ murio }) => murio).map(({ apunta_a }) => apunta_a));
  const forced = await controls.forced(controls.targets.filter(({ path }) => !killedIn.has(path)), baseline.jobs);
  return {
    baseline: PASSED,
    notas,
    ejecuciones: controls.runs + attempts,
    harmless: "pasaron",
    forced,
    ...cobertura && { cobertura },
  };
}

function coverageOf(trials: Trials, mutants: readonly Mutant[], tests: readonly TestResult[]): Coverage {
  const places = new Map(tests.map(({ id }, i) => [id, i]));
  const reaching = (mutant: Mutant): number[] => trials.testsReaching(mutant).flatMap(({ id }) => places.get(id) ?? []);
  return {
    tests: tests.map(({ id, file, name }) => ({ id, archivo: file, nombre: name })),
    sitios: Object.fromEntries(mutants.map((mutant) => [mutant.id, reaching(mutant).sort((a, b) => a - b)])),
  };
}

/** The runs of the whole suite that have no mutant. */
class PlainRuns {
  runs = 0;
  readonly targets: readonly Target[];
  readonly #fresh: FreshRuns;

  constructor(readonly plan: TrialPlan, readonly seconds: number) {
    this.targets = [...new Set(plan.mutants.map(({ target }) => target))];
    this.#fresh = new FreshRuns(plan);
  }

  /** Two runs at once show tests that fight over a port, and a comment in one shows tests that would kill anything. */
  async baseline(): Promise<{ tests: TestResult[]; jobs: number } | undefined> {
    const { jobs } = this.plan;
    const commented = (workspace: Workspace): Changes =>
      new Map(this.targets.map((target) => [target, harmless(workspace, target, "none")]));
    const runs = await Promise.all([this.#run(commented), ...jobs > 1 ? [this.#run(() => new Map())] : []]);
    if (runs.every(isGreen)) return { tests: passedIn(runs[0]), jobs };
    const alone = jobs > 1 ? await this.#run(commented) : undefined;
    return alone && isGreen(alone) ? { tests: passedIn(alone), jobs: 1 } : undefined;
  }

  /** What the tests do when each of `targets` raises on loading. */
  async forced(targets: readonly Target[], jobs: number): Promise<Map<Target, State>> {
    const states = await inLanes(Array.from({ length: jobs }), targets, async (_, target) => {
      const run = await this.#run(() => new Map([[target, trapped(target, new Set([STARTED]))]]));
      const failure = run.tests.some(hasFailed) ? "tests_fallaron" : "error_arnes";
      return [target, run.ending === "timeout" ? "timeout" : isGreen(run) ? "pasaron" : failure] as const;
    });
    return new Map(states);
  }

  #run(changesIn: (workspace: Workspace) => Changes): Promise<TestRun> {
    this.runs++;
    return this.#fresh.run(changesIn, { seconds: this.seconds, stopsAtFailure: true });
  }
}

function passedIn({ tests }: TestRun): TestResult[] {
  return tests.filter(({ outcome }) => outcome === "passed");
}

function isGreen(run: TestRun): boolean {
  return run.ending === "reported" && run.code === 0 && !run.tests.some(hasFailed) && passedIn(run).length > 0;
}

function outcomeOf(trial: Trial, scratch: string, outputKiB: number): Outcome {
  if (trial.fate === "unreached") return NOT_RUN;
  if (trial.fate === "survived") return PASSED;
  if (trial.fate === "killed") {
    const failed = {
      ...keptOutput(trial.output || `${trial.by.id}\n${trial.by.message}`, outputKiB),
      codigo_salida: 1,
    };
    return isDiskFull(scratch)
      ? { ...failed, estado: "error_arnes", causa: "disco" }
      : { ...failed, estado: "tests_fallaron", causa: "" };
  }
  const kept = keptOutput(trial.output, outputKiB);
  if (trial.fate === "timeout") return { ...kept, estado: "timeout", causa: "", codigo_salida: -1 };
  if (trial.isOverMemory) return { ...kept, estado: "error_arnes", causa: "memoria", codigo_salida: -1 };
  const causa = ({ crashed: "", does_not_load: "no_importa", does_not_compile: "no_compila" } as const)[trial.fate];
  return { ...kept, estado: "error_arnes", causa, codigo_salida: trial.code ?? 1 };
}

function testsNamed(
  trials: Trials,
  mutant: Mutant,
  trial: Trial,
): Pick<Result, "test_que_mata" | "tests" | "total_tests"> {
  if (trial.fate === "killed") return { test_que_mata: trial.by.id };
  if (trial.fate !== "survived") return {};
  return passedBy(trials.testsReaching(mutant).map(({ id }) => id));
}
