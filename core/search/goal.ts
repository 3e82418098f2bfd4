/** From "these two measures must disagree" to the truth that each single comparison must have. */
import type { Measure } from "../measure/plan.ts";
import { type Gate, gatesOf, identityOf, innerConditionsOf, type Site } from "./conditions.ts";
import type { Dice } from "./dice.ts";

/** A condition with no `y`, `o` or `no` on top, and the truth that it must have on one of the scene's two rows. */
export interface Demand extends Site {
  readonly row: 0 | 1;
  readonly truth: boolean;
}

export interface Aim {
  /** The one that keeps the first row, if only one does. */
  readonly keeper: Measure;
  readonly other: Measure;
  /** How many of the two keep the first row. If both or neither do, only what they make of that can differ. */
  readonly keptBy: 0 | 1 | 2;
  /** Both measures keep a second row. */
  readonly hasSecondRow: boolean;
}

/** Choices are made one by one and never revised, so a try that fails is just repeated. */
const TRIES = 24;

/** Demands that do not contradict one another on their face, and that meet the aim if all are met. */
export function demandsFor(aim: Aim, dice: Dice): Demand[] | undefined {
  for (let i = 0; i < TRIES; i++) {
    const goal = new Goal(dice);
    if (goal.aimAt(aim)) return goal.demands;
  }
  return undefined;
}

class Goal {
  readonly #settled: { identity: string; demand: Demand }[] = [];

  constructor(readonly dice: Dice) {}

  get demands(): Demand[] {
    return this.#settled.map(({ demand }) => demand);
  }

  aimAt({ keeper, other, keptBy, hasSecondRow }: Aim): boolean {
    const isDropped = keptBy === 1;
    const passes = (gate: Gate, row: 0 | 1): boolean => this.#force({ ...gate, row, truth: gate.passesWhen });
    const stops = (gate: Gate): boolean => this.#force({ ...gate, row: 0, truth: !gate.passesWhen });
    const kept = gatesOf(keeper);
    if (keptBy === 0) {
      const last = this.dice.below(kept.length);
      return kept.length > 0 && kept.slice(0, last).every((gate) => passes(gate, 0)) && stops(kept[last]);
    }
    const others = gatesOf(other);
    const shared = new Set(kept.map(identityOf));
    // Stopping comes first: it decides which branch of a disjunction the keeper can pass by.
    const differing = others.filter((gate) => !shared.has(identityOf(gate)));
    const stopper = this.dice.oneIn(3) ? this.dice.pick(differing) : differing[0];
    if (isDropped && !stopper) return false;
    const stopsFirst = isDropped && this.dice.oneIn(2);
    if (stopsFirst && !stops(stopper)) return false;
    if (!kept.every((gate) => passes(gate, 0))) return false;
    if (!(isDropped ? stops(stopper) : others.every((gate) => passes(gate, 0)))) return false;
    if (hasSecondRow && ![...kept, ...others].every((gate) => gate.groupedAfter > 0 || passes(gate, 1))) return false;
    if (hasSecondRow && !this.dice.oneIn(4)) kept.forEach((gate) => passes(gate, 1));
    this.#varyInnerConditions(keeper, other, hasSecondRow);
    return true;
  }

  /** Where the two measures ask different things, the answers differ; and the second row tends to answer otherwise. */
  #varyInnerConditions(keeper: Measure, other: Measure, hasSecondRow: boolean): void {
    const twins = innerConditionsOf(other);
    for (const site of innerConditionsOf(keeper)) {
      const twin = twins.find(({ node }) => node.path === site.node.path) ?? site;
      const differs = identityOf(twin) !== identityOf(site) && !this.dice.oneIn(8);
      const truth = this.dice.oneIn(2);
      if (!differs && this.dice.oneIn(8)) continue;
      this.#atomically(() =>
        this.#force({ ...site, row: 0, truth }) && (!differs || this.#force({ ...twin, row: 0, truth: !truth }))
      );
      if (hasSecondRow && !this.dice.oneIn(8)) this.#force({ ...site, row: 1, truth: !truth });
    }
  }

  /** Adds what makes the condition have that truth, or adds nothing and says so. */
  #force(demand: Demand): boolean {
    const { node, truth, row } = demand;
    if (node.kind === "literal") return node.value === truth;
    if (node.kind === "no") return this.#force({ ...demand, node: node.operands[0], truth: !truth });
    if (node.kind === "y" || node.kind === "o") {
      const forces = (operand: Demand["node"]): boolean => this.#force({ ...demand, node: operand });
      const needsAll = (node.kind === "y") === truth;
      if (needsAll) return this.#atomically(() => node.operands.every(forces));
      return this.dice.shuffled(node.operands).some(forces);
    }
    const identity = row + identityOf(demand);
    const earlier = this.#settled.find((each) => each.identity === identity);
    if (!earlier) this.#settled.push({ identity, demand });
    return !earlier || earlier.demand.truth === truth;
  }

  #atomically(work: () => boolean): boolean {
    const before = this.#settled.length;
    if (work()) return true;
    this.#settled.length = before;
    return false;
  }
}
