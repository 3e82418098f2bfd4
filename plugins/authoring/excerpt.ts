/** The part of real evidence that a case keeps: the fields that its measure reads, and the rows that matter. */
import { collecting } from "../../core/diagnostic.ts";
import { evaluate, type Outcome, type Verdict } from "../../core/engine/evaluate.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import type { Language } from "../../core/measure/expression.ts";
import { type Measure, subexpressions } from "../../core/measure/plan.ts";
import { changesBehaviour, detect } from "../../core/mutation/run.ts";
import type { Mutant } from "../../core/mutation/tree.ts";
import { fieldAt, sitesOf } from "../../core/search/conditions.ts";
import { shrunk } from "../../core/search/search.ts";
import type { Rows } from "../../core/search/space.ts";
import { type Evidence, evidenceFrom } from "../../core/store/evidence.ts";
import { presenceOf } from "../../core/store/nested.ts";
import type { Table } from "../../core/store/table.ts";
import { valueAt } from "../../core/store/vector.ts";
import { type JsonObject, sameJson } from "../../core/value.ts";
import type { Captured } from "./capture.ts";

/** Stands for a value of which the measure only asks whether it is there. */
export const MASK = "…";

/** Rows evaluated in all while looking for fewer, which bounds the time on a large table. */
const SHRINKING_WORK = 8_000_000;
const MOST_TRIES = 3000;

interface Reads {
  readonly values: Set<string>;
  /** Fields of which it is only asked whether they are there. */
  readonly presences: Set<string>;
}

export class Excerpt {
  /** Every row, with the fields that are kept. */
  readonly rows: Rows;
  /** As `relation.field`. */
  readonly masked: string[];

  /** `asked` are fields to keep as they are, whether the measure reads them or not. */
  constructor(
    readonly measure: Measure,
    readonly capture: Captured,
    asked: readonly string[],
    readonly language: Language,
  ) {
    const { tables, verdict } = capture;
    const reads = new Map(tables.map((table) => [table, readsOf(measure, table, asked)]));
    this.rows = new Map(tables.map((table) => [table.name, factsOf(table, reads.get(table)!)]));
    this.masked = [...reads].flatMap(([{ name }, { presences }]) => [...presences].map((field) => `${name}.${field}`));
    if (agree(evaluate(measure, this.#evidenceOf(this.rows)), verdict)) return;
    // A nested key with no value has no flat spelling, so the values that hold what is read are kept whole.
    this.rows = new Map(tables.map((table) => [table.name, factsOf(table, holdersOf(table, reads.get(table)!))]));
    this.masked = [];
  }

  /** The fewest rows found that keep the verdict, and still tell apart every mutant that all the rows did. */
  rowsThatMatter(mutants: readonly Mutant[]): Rows {
    const { measure, language } = this;
    const all = this.#evidenceOf(this.rows);
    const verdict = evaluate(measure, all) as Verdict;
    const compiled = mutants.map(({ tree }) => collecting([], () => compileMeasure(tree, language)));
    const told = compiled.filter((mutant) => changesBehaviour(detect(mutant, all, verdict)));
    const sizeOf = (rows: Rows): number => [...rows.values()].reduce((sum, facts) => sum + facts.length, 0);
    let work = -8 * sizeOf(this.rows);
    return shrunk(this.rows, (fewer) => {
      work += sizeOf(fewer);
      if (work > SHRINKING_WORK) return false;
      const evidence = this.#evidenceOf(fewer);
      const outcome = evaluate(measure, evidence);
      if (outcome.kind !== verdict.kind) return false;
      return told.every((mutant) => changesBehaviour(detect(mutant, evidence, outcome)));
    }, MOST_TRIES);
  }

  /** Whether the measure says the same of both. */
  areAlike(a: Rows, b: Rows): boolean {
    return agree(evaluate(this.measure, this.#evidenceOf(a)), evaluate(this.measure, this.#evidenceOf(b)) as Verdict);
  }

  #evidenceOf(rows: Rows): Evidence {
    return evidenceFrom(rows, this.language.limits, this.capture.today);
  }
}

function agree(outcome: Outcome, verdict: Verdict): boolean {
  return outcome.kind === verdict.kind && sameJson(outcome.value, verdict.value);
}

function readsOf(measure: Measure, table: Table, asked: readonly string[]): Reads {
  const values = new Set([...table.fields()].filter((field) => asked.includes(field)));
  const presences = new Set<string>();
  for (const { node: root, slots } of sitesOf(measure)) {
    const settled = new Set<unknown>();
    for (const node of subexpressions(root)) {
      if (settled.has(node)) continue;
      const read = fieldAt(node.kind === "missing" ? node.operands[0] : node, slots);
      if (read && "operands" in node) node.operands.forEach((operand) => settled.add(operand));
      if (read?.relation === table.name) (node.kind === "field" ? values : presences).add(read.field);
      // A project's function that is given the whole fact may read any of it.
      const isWhole = node.kind === "fact" &&
        slots.findLast(({ alias }) => alias === node.alias)?.relation === table.name;
      if (isWhole) { for (const field of table.fields()) values.add(field); }
    }
  }
  return { values, presences: new Set([...presences].filter((field) => !values.has(field))) };
}

function holdersOf(table: Table, { values, presences }: Reads): Reads {
  const read = [...values, ...presences];
  const holders = [...table.fields()].filter((field) => read.some((name) => name.startsWith(`${field}.`)));
  return { values: new Set([...read, ...holders]), presences: new Set() };
}

function factsOf(table: Table, { values, presences }: Reads): JsonObject[] {
  const order = [...table.fields()];
  const placeOf = (field: string): number => order.includes(field) ? order.indexOf(field) : order.length;
  const columns = [...values, ...presences].sort((a, b) => placeOf(a) - placeOf(b)).map((field) => {
    const isMasked = presences.has(field);
    return { field, isMasked, cells: isMasked ? presenceOf(table, field, true) : table.vector(field) };
  });
  return Array.from({ length: table.length }, (_, row) => {
    const fact: JsonObject = new Map();
    for (const { field, isMasked, cells } of columns) {
      const value = valueAt(cells, row, table.pool);
      if (isMasked ? value : value !== null) fact.set(field, isMasked ? MASK : value);
    }
    return fact;
  });
}
