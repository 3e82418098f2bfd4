/** Lays out a scene for two measures: which facts there are, and the values that they start from. */
import { type Aggregation, allScans, type Measure, scansOf, subexpressions } from "../measure/plan.ts";
import { isNumber, type Scalar } from "../value.ts";
import { axisThrough } from "./axis.ts";
import { literalsBelow } from "./candidates.ts";
import { type FieldRead, fieldsAt, gatesOf, isCondition, type Site, sitesOf, type Slot } from "./conditions.ts";
import type { Dice } from "./dice.ts";
import type { Field, Fields } from "./fields.ts";
import { another, type Block, Scene, slotKey } from "./scene.ts";
import type { Search } from "./space.ts";

const MOST_ROWS = 30_000;
const ANY_KIND: readonly Scalar[] = [1n, "a", true, 1.0];

/** A plain value of the kind that a field takes in one scene. */
type KindOf = (field: Field) => Scalar;

export class Staging {
  /** Enough for any count or share that the first measure compares with. */
  readonly mostRows: number;
  readonly #slots: Slot[];
  readonly #identifiers: FieldRead[];
  readonly #counted: FieldRead[];

  constructor(readonly search: Search, readonly fields: Fields, readonly dice: Dice) {
    const { measures } = search;
    const required = measures.flatMap(({ requirements }) => requirements);
    this.#slots = [
      ...measures.flatMap(allScans),
      ...required.map(({ relation, condition }) => ({ relation, alias: condition?.alias ?? "" })),
    ];
    this.#identifiers = measures.flatMap(identifiersOf);
    this.#counted = measures.flatMap(distinctlyCounted);
    this.mostRows = rowsNeeded(measures[0]);
  }

  /** `spread` is how far from the plainest values and counts the scene may start. */
  scene(hasSecondRow: boolean, spread: number): Scene {
    const { dice } = this;
    // With two groupings, the groups of the first must differ in one key and share another.
    const identifiers = spread > 0 && dice.oneIn(3) ? this.#identifiers.filter(() => dice.oneIn(2)) : this.#identifiers;
    const isIdentifier = (relation: string, field: string): boolean =>
      identifiers.some((read) => read.relation === relation && read.field === field);
    const scene = new Scene(
      this.search,
      this.fields,
      [...new Set(this.#slots.map(({ relation }) => relation))],
      isIdentifier,
    );
    const kindOf = this.#kinds(spread);
    this.#addFirstRow(scene, spread, kindOf);
    if (dice.oneIn(2)) scene.blocks = dice.shuffled(scene.blocks);
    const sources = scansOf(this.search.measures[0].source);
    if (hasSecondRow) this.#addSecondRow(scene, spread, kindOf, isIdentifier);
    if (spread > 0 && dice.oneIn(2)) {
      const copies = 1 + dice.below(Math.min(spread, this.mostRows));
      scene.blockAt(dice.pick([0, 1] as const), dice.pick(sources)).copies = copies;
    }
    return scene;
  }

  #kinds(spread: number): KindOf {
    const { dice } = this;
    // An integer field tries fractions only once all else has failed.
    const allowsFractions = spread > 20 && dice.oneIn(4);
    // Fields of no known kind are mostly keys that are matched with each other, so they mostly share one.
    const isMixed = spread > 0 && dice.oneIn(6);
    const sharedKind = spread === 0 || !dice.oneIn(4) ? 1n : "a";
    return (field) => {
      const kind = field.sample ?? (isMixed ? dice.pick(ANY_KIND) : sharedKind);
      return allowsFractions && field.sample === 1n ? 1.0 : kind;
    };
  }

  #addFirstRow(scene: Scene, spread: number, kindOf: KindOf): void {
    const { dice } = this;
    const scanned = new Set(this.search.measures.flatMap(allScans).map(slotKey));
    for (const slot of this.#slots) {
      if (scene.rows[0].has(slotKey(slot))) continue;
      const sibling = scene.blocks.find(({ relation }) => relation === slot.relation);
      const isShared = sibling &&
        (scanned.has(slotKey(slot)) ? spread > 0 && dice.oneIn(6) : slot.alias === "" || !dice.oneIn(4));
      const block = isShared ? sibling : this.#block(slot.relation, spread, kindOf);
      scene.rows[0].set(slotKey(slot), block);
      if (!isShared) scene.blocks.push(block);
    }
  }

  #addSecondRow(
    scene: Scene,
    spread: number,
    kindOf: KindOf,
    isIdentifier: (relation: string, field: string) => boolean,
  ): void {
    const { dice } = this;
    const sources = scansOf(this.search.measures[0].source);
    const isAnotherGroup = dice.oneIn(comparesGroups(this.search.measures[0]) ? 2 : 3);
    for (const slot of isAnotherGroup ? sources : [dice.pick(sources)]) {
      const block = this.#block(slot.relation, spread + 1, kindOf);
      for (const [field, value] of scene.blockAt(0, slot).fact) {
        const identifies = isIdentifier(slot.relation, field);
        const differs = isAnotherGroup && value !== undefined && identifies;
        if (differs || !dice.oneIn(identifies ? 5 : 3)) block.fact.set(field, differs ? another(value, 1) : value);
      }
      scene.rows[1].set(slotKey(slot), block);
      scene.blocks.push(block);
    }
  }

  #block(relation: string, spread: number, kindOf: KindOf): Block {
    const { dice } = this;
    const start = (field: Field): Scalar | undefined => {
      if (spread > 0 && field.isOptional && dice.oneIn(6)) return undefined;
      const sample = kindOf(field);
      if (spread === 0 || dice.oneIn(2)) return sample;
      if (typeof sample === "boolean") return false;
      if (sample === "a") return dice.pick(["b", "c", "B"]);
      return axisThrough(sample)(dice.below(spread + 2) * (dice.oneIn(5) ? -1 : 1));
    };
    const counted = this.#counted.filter((read) => read.relation === relation && !dice.oneIn(3));
    const fact = new Map(this.fields.of(relation).map((field) => [field.name, start(field)]));
    return { relation, fact, copies: 1, counting: counted.map(({ field }) => field) };
  }
}

/** The summary weighs one group's value against another's. */
function comparesGroups({ steps, summary }: Measure): boolean {
  return summary.aggregate !== "contar" && steps.some((step) => step.kind === "agrupar" && step.keys.length > 0);
}

/** The fields that key a group, and those that are matched with another row's. */
function identifiersOf(measure: Measure): FieldRead[] {
  const keys = measure.steps.flatMap((step) => step.kind === "agrupar" ? step.keys : []).map((key) => key.expression);
  const matched = (gate: Site): FieldRead[] =>
    subexpressions(gate.node).flatMap((node) => {
      const reads = node.kind === "compare" && node.comparator === "==" ? fieldsAt({ ...gate, node }) : [];
      return new Set(reads.map(({ alias }) => alias)).size > 1 ? reads : [];
    });
  const keyed = sitesOf(measure).filter(({ node }) => keys.includes(node));
  return [...keyed.flatMap(fieldsAt), ...gatesOf(measure).flatMap(matched)];
}

function distinctlyCounted(measure: Measure): FieldRead[] {
  const all = [...measure.steps.flatMap((step) => step.kind === "agrupar" ? step.aggregates : []), measure.summary];
  const counted = all.filter(({ aggregate }) => aggregate === "contar_distintos").map(({ expression }) => expression);
  return sitesOf(measure).filter(({ node }) => counted.includes(node)).flatMap(fieldsAt);
}

/** Whether it takes more rows, rather than other values, to move the aggregate. */
function countsRows({ aggregate, expression }: Aggregation): boolean {
  const isIndicator = isCondition(expression) || expression.kind === "if" || expression.kind === "literal";
  return aggregate === "suma" ? isIndicator : aggregate === "promedio" || aggregate.startsWith("contar");
}

function rowsNeeded(measure: Measure): number {
  const afterGrouping = sitesOf(measure).filter(({ groupedAfter }) => groupedAfter > 0).map(({ node }) => node);
  const groupsCount = measure.steps.some((step) => step.kind === "agrupar" && step.aggregates.some(countsRows));
  const bounds = [
    ...groupsCount || countsRows(measure.summary) ? [measure.limit] : [],
    ...groupsCount ? literalsBelow(afterGrouping) : [],
  ];
  const sizes = bounds.filter(isNumber).map((bound) => {
    const decimals = String(bound).split(".")[1]?.length ?? 0;
    return Math.max(Math.abs(Number(bound)), 10 ** decimals);
  });
  return Math.min(MOST_ROWS, Math.ceil(4 * Math.max(64, ...sizes.filter((size) => size <= MOST_ROWS))));
}
