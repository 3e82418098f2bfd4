/** Evidence while it is being solved for: a fact for each alias, each there some number of times. */
import { collecting } from "../diagnostic.ts";
import { evaluate, type Outcome } from "../engine/evaluate.ts";
import { evaluateExpression } from "../engine/expression.ts";
import { type Binding, type Frame, window } from "../engine/frame.ts";
import { type Expression, type Measure, scansOf } from "../measure/plan.ts";
import { type Evidence, evidenceFrom } from "../store/evidence.ts";
import { valueAt } from "../store/vector.ts";
import type { Json, JsonObject, Scalar } from "../value.ts";
import { axisThrough } from "./axis.ts";
import type { Slot } from "./conditions.ts";
import type { Fields } from "./fields.ts";
import type { Demand } from "./goal.ts";
import type { Rows, Search } from "./space.ts";

export interface Block {
  readonly relation: string;
  /** A field that is `undefined` keeps its place in the row, and is left out of the evidence. */
  readonly fact: Map<string, Scalar | undefined>;
  copies: number;
  /** The fields in which each copy differs from the one before. */
  readonly counting: readonly string[];
}

/** Far enough apart for the identifiers of one repeat not to meet those of the next. */
const STRIDE = 1000;
const COUNT: Measure["summary"] = {
  aggregate: "contar",
  expression: { kind: "literal", value: 1n, path: "" },
  path: "",
};

export function slotKey({ relation, alias }: Slot): string {
  return JSON.stringify([relation, alias]);
}

export class Scene {
  blocks: Block[] = [];
  /** The block behind each alias, in the first row and in the second. */
  readonly rows = [new Map<string, Block>(), new Map<string, Block>()] as const;
  /** How many times all the blocks are there, each time under other identifiers: that is what makes many groups. */
  repeats = 1;
  /** Rows built so far: the solver's clock. */
  work = 0;
  #single?: Evidence;
  #whole?: Evidence;
  readonly #outcomes = new Map<Measure, Map<number, Outcome>>();

  constructor(
    readonly search: Search,
    readonly fields: Fields,
    readonly relations: readonly string[],
    readonly isIdentifier: (relation: string, field: string) => boolean,
  ) {}

  blockAt(row: 0 | 1, slot: Slot): Block {
    return this.rows[row].get(slotKey(slot)) ?? this.rows[0].get(slotKey(slot))!;
  }

  /** To be called after any change to a block or to `repeats`. */
  changed(): void {
    this.#single = undefined;
    this.#whole = undefined;
    this.#outcomes.clear();
  }

  /** The rows, or the most pairs that a join can make of them. */
  get size(): number {
    const copiesOf = (blocks: readonly Block[]): number => blocks.reduce((sum, block) => sum + block.copies, 0);
    const factors = scansOf(this.search.measures[0].source).map(({ relation }) =>
      copiesOf(this.blocks.filter((block) => block.relation === relation))
    );
    return this.repeats * Math.max(copiesOf(this.blocks), factors.reduce((a, b) => a * b));
  }

  toRows(): Rows {
    const rows: Rows = new Map(this.relations.map((relation) => [relation, []]));
    for (let repeat = 0; repeat < this.repeats; repeat++) {
      for (const block of this.blocks) {
        for (let copy = 0; copy < block.copies; copy++) rows.get(block.relation)!.push(this.#fact(block, repeat, copy));
      }
    }
    return rows;
  }

  /** The value of a node of the demand's condition, on the demand's row; `undefined` if it raises or has no row. */
  valueOf(demand: Demand, node: Expression = demand.node): Json | undefined {
    const evidence = demand.groupedAfter > 0 ? this.#wholeEvidence() : this.#singleEvidence();
    const groups = demand.groupedAfter > 0 ? this.#groupsFor(demand) : [];
    if (!groups) return undefined;
    const facts = demand.slots.map((slot) => this.#binding(demand, slot, evidence));
    const frame: Frame = { length: 1, bindings: [...groups, ...facts] };
    const run = { pool: evidence.pool, limits: evidence.limits, today: evidence.today, textBuilt: 0 };
    this.work += 1 + this.#textLength() / 2;
    return collecting([], () => valueAt(evaluateExpression(node, frame, run), 0, run.pool));
  }

  /** Of the whole measure, or of only its first `steps`. */
  outcomeOf(measure: Measure, steps = Infinity): Outcome {
    if (!this.#outcomes.has(measure)) this.#outcomes.set(measure, new Map());
    const known = this.#outcomes.get(measure)!;
    if (!known.has(steps)) {
      const cut = { steps: measure.steps.slice(0, steps), summary: COUNT, requirements: [], limit: 0n };
      const outcome = evaluate(steps === Infinity ? measure : { ...measure, ...cut }, this.#wholeEvidence());
      this.work += 8 + this.size / 8 + this.#textLength() / 2;
      known.set(steps, outcome);
    }
    return known.get(steps)!;
  }

  /** Groups come in order of first appearance, so the first row's is the first, and the second row's the last. */
  #groupsFor({ measure, groupedAfter, row }: Demand): readonly Binding[] | undefined {
    const outcome = this.outcomeOf(measure, groupedAfter);
    if (outcome.kind === "error" || outcome.witnesses.length === 0) return undefined;
    return window(outcome.witnesses, row === 0 ? 0 : outcome.witnesses.length - 1, 1).bindings;
  }

  #binding({ row, groupedAfter }: Demand, slot: Slot, evidence: Evidence): Binding {
    const before = this.blocks.slice(0, this.blocks.indexOf(this.blockAt(row, slot)));
    const sizes = before.map(({ relation, copies }) => relation !== slot.relation ? 0 : groupedAfter > 0 ? copies : 1);
    return { alias: slot.alias, rows: evidence.relations.get(slot.relation)!, picks: sizes.reduce((a, b) => a + b, 0) };
  }

  /** Matching a pattern costs far more for each character than a comparison does in all. */
  #textLength(): number {
    const cells = this.blocks.flatMap(({ fact }) => [...fact.values()]);
    return Math.max(0, ...cells.map((cell) => typeof cell === "string" ? cell.length - 10 : 0));
  }

  #singleEvidence(): Evidence {
    const factsOf = (relation: string): JsonObject[] =>
      this.blocks.filter((block) => block.relation === relation).map((block) => this.#fact(block, 0, 0));
    return this.#single ??= this.#evidenceOf(new Map(this.relations.map((name) => [name, factsOf(name)])));
  }

  #wholeEvidence(): Evidence {
    const isSingle = this.repeats === 1 && this.blocks.every(({ copies }) => copies === 1);
    return this.#whole ??= isSingle ? this.#singleEvidence() : this.#evidenceOf(this.toRows());
  }

  #evidenceOf(rows: Rows): Evidence {
    this.work += 8 + [...rows.values()].reduce((sum, facts) => sum + facts.length / 2, 0);
    return evidenceFrom(rows, this.search.limits, this.search.today);
  }

  #fact({ relation, fact, counting }: Block, repeat: number, copy: number): JsonObject {
    const made: JsonObject = new Map();
    for (const [field, value] of fact) {
      const { holders, members, spelling } = this.fields.named(relation, field);
      if (value === undefined || holders.some((holder) => fact.get(holder) === undefined)) continue;
      // An object is there by its members, if it has any.
      if (members.some((member) => fact.get(member) !== undefined)) continue;
      const apart = repeat > 0 && this.isIdentifier(relation, field) ? repeat * STRIDE : 0;
      made.set(field, spelling(another(value, apart + (counting.includes(field) ? copy : 0))));
    }
    return made;
  }
}

/** A value of the same kind, and different for each number of steps. */
export function another(value: Scalar, steps: number): Scalar {
  if (steps === 0) return value;
  const isPlainText = typeof value === "string" && !/^\d{4}-/.test(value);
  return isPlainText ? `${value}-${steps}` : axisThrough(value)(steps) ?? value;
}
