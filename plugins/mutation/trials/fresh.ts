/** The way that suits any suite, and the yardstick of the others: all of the tests, in a new process, for each mutant. */
import { LOADED, STARTED } from "../../../profiles/site.ts";
import type { Mutant, Target } from "../targets.ts";
import { harmless, mostProbing, type Probing, reporting, trapped, wasPassed } from "../variants.ts";
import type { FreshRuns, ProbedRun } from "./fresh_runs.ts";
import type { Trial, TrialPlan, Trials } from "./model.ts";
import { mayLoadOriginal, strayed } from "./strays.ts";
import { limitFor } from "./time_limits.ts";

export async function openFresh(plan: TrialPlan, runs: FreshRuns): Promise<Trials> {
  const { probing, run } = await mostProbing(
    "statements",
    (each) => runWith(each, plan, runs),
    (run) => runs.passes(run),
  );
  const passed = (target: Target, probe: number): boolean => wasPassed(run, run.listener, target, probe);
  const isUnseen = ({ target, site }: Mutant): boolean => probing === "statements" && !passed(target, site.probe);
  const passesWith = async (traps: ReadonlyMap<Target, ReadonlySet<number>>): Promise<boolean> =>
    runs.passes(await runs.run(() => new Map([...traps].map(([target, probes]) => [target, trapped(target, probes)]))));
  const unloaded = new Map<Target, Promise<boolean>>();
  const isNeverLoaded = async (target: Target): Promise<boolean> =>
    !passed(target, STARTED) &&
    await unloaded.getOrInsertComputed(target, () => passesWith(new Map([[target, new Set([STARTED])]])));
  let isSilenceTrue: Promise<boolean> | undefined;

  const unreached = ({ target }: Mutant): Trial =>
    !passed(target, STARTED) && mayLoadOriginal(plan, target) ? strayed(target) : { fate: "unreached" };

  const attempt = async (mutant: Mutant): Promise<Trial> => {
    if (!runs.passes(run)) return { fate: "crashed", output: run.output };
    // A probe may run where it cannot report. So silence is believed only if the tests pass with those probes raising.
    if (isUnseen(mutant) && await (isSilenceTrue ??= passesWith(probesOf(plan.mutants.filter(isUnseen))))) {
      return unreached(mutant);
    }
    const seconds = plan.seconds ?? limitFor(run.seconds);
    const finishesLoading = passed(mutant.target, LOADED);
    const trial = await runs.attempt(mutant, { tests: plan.tests, seconds, probing, finishesLoading });
    return trial.fate === "survived" && await isNeverLoaded(mutant.target) ? unreached(mutant) : trial;
  };
  return {
    testsReaching: (mutant) => isUnseen(mutant) && passed(mutant.target, STARTED) ? [] : plan.tests,
    attempt,
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}

export function probesOf(mutants: readonly Mutant[]): Map<Target, Set<number>> {
  const groups = [...Map.groupBy(mutants, ({ target }) => target)];
  return new Map(groups.map(([target, group]) => [target, new Set(group.map(({ site }) => site.probe))]));
}

function runWith(probing: Probing, plan: TrialPlan, runs: FreshRuns): Promise<ProbedRun> {
  const groups = [...Map.groupBy(plan.mutants, ({ target }) => target)];
  return runs.run((workspace) =>
    new Map(groups.map(([target, group]) => [
      target,
      probing === "statements"
        ? target.source.edited(reporting(workspace, target, group.map(({ site }) => site)))
        : harmless(workspace, target, probing),
    ]))
  );
}
