/** Finds small evidence with some property: by varying examples, by guessing near bounds, and by solving conditions. */
import type { Measure } from "../measure/plan.ts";
import { type Evidence, evidenceFrom } from "../store/evidence.ts";
import { isNumber, type Json, type JsonObject, type Scalar } from "../value.ts";
import { Dice } from "./dice.ts";
import { type Domain, type Domains, domainsOf } from "./domains.ts";
import { proposals } from "./solve.ts";
import type { Rows, Search } from "./space.ts";

export const ATTEMPTS = 4000;
const MOST_SHRINKING_TRIES = 3000;
const MOST_COPIES = 2000;

/** The same search always gives the same answer. Finding nothing proves nothing. */
export function findEvidence(search: Search, isWanted: (evidence: Evidence) => boolean): JsonObject | undefined {
  const holds = (rows: Rows): boolean => isWanted(evidenceFrom(rows, search.limits, search.today));
  for (const tries of [guesses(search, ATTEMPTS), proposals(search)]) {
    for (const rows of tries) if (holds(rows)) return shrunk(rows, holds, MOST_SHRINKING_TRIES);
  }
  return undefined;
}

/** The examples, then variations on them and rows made of boundary values. */
export function* guesses(search: Search, attempts: number): Iterable<Rows> {
  const domains = domainsOf(search.measures, search.examples, search.declarations);
  const maker = new Maker(domains, search.measures);
  const examples = search.examples.map((example): Rows =>
    new Map(
      [...domains.keys()].map((relation) => [
        relation,
        [example.get(relation)].flat().filter((fact) => fact instanceof Map),
      ]),
    )
  );
  yield* examples;
  for (let attempt = 0; attempt < attempts; attempt++) {
    yield attempt % 2 === 1 && examples.length > 0 ? maker.varied(maker.pick(examples)) : maker.fresh();
  }
}

/** Drops rows, in halves first, for as long as `holds` does. */
export function shrunk<T>(
  initial: ReadonlyMap<string, T[]>,
  holds: (rows: Map<string, T[]>) => boolean,
  mostTries = Infinity,
): Map<string, T[]> {
  let rows = new Map(initial), tries = 0;
  const shrink = (relation: string): void => {
    for (let span = rows.get(relation)!.length; span > 0; span = span > 1 ? Math.ceil(span / 2) : 0) {
      for (let start = 0; start < rows.get(relation)!.length && tries++ < mostTries;) {
        const fewer = new Map(rows).set(relation, rows.get(relation)!.toSpliced(start, span));
        if (holds(fewer)) rows = fewer;
        else start += span;
      }
    }
  };
  let before;
  while (before !== rows) {
    before = rows;
    for (const relation of initial.keys()) shrink(relation);
  }
  return rows;
}

class Maker extends Dice {
  /** How many rows it takes to reach a threshold or a bound on a count. */
  readonly #counts: number[];

  constructor(readonly domains: Domains, measures: readonly Measure[]) {
    super();
    const bounds = measures.flatMap(({ tree }) => (tree.slice(2, 5) as unknown[]).flat(Infinity) as Json[]).filter(
      isNumber,
    ).map((bound) => Math.floor(Number(bound)));
    this.#counts = [
      1,
      2,
      ...bounds.flatMap((bound) => [bound - 1, bound, bound + 1]).filter((count) => count > 1 && count <= MOST_COPIES),
    ];
  }

  fresh(): Rows {
    const rows: Rows = new Map(), used: Scalar[] = [];
    for (const relation of this.domains.keys()) {
      rows.set(relation, Array.from({ length: this.pick([0, 1, 1, 1, 2, 2, 3]) }, () => this.#fact(relation, used)));
    }
    return this.below(4) === 0 ? this.varied(rows) : rows;
  }

  varied(example: Rows): Rows {
    const rows = new Map(example),
      used = [...example.values()].flat().slice(0, 20).flatMap((fact) => [...fact.values()]) as Scalar[];
    for (let changes = this.below(3); changes >= 0; changes--) {
      const relation = this.pick([...rows.keys()]), facts = rows.get(relation)!, at = this.below(facts.length);
      const fields = [...this.domains.get(relation)!], kind = facts.length === 0 ? 0 : this.below(8);
      const changed = ([field, domain]: [string, Domain]): JsonObject =>
        new Map(facts[at]).set(field, this.#value(domain, used));
      if (kind === 0) rows.set(relation, [...facts, new Map([...facts[at] ?? [], ...this.#fact(relation, used)])]);
      else if (kind === 1) rows.set(relation, facts.filter((_, i) => i !== at));
      else if (kind === 2 || fields.length === 0) {
        rows.set(relation, [...facts, ...Array<JsonObject>(this.pick(this.#counts)).fill(facts[at])]);
      } else {rows.set(
          relation,
          kind === 3
            ? [...facts, changed(this.pick(fields))]
            : facts.map((fact, i) => i === at ? changed(this.pick(fields)) : fact),
        );}
    }
    return rows;
  }

  #fact(relation: string, used: Scalar[]): JsonObject {
    return new Map([...this.domains.get(relation)!].map(([field, domain]) => [field, this.#value(domain, used)]));
  }

  /** Now and then a value that is in the evidence already, or one beside it: that is what makes joins match and sums cross. */
  #value({ near, all }: Domain, used: Scalar[]): Scalar {
    const alike = used.filter((value) => typeof value === typeof all[0]), roll = this.below(10);
    let value = this.pick(roll < 3 && alike.length > 0 ? alike : roll < 8 && near.length > 0 ? near : all);
    if (typeof value === "bigint" && this.below(8) === 0) value += this.pick([-1n, 1n]);
    used.push(value);
    return value;
  }
}
