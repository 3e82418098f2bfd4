/** Mutates what the disturbed tests covered, and the changed lines, for as long as the budget lasts. */
import { inLanes } from "../../../app/lanes.ts";
import type { TestResult } from "../../../app/test_runs/model.ts";
import type { Relations, Rows } from "../../../catalogs/check/embedded.ts";
import { type Mutant, openTrials, type Target, type Trial, type Trials } from "../../mutation/mod.ts";
import { Budget } from "./budget.ts";
import { type Crossed, passing, shortened } from "./cross.ts";
import { disturbedTests } from "./fate.ts";
import { openJointly } from "./joint_trials.ts";
import { isMadeElsewhere } from "../generated.ts";
import { holds, newFunctionRow, newFunctions } from "./new_code.ts";
import { likeliestFirst } from "./suspects.ts";
import { readMutants } from "./targets.ts";
import type { Workshop } from "./workshop.ts";

/** One proof makes the verdict, and a few show its shape. */
const PROOFS_WANTED = 5;

export interface Effort {
  readonly jobs: number;
  readonly budget?: number;
  /** The new tests pass on the old code too, so any survivor on a changed line can turn the verdict. */
  readonly hasIdleTests: boolean;
  status(done: number, of: number): void;
}

/** `family` are suites that can run the same code. */
export async function mutantRows(shop: Workshop, family: readonly Crossed[], effort: Effort): Promise<Rows> {
  const disturbedIn = new Map(family.map((each) => [
    each,
    each.oldTests === each.now ? [] : disturbedTests(passing(each.oldTests), each.now, shop),
  ]));
  const disturbed = [...disturbedIn.values()].flat();
  const suites = family.map(({ pair }) => pair.now);
  const { ofChange, ofChangedFiles, ofProduct, unmutated } = await readMutants(shop, suites, disturbed);
  const open = (version: "now" | "old-tests", mutants: readonly Mutant[]): Promise<Trials> =>
    openJointly(family.map((crossed) => () =>
      openTrials({
        tree: shop.versions.trees[version],
        original: shop.versions.trees.now,
        suite: version === "now" ? crossed.pair.now : crossed.pair.before,
        targets: [...new Set(mutants.map(({ target }) => target))],
        mutants,
        tests: version === "now" ? passing(crossed.now) : disturbedIn.get(crossed)!,
        jobs: effort.jobs,
        scratch: shop.newFolder(),
      })
    ));
  await using before = await open("old-tests", ofProduct);
  const covered = new Set(ofProduct.filter((mutant) => before.testsReaching(mutant).length > 0));
  if (covered.size + ofChange.size === 0) return { diff_sin_mirar: unmutated };
  const functions = newFunctions(shop.sources.filter((file) => !isMadeElsewhere(file)));
  // Whether the tests load a file at all is only asked of one with a new function.
  const nearNew = ofChangedFiles.filter(({ target }) =>
    functions.some(({ file, isWhole }) => isWhole && file.path === target.path)
  );
  await using trials = await open("now", [...new Set([...covered, ...ofChange, ...nearNew])]);

  const reach = new Map([...covered, ...ofChange].map((mutant) => [mutant, trials.testsReaching(mutant).length]));
  const weakest = await likeliestFirst([...covered], (mutant) => reach.get(mutant)!, disturbed, shop);
  const byFunction = Map.groupBy(ofChange, (mutant) => functions.find((each) => holds(each, mutant)) ?? mutant.target);
  const queue = [...new Set(inTurns([weakest, inTurns([...byFunction.values()])]))];

  const decides = (mutant: Mutant): boolean => effort.hasIdleTests || functions.some((each) => holds(each, mutant));
  const budget = new Budget(family.reduce((sum, { now }) => sum + now.seconds, 0), effort.budget);
  const hasTime = (mutant: Mutant): boolean =>
    reach.get(mutant) === 0 || budget.take(decides(mutant) ? "deciding" : "advising");
  const { tried, killers, irrelevant } = await tryAll(queue, effort, {
    before,
    trials,
    ofChange,
    hasTime,
    isSuspect: (mutant) => covered.has(mutant) && budget.take("deciding"),
  });
  const relevant = queue.filter((mutant) => !irrelevant.has(mutant));

  const replay = (mutant: Mutant): string => shop.replay("now", "--mutant", mutant.id);
  // Where a file is never loaded, nothing tells one of its mutants from another.
  const isLoaded = (path: string): boolean => {
    const own = nearNew.filter(({ target }) => target.path === path);
    return new Set(own.map((mutant) => trials.testsReaching(mutant).length)).size > 1 ||
      own.some((mutant) => ["killed", "survived"].includes(tried.get(mutant)?.fate ?? ""));
  };
  return {
    diff_mutante: queue.filter((mutant) => tried.has(mutant)).map((mutant) =>
      mutantRow(mutant, tried.get(mutant)!, ofChange.has(mutant), killers.get(mutant), replay(mutant))
    ),
    diff_presupuesto: [{ mutantes: relevant.length, sin_probar: relevant.length - tried.size }],
    diff_funcion_nueva: functions.filter((each) => byFunction.has(each)).map((each) =>
      newFunctionRow(each, byFunction.get(each)!, tried, isLoaded(each.file.path), replay)
    ),
    diff_sin_mirar: [...unmutated, ...leftOut(relevant.filter((mutant) => !tried.has(mutant)), relevant, killers.size)],
  };
}

interface Search {
  /** With the disturbed tests as they were. */
  readonly before: Trials;
  readonly trials: Trials;
  readonly ofChange: ReadonlySet<Mutant>;
  /** These two draw on the budget. */
  hasTime(mutant: Mutant): boolean;
  isSuspect(mutant: Mutant): boolean;
}

interface Outcomes {
  readonly tried: Map<Mutant, Trial>;
  readonly killers: Map<Mutant, TestResult>;
  /** What the disturbed tests did not kill proves nothing about them, whatever the whole suite does with it. */
  readonly irrelevant: Set<Mutant>;
}

async function tryAll(queue: readonly Mutant[], effort: Effort, search: Search): Promise<Outcomes> {
  const { before, trials, ofChange } = search;
  const { tried, killers, irrelevant }: Outcomes = { tried: new Map(), killers: new Map(), irrelevant: new Set() };
  await inLanes(Array.from({ length: effort.jobs }), queue, async (_, mutant) => {
    // The few disturbed tests go first: a mutant that lives through a whole suite is the dearest of all.
    const isSuspect = killers.size < PROOFS_WANTED && search.isSuspect(mutant);
    const wasKilled = isSuspect && (await before.attempt(mutant)).fate === "killed";
    if (isSuspect && !wasKilled && !ofChange.has(mutant)) irrelevant.add(mutant);
    if (!wasKilled && !(ofChange.has(mutant) && search.hasTime(mutant))) return;
    const trial = await trials.attempt(mutant);
    // Once more, so that a test that fails at random proves nothing.
    const again = wasKilled && isAlive(trial) ? await before.attempt(mutant) : undefined;
    if (again?.fate === "killed") killers.set(mutant, again.by);
    tried.set(mutant, trial);
    effort.status(tried.size + irrelevant.size, queue.length);
  });
  return { tried, killers, irrelevant };
}

function isAlive({ fate }: Trial): boolean {
  return fate === "survived" || fate === "unreached";
}

/** The first of each list, then the second of each, and so on. */
function inTurns<T>(lists: ReadonlyArray<readonly T[]>): T[] {
  return lists.flatMap((list) => list.map((item, turn) => ({ item, turn }))).sort((a, b) => a.turn - b.turn).map((
    { item },
  ) => item);
}

function mutantRow(
  { target, line, site }: Mutant,
  { fate }: Trial,
  isOfChange: boolean,
  killer: TestResult | undefined,
  reproduce: string,
): Relations["diff_mutante"] {
  return {
    archivo: target.path,
    linea: line,
    mutante: shortened(site.change).slice(0, 100).toWellFormed(),
    en_linea_cambiada: isOfChange,
    ahora: fate,
    antes_lo_mataba: killer?.id ?? "",
    reproduce,
  };
}

function leftOut(untried: readonly Mutant[], all: readonly Mutant[], proofs: number): Relations["diff_sin_mirar"][] {
  const count = (mutants: readonly Mutant[], target: Target): number =>
    mutants.filter((each) => each.target === target).length;
  const [why, whyInEnglish] = proofs >= PROOFS_WANTED
    ? ["ya había pruebas de sobra", "there was proof enough"]
    : ["se acabó el tiempo; --presupuesto lo alarga", "time ran out; --budget gives more"];
  return [...new Set(untried.map(({ target }) => target))].map((target) => ({
    archivo: target.path,
    motivo: `${count(untried, target)} de ${count(all, target)} mutantes: ${why}`,
    motivo_en: `${count(untried, target)} of ${count(all, target)} mutants: ${whyInEnglish}`,
  }));
}
