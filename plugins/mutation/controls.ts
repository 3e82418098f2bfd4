/** The runs that come before any mutant, and that make the mutants' results mean something. */
import { inLanes } from "../../app/lanes.ts";
import { STARTED } from "../../profiles/site.ts";
import type { CommandRun, Lane } from "./lane.ts";
import type { State, Summary } from "./model.ts";
import type { Mutant, Target } from "./targets.ts";
import { harmless, mostProbing, type Probing, trapped, wasPassed } from "./variants.ts";

/** What running a round tells, beside its results. `forced` is what the tests did when a target raised on loading. */
export interface Observed extends Pick<Summary, "baseline" | "notas" | "ejecuciones" | "bytecode_viejo" | "cobertura"> {
  readonly harmless?: State;
  readonly forced?: ReadonlyMap<Target, State>;
}

export interface Controls {
  readonly probing: Probing;
  /** The run with a change that should make no difference. */
  readonly harmless: CommandRun;
  /** What the tests did when each target raised on loading. */
  readonly forced: ReadonlyMap<Target, State>;
  readonly uncovered: ReadonlySet<Mutant>;
  readonly knowsCoverage: boolean;
}

type Tolerated = Pick<Controls, "probing" | "harmless">;

export const passes = ({ outcome }: CommandRun): boolean => outcome.estado === "pasaron";

/**
 * Runs in every lane at once, since tests that fight over a port would pass for kills. If they only pass alone, one
 * lane is left.
 */
export async function runBaseline(all: readonly Lane[]): Promise<{ baseline: CommandRun; lanes: readonly Lane[] }> {
  const trials: CommandRun[] = [];
  await inLanes(all, all, async (lane) => void trials.push(await lane.run(new Map())));
  if (all.length === 1 || trials.every(passes)) return { baseline: trials[0], lanes: all };
  return { baseline: await all[0].run(new Map()), lanes: [all[0]] };
}

export async function runControls(
  lanes: readonly Lane[],
  mutants: readonly Mutant[],
  wantsCoverage: boolean,
): Promise<Controls> {
  const targets = [...new Set(mutants.map(({ target }) => target))], forced = new Map<Target, State>();
  let tolerated!: Tolerated;
  await inLanes(lanes, [undefined, ...targets], async (lane, target) => {
    if (!target) return void (tolerated = await toleratedIn(lane, targets, wantsCoverage ? "statements" : "loading"));
    const { outcome } = await lane.run(new Map([[target, trapped(target, new Set([STARTED]))]]));
    forced.set(target, outcome.estado);
  });
  const reached = mutants.filter(({ target }) => forced.get(target) !== "pasaron");
  const unseen = tolerated.probing === "statements" ? await unseenOf(lanes[0], reached, tolerated.harmless) : undefined;
  const unreached = mutants.filter(({ target }) => forced.get(target) === "pasaron");
  return {
    ...tolerated,
    forced,
    uncovered: new Set([...unreached, ...unseen ?? []]),
    knowsCoverage: unseen !== undefined,
  };
}

async function toleratedIn(lane: Lane, targets: readonly Target[], most: Probing): Promise<Tolerated> {
  const runWith = (probing: Probing): Promise<CommandRun> =>
    lane.run(new Map(targets.map((target) => [target, harmless(lane, target, probing)])));
  const { probing, run } = await mostProbing(most, runWith, passes);
  return { probing, harmless: run };
}

/** A probe may run where it cannot report. So silence is believed only if the tests pass with those probes raising. */
async function unseenOf(lane: Lane, mutants: readonly Mutant[], probed: CommandRun): Promise<Mutant[] | undefined> {
  const unseen = mutants.filter(({ target, site }) => !wasPassed(probed, lane, target, site.probe));
  if (unseen.length === 0) return [];
  const traps = [...Map.groupBy(unseen, ({ target }) => target)].map(([target, group]) =>
    [target, trapped(target, new Set(group.map(({ site }) => site.probe)))] as const
  );
  return passes(await lane.run(new Map(traps))) ? unseen : undefined;
}
