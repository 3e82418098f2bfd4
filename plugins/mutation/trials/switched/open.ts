/** Trials of JavaScript and TypeScript with every mutant in the copy at once, switched in a runner that stays loaded. */
import { join } from "node:path";
import type { Tree } from "../../../../app/copies/tree.ts";
import { upFrom } from "../../../../app/test_runs/programs.ts";
import { textOrNothing } from "../../../../app/system/files.ts";
import type { Mutant } from "../../targets.ts";
import type { FreshRuns } from "../fresh_runs.ts";
import type { TrialPlan } from "../model.ts";
import { Fallback } from "./fallback.ts";
import { Host } from "./host.ts";
import { instrument } from "./instrument.ts";
import { survey } from "./survey.ts";
import { type Switch, SwitchedTrials } from "./trials.ts";

/** Fewer than these do not repay the start of one more runner. */
const MUTANTS_A_HOST = 20;
/** The compiler checks these, and nothing runs them. */
const TYPE_TESTS = /\.(test|spec)-d\.[cm]?[jt]sx?$/;
const LANGUAGES = ["javascript", "typescript", "tsx"];

/** Nothing if the suite cannot be run this way, or does not give its plain result. */
export async function openSwitched(
  plan: TrialPlan,
  runs: FreshRuns,
): Promise<SwitchedTrials | undefined> {
  if (usesSanitizers(plan)) return undefined;
  const tests = plan.tests.filter(({ file }) => !TYPE_TESTS.test(file));
  const folder = join(plan.scratch, "switched");
  const strays = join(folder, "strays");
  const numbers = new Map(plan.mutants.map((mutant, i) => [mutant, i]));
  const entries = new Map(plan.tree.entries);
  const marks = new Map<Mutant, number | undefined>();
  for (const target of plan.targets.filter(({ language }) => LANGUAGES.includes(language))) {
    const made = instrument(target, numbers, strays);
    if (made.switched.length > 0) entries.set(target.path, { kind: "stored", mode: 0o755, read: () => made.bytes });
    for (const mutant of made.switched) marks.set(mutant, made.marks.get(mutant.site.probe));
  }
  const switched = [...marks.keys()];
  if (switched.length === 0 || tests.length === 0) return undefined;

  const tree: Tree = { root: plan.tree.root, entries };
  await using stack = new AsyncDisposableStack();
  const hosts = Array.from(
    { length: plan.jobs },
    (_, i) => stack.use(new Host(join(folder, String(i)), tree, { ...plan, tests })),
  );
  const found = await survey(hosts.slice(0, Math.ceil(switched.length / MUTANTS_A_HOST)), { ...plan, tests });
  if (!found) return undefined;

  // No switch reaches a target in a process that the tests start.
  const strayed = new Set(textOrNothing(strays).split("\n"));
  const switches = new Map<string, Switch>();
  for (const [mutant, mark] of marks) {
    const { path } = mutant.target;
    const number = numbers.get(mutant)!;
    const loaders = found.loaders.get(path)!;
    if (loaders.length === 0 || strayed.has(path)) continue;
    const isStatementRun = mark === undefined || found.reach.has(mark) || found.lasting.has(mark);
    switches.set(mutant.id, { number, loaders, isStatementRun, isLasting: found.lasting.has(number) });
  }
  const fallback = stack.use(new Fallback(runs, hosts[0].startSeconds));
  return new SwitchedTrials({ plan, hosts, switches, reach: found.reach, fallback }, stack.move());
}

/** Deno looks for leaks after each test, and the host runs them all as steps of one. */
function usesSanitizers({ suite, tree }: TrialPlan): boolean {
  if (suite.runner !== "deno") return false;
  const settings = upFrom(suite.folder).flatMap((folder) =>
    ["deno.json", "deno.jsonc"].map((name) => join(folder, name))
  )
    .map((path) => {
      const entry = tree.entries.get(path);
      return entry?.kind === "stored" ? new TextDecoder().decode(entry.read()) : textOrNothing(join(tree.root, path));
    });
  return [...suite.words, ...settings].some((text) => /sanitize-?(ops|resources)(?!"\s*:\s*false)/i.test(text));
}
