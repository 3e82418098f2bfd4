/** Groups and their aggregates, carried from one batch to the next. */
import type { Aggregation, Grouping } from "../../measure/plan.ts";
import type { Run } from "../../scalars/function.ts";
import { temporaryDoubles, temporaryIndices } from "../../store/arrays.ts";
import { type Codes, encodeKeys } from "../../store/keys.ts";
import { Groups, type Rows } from "../../store/table.ts";
import { fromValues, valueAt, type Vector } from "../../store/vector.ts";
import { VectorBuilder } from "../../store/vector_builder.ts";
import { keyOf, type Scalar } from "../../value.ts";
import { GROUP_ALIAS } from "../../vocabulary.ts";
import { aggregateGroups, quotient } from "../aggregate.ts";
import { usable } from "../compare.ts";
import { evaluateExpression } from "../expression.ts";
import { type Frame, frameOver, NO_ROWS, rowOf } from "../frame.ts";
import { firstRowsOf, keyVectors, pointsAtRows } from "../group.ts";

/** Each can go on from its result so far; an average, from its sum. */
const CARRIED: readonly string[] = ["contar", "suma", "promedio", "min", "max"];
const VALUE = "value";

export function canCarry({ aggregate }: Aggregation): boolean {
  return CARRIED.includes(aggregate);
}

export class RunningTotals {
  /** The number of each group, by its keys. They count up in order of first appearance. */
  readonly #numbers = new Map<string, number>();
  readonly #sizes: number[] = [];
  /** For each key and each aggregate, its value in each group. */
  readonly #keys: (Scalar | null)[][];
  readonly #results: Scalar[][];
  /** The first two rows of each group, where groups point at rows. */
  readonly #firstRows: number[][] = [];

  constructor(readonly keys: Grouping["keys"], readonly aggregates: readonly Aggregation[]) {
    this.#keys = keys.map(() => []);
    this.#results = aggregates.map(() => []);
  }

  get groupCount(): number {
    return this.#sizes.length;
  }

  /** `frame` has rows, of a batch that starts at `start`. False, with nothing taken, if they fall in more than `mostGroups` groups. */
  take(frame: Frame, start: number, run: Run, mostGroups: number): boolean {
    const keys = keyVectors(this.keys, frame, run);
    const groups = encodeKeys([{ keys, length: frame.length }], run.pool);
    if (groups.count > mostGroups) return false;
    const known = this.groupCount;
    const numbers = Array.from(firstRowsOf(groups), (row) => this.#numberOf(keys, row, run));
    if (groups.count === 1) this.#sizes[numbers[0]] += frame.length;
    else for (let row = 0; row < frame.length; row++) this.#sizes[numbers[groups.codes[row]]]++;
    if (pointsAtRows(this.keys, this.aggregates)) this.#noteFirstRows(frame, start, groups, numbers);
    const resumed = [...numbers.keys()].filter((group) => numbers[group] < known);
    this.aggregates.forEach((aggregation, i) => {
      if (aggregation.aggregate === "contar") return;
      const results = this.#results[i];
      const earlier = fromValues(resumed.length, run.pool, (at) => results[numbers[resumed[at]]]);
      const values = evaluateExpression(aggregation.expression, frame, run);
      const updated = continued(aggregation, { values: earlier, groups: resumed }, values, groups, run);
      numbers.forEach((number, group) => results[number] = valueAt(updated, group, run.pool) as Scalar);
    });
    return true;
  }

  resultOf(aggregate: number, group: number): Scalar {
    const name = this.aggregates[aggregate].aggregate;
    const result = this.#results[aggregate][group];
    if (name === "contar") return BigInt(this.#sizes[group]);
    return name === "promedio" ? usable(name, quotient(result as bigint | number, this.#sizes[group])) : result;
  }

  /** What `agrupar` gives. */
  frame(step: Grouping, table: Rows, { pool }: Run): Frame {
    const count = this.groupCount;
    if (count === 0) return NO_ROWS;
    const columns = new Map<string, Vector>();
    step.keys.forEach(({ name }, i) => columns.set(name, fromValues(count, pool, (group) => this.#keys[i][group])));
    step.aggregates.forEach(({ name }, i) => {
      columns.set(name, fromValues(count, pool, (group) => this.resultOf(i, group)));
    });
    const placesOf = (group: number) => this.#firstRows[group]?.flatMap((row) => table.origin(row) ?? []) ?? [];
    return frameOver(GROUP_ALIAS, new Groups(count, columns, pool, placesOf));
  }

  #noteFirstRows(frame: Frame, start: number, { codes }: Codes, numbers: readonly number[]): void {
    if (numbers.every((number) => this.#firstRows[number]?.length === 2)) return;
    for (let row = 0; row < frame.length; row++) {
      const rows = this.#firstRows[numbers[codes[row]]] ??= [];
      if (rows.length < 2) rows.push(start + rowOf(frame.bindings[0], row));
    }
  }

  #numberOf(keys: readonly Vector[], row: number, { pool }: Run): number {
    const values = keys.map((key) => valueAt(key, row, pool) as Scalar | null);
    const name = values.length === 1 ? keyName(values[0]) : JSON.stringify(values.map(keyName));
    const known = this.#numbers.get(name);
    if (known !== undefined) return known;
    this.#numbers.set(name, this.groupCount);
    values.forEach((value, i) => this.#keys[i].push(value));
    return this.#sizes.push(0) - 1;
  }
}

/** The same for equal keys, and for no others. */
function keyName(value: Scalar | null): string {
  return typeof value === "string" ? `"${value}` : String(keyOf(value));
}

/**
 * Aggregates a batch's values with each group's earlier result as its first row. So floats are added in the order
 * of the rows, and the result is that of one pass to the last digit.
 */
function continued(
  { aggregate, path }: Aggregation,
  earlier: { values: Vector; groups: readonly number[] },
  values: Vector,
  groups: Codes,
  run: Run,
): Vector {
  const length = earlier.groups.length + groups.codes.length;
  const all = new VectorBuilder(run.pool, temporaryDoubles(length));
  all.append(earlier.values, earlier.groups.length, run.pool);
  all.append(values, groups.codes.length, run.pool);
  const codes = temporaryIndices(length);
  codes.set(earlier.groups);
  codes.set(groups.codes, earlier.groups.length);
  const rows = frameOver(GROUP_ALIAS, new Groups(length, new Map([[VALUE, all.vector()]]), run.pool));
  const expression = { kind: "column", name: VALUE, path } as const;
  const carried = { aggregate: aggregate === "promedio" ? "suma" : aggregate, expression, path };
  return aggregateGroups(carried, rows, { codes, count: groups.count }, run);
}
