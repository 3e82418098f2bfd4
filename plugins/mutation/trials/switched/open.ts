/** Trials of JavaScript and TypeScript with every mutant in the copy at once, switched in a runner that stays loaded. */
import { join } from "node:path";
import type { Tree } from "../../../../app/copies/tree.ts";
import { textOrNothing } from "../../../../app/system/files.ts";
import type { TrialPlan, Trials } from "../model.ts";
import { Host } from "./host.ts";
import { instrument } from "./instrument.ts";
import { launcherFor } from "./launchers.ts";
import { survey } from "./survey.ts";
import { SwitchedTrials } from "./trials.ts";

/** Fewer than these do not repay the start of one more runner. */
const MUTANTS_A_HOST = 20;
const LANGUAGES = ["javascript", "typescript", "tsx"];

/**
 * Nothing if the suite cannot be run this way, or does not give its plain result.
 * `openFresh` is called when the first mutant needs a process of its own.
 */
export async function openSwitched(
  plan: TrialPlan,
  openFresh: (plan: TrialPlan) => Promise<Trials>,
): Promise<SwitchedTrials | undefined> {
  const launcher = launcherFor(plan.suite);
  if (!launcher) return undefined;
  const folder = join(plan.scratch, "switched");
  const strays = join(folder, "strays");
  const numbers = new Map(plan.mutants.map((mutant, i) => [mutant, i]));
  const entries = new Map(plan.tree.entries);
  const switched = plan.targets.filter(({ language }) => LANGUAGES.includes(language)).flatMap((target) => {
    const { bytes, switched } = instrument(target, numbers, strays);
    if (switched.length > 0) entries.set(target.path, { kind: "stored", mode: 0o755, read: () => bytes });
    return switched;
  });
  if (switched.length === 0) return undefined;

  const tree: Tree = { root: plan.tree.root, entries };
  await using stack = new AsyncDisposableStack();
  const hosts = Array.from(
    { length: plan.jobs },
    (_, i) => stack.use(new Host(join(folder, String(i)), tree, plan, launcher)),
  );
  const found = await survey(hosts.slice(0, Math.ceil(switched.length / MUTANTS_A_HOST)), plan.tests);
  if (!found) return undefined;

  // No switch reaches a target in a process that the tests start.
  const strayed = new Set(textOrNothing(strays).split("\n"));
  const switches = new Map(
    switched.filter(({ target }) => found.loaded.has(target.path) && !strayed.has(target.path))
      .map((mutant) => [mutant.id, numbers.get(mutant)!] as const)
      .filter(([, number]) => !found.lasting.has(number)),
  );
  const fresh = (): Promise<Trials> => {
    const scratch = join(folder, "fresh");
    Deno.mkdirSync(scratch);
    return openFresh({ ...plan, scratch });
  };
  return new SwitchedTrials({ tests: plan.tests, hosts, switches, reach: found.reach, fresh }, stack.move());
}
