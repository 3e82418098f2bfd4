/** Evidence on which two measures disagree, worked out from their conditions. */
import type { Measure } from "../measure/plan.ts";
import { sameJson } from "../value.ts";
import { innerConditionsOf } from "./conditions.ts";
import { Dice } from "./dice.ts";
import { Fields } from "./fields.ts";
import { demandsFor } from "./goal.ts";
import { type Colour, repair } from "./repair.ts";
import type { Rows, Search } from "./space.ts";
import { Staging } from "./staging.ts";

/** How many of the two measures keep the first row: in the first attempts, and the odds in the later ones. */
const OPENING = [1, 1, 0, 2] as const;
const LATER = [1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 0] as const;
const ATTEMPTS = 320;
/** In the units of `Scene.work`, a few microseconds each, for each row that a scene may have. */
const WORK_PER_ROW = 120;
/** In all, as much work as this many attempts that use all of theirs; or this much, if it is more. */
const FULL_ATTEMPTS = 12;
const LEAST_BUDGET = 2_000_000;

/**
 * Proposals, the plainest first, for a search over two measures. Each meets the conditions under which they should
 * differ; whether they do is for the caller to check. `effort` is the share of the full budget to go on for.
 */
export function* proposals(search: Search, effort: () => number = () => 1): Iterable<Rows> {
  const dice = new Dice();
  const fields = new Fields(search);
  const staging = new Staging(search, fields, dice);
  const takesShares = search.measures.flatMap(innerConditionsOf).length > 0;
  const pipelines = search.measures.map(({ tree }) => tree.slice(2, 4));
  const valuesCanDiffer = !sameJson(pipelines[0], pipelines[1]);
  const mostWork = staging.mostRows * WORK_PER_ROW;
  const budget = Math.max(LEAST_BUDGET, mostWork * FULL_ATTEMPTS);
  let work = 0;
  for (let attempt = 0; attempt < ATTEMPTS * effort() && work < budget * effort(); attempt++) {
    const [keeper, other] = attempt % 2 === 0 ? search.measures : search.measures.toReversed();
    const hasSecondRow = takesShares ? !dice.oneIn(6) : attempt >= 4 && !dice.oneIn(3);
    const keptBy = OPENING[attempt] ?? dice.pick(LATER);
    const aim = { keeper, other, keptBy, hasSecondRow };
    const demands = demandsFor(aim, dice) ?? demandsFor({ ...aim, keptBy: keptBy === 2 ? 1 : 2 }, dice);
    if (!demands) continue;

    const scene = staging.scene(hasSecondRow, attempt < 4 ? 0 : Math.ceil(attempt * attempt / 128));
    const workshop = { scene, fields, dice, mostRows: staging.mostRows, mostWork };
    if (repair(workshop, demands)) {
      const rows = scene.toRows();
      yield rows;
      if (attempt < 8) yield* withEachRelationEmpty(rows);
      const areApart = valuesCanDiffer && repair(workshop, [...demands, { measure: keeper, rival: other }]);
      if (areApart) yield scene.toRows();
      // Under one threshold, equal values give equal verdicts.
      const canTurn = areApart || !sameJson(keeper.tree[4], other.tree[4]);
      if (canTurn && repair(workshop, [...demands, ...oppositeColours(keeper, other, dice)])) yield scene.toRows();
    } else {
      // Unmet demands often mean that one measure raises here, which tells it from the other too.
      yield scene.toRows();
    }
    work += scene.work;
  }
}

function* withEachRelationEmpty(rows: Rows): Iterable<Rows> {
  for (const relation of rows.keys()) yield new Map(rows).set(relation, []);
}

function oppositeColours(keeper: Measure, other: Measure, dice: Dice): Colour[] {
  const isGreen = dice.oneIn(2);
  return [{ measure: keeper, isGreen }, { measure: other, isGreen: !isGreen }];
}
