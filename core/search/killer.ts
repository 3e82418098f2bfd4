/** The evidence that best tells a mutant from its measure. */
import { evaluate } from "../engine/evaluate.ts";
import type { Measure } from "../measure/plan.ts";
import { changesBehaviour, detect } from "../mutation/run.ts";
import { type Evidence, evidenceFrom } from "../store/evidence.ts";
import { rounded } from "./rounding.ts";
import { guesses, shrunk } from "./search.ts";
import { proposals } from "./solve.ts";
import type { Rows, Search } from "./space.ts";

/** A case holds only its verdict, so a turned verdict is the one kill that fails if the change is really made. */
export const KILLS = { none: 0, raises: 1, changesBehaviour: 2, turnsVerdict: 3 } as const;

const GUESSES = 600;
/** The share of its budget that the solver gets to better a kill that it already has. */
const EFFORT_TO_BETTER = 0.1;
const SHRINKING_WORK = 300_000;

export function killOn(measure: Measure, mutant: Measure | undefined, evidence: Evidence): number {
  const baseline = evaluate(measure, evidence);
  if (baseline.kind === "error") return KILLS.none;
  const difference = detect(mutant, evidence, baseline);
  if (difference.flipsVerdict) return KILLS.turnsVerdict;
  return changesBehaviour(difference) ? KILLS.changesBehaviour : difference.rejected ? KILLS.raises : KILLS.none;
}

/** Few rows that give a stronger kill than `known`, if any are found. `mutant` is undefined when it does not load. */
export function findKiller(
  setting: Omit<Search, "measures">,
  measure: Measure,
  mutant: Measure | undefined,
  known: number,
): Rows | undefined {
  const search = { ...setting, measures: [measure, mutant ?? measure] };
  const killBy = (rows: Rows): number => killOn(measure, mutant, evidenceFrom(rows, setting.limits, setting.today));
  let best: Rows | undefined;
  let strongest = known;
  const tryAll = (tries: Iterable<Rows>): void => {
    for (const rows of tries) {
      const kill = killBy(rows);
      if (kill > strongest) [best, strongest] = [rows, kill];
      if (kill === KILLS.turnsVerdict) return;
    }
  };
  tryAll(proposals(search, () => strongest === KILLS.none ? 1 : EFFORT_TO_BETTER));
  if (strongest === KILLS.none) tryAll(guesses(search, GUESSES));
  if (!best) return undefined;
  const size = [...best.values()].flat().length;
  const killsAsWell = (rows: Rows): boolean => killBy(rows) >= strongest;
  return rounded(shrunk(best, killsAsWell, SHRINKING_WORK / (size + 1)), killsAsWell);
}
