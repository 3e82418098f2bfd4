import type { RowOrigin } from "../diagnostic.ts";
import { shownValue } from "../secrets.ts";
import { indices } from "../store/arrays.ts";
import { Groups, type Rows } from "../store/table.ts";
import { gather, slice, type Vector } from "../store/vector.ts";
import type { JsonObject } from "../value.ts";

export interface Binding {
  readonly alias: string;
  readonly rows: Rows;
  /** Which of `rows` stands in each row of the frame; a number means a run that starts there. */
  readonly picks: Int32Array | number;
}

/** The working rows of a pipeline, and in the end its witnesses: row numbers, never copies. */
export interface Frame {
  readonly length: number;
  readonly bindings: readonly Binding[];
  /** Rows that were counted and are not held. A frame that leaves any out holds at least one. */
  readonly omitted?: number;
}

/** Rows evaluated at a time, so that temporary vectors stay in the processor's cache. */
export const BATCH_ROWS = 8192;

export const NO_ROWS: Frame = { length: 0, bindings: [] };
export const ONE_EMPTY_ROW: Frame = { length: 1, bindings: [] };

export function frameOver(alias: string, rows: Rows): Frame {
  return { length: rows.length, bindings: [{ alias, rows, picks: 0 }] };
}

export function witnessCount({ length, omitted = 0 }: Frame): number {
  return length + omitted;
}

export function bindingOf(frame: Frame, alias: string): Binding | undefined {
  const { bindings } = frame;
  for (let i = bindings.length - 1; i >= 0; i--) if (bindings[i].alias === alias) return bindings[i];
  return undefined;
}

export function rowOf(binding: Binding, row: number): number {
  return typeof binding.picks === "number" ? binding.picks + row : binding.picks[row];
}

export function fieldOf(binding: Binding, field: string, length: number): Vector {
  const whole = binding.rows.vector(field);
  return typeof binding.picks === "number" ? slice(whole, binding.picks, length) : gather(whole, binding.picks);
}

export function window(frame: Frame, start: number, length: number): Frame {
  if (length === frame.length) return frame;
  const bindings = frame.bindings.map(({ alias, rows, picks }) => ({
    alias,
    rows,
    picks: typeof picks === "number" ? picks + start : picks.subarray(start, start + length),
  }));
  return { length, bindings };
}

export function select(frame: Frame, chosen: Int32Array): Frame {
  const bindings = frame.bindings.map((binding) => {
    if (binding.picks === 0) return { alias: binding.alias, rows: binding.rows, picks: chosen };
    const picks = indices(chosen.length);
    for (let i = 0; i < picks.length; i++) picks[i] = rowOf(binding, chosen[i]);
    return { alias: binding.alias, rows: binding.rows, picks };
  });
  return { length: chosen.length, bindings };
}

/** Row `leftRows[i]` of `left` beside row `rightRows[i]` of `right`. */
export function paired(left: Frame, leftRows: Int32Array, right: Frame, rightRows: Int32Array): Frame {
  return {
    length: leftRows.length,
    bindings: [...select(left, leftRows).bindings, ...select(right, rightRows).bindings],
  };
}

/** One row as alias → fact, for showing. */
export function factsAt(frame: Frame, row: number): Map<string, JsonObject> {
  const facts = new Map<string, JsonObject>();
  for (const binding of frame.bindings) {
    const fact = binding.rows.fact(rowOf(binding, row));
    const secrets = binding.rows.pool?.secrets;
    facts.set(binding.alias, secrets?.size ? withoutSecrets(fact, secrets) : fact);
  }
  return facts;
}

function withoutSecrets(fact: JsonObject, secrets: ReadonlySet<string>): JsonObject {
  return new Map([...fact].map(([field, value]) => [field, shownValue(value, secrets)]));
}

/** Where the facts of one row were read, by alias. Groups, and evidence made in memory, have no such place. */
export function originsAt(frame: Frame, row: number): Map<string, RowOrigin> {
  const origins = new Map<string, RowOrigin>();
  for (const binding of frame.bindings) {
    const origin = binding.rows.origin(rowOf(binding, row));
    if (origin) origins.set(binding.alias, origin);
  }
  return origins;
}

/** Where a reader should look for one row: at its facts or, for a group that counts rows, at the first two of those. */
export function placesAt(frame: Frame, row: number): RowOrigin[] {
  return frame.bindings.flatMap((binding) => {
    const { rows } = binding;
    return (rows instanceof Groups ? rows.placesOf?.(rowOf(binding, row)) : rows.origin(rowOf(binding, row))) ?? [];
  });
}
