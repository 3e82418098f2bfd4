/** Reading and editing a canonical tree by dotted path. An edit copies the path and shares the rest. */
import { isNumber, type Json } from "../value.ts";
import type { Comparator } from "../vocabulary.ts";

/** The kind of case that tells a mutant from its measure. */
export type Remedy =
  | "red-at-threshold"
  | "green-at-threshold"
  | "red"
  | "green-with-rows"
  | "no-evidence"
  | "row-at-bound"
  | "each-branch"
  | "several-rows"
  | "matched-row"
  | "distinct-values";

export interface Mutant {
  readonly name: string;
  readonly tree: Json[];
  readonly remedy: Remedy;
}

export const NEGATED: Readonly<Record<Comparator, Comparator>> = {
  "<=": ">",
  ">": "<=",
  "<": ">=",
  ">=": "<",
  "==": "!=",
  "!=": "==",
};

export function nodeAt(tree: Json, path: string): Json {
  return path.split(".").reduce((node, index) => (node as Json[])[Number(index)], tree);
}

export function replacedAt(tree: Json[], path: string, replacement: Json): Json[] {
  const dot = path.indexOf(".");
  const index = Number(dot < 0 ? path : path.slice(0, dot));
  const copy = [...tree];
  copy[index] = dot < 0 ? replacement : replacedAt(tree[index] as Json[], path.slice(dot + 1), replacement);
  return copy;
}

/** The path of the smallest node of `a` that holds every difference from `b`, or of the first one dropped. */
export function firstDifference(a: Json, b: Json): string {
  if (!Array.isArray(a) || !Array.isArray(b)) return "";
  const index = a.findIndex((item, i) => item !== b[i]);
  if (index < 0) return "";
  const deeper = a.length === b.length ? firstDifference(a[index], b[index]) : "";
  return deeper === "" ? String(index) : `${index}.${deeper}`;
}

/** One further in `direction`. A float too large to move by 1 is doubled or halved. */
export function steppedByOne(value: Json, direction: 1 | -1): bigint | number | undefined {
  if (!isNumber(value)) return undefined;
  if (typeof value === "bigint") return value + BigInt(direction);
  const stepped = value + direction !== value
    ? value + direction
    : Math.sign(value) === direction
    ? value * 2
    : value / 2;
  return Number.isFinite(stepped) ? stepped : undefined;
}

/** The nearest other number of the same kind in `direction`. */
export function adjacent(value: Json, direction: 1 | -1): bigint | number | undefined {
  if (typeof value !== "number") return steppedByOne(value, direction);
  if (value === 0) return direction * Number.MIN_VALUE;
  const float = Float64Array.of(value);
  new BigInt64Array(float.buffer)[0] += Math.sign(value) === direction ? 1n : -1n;
  return Number.isFinite(float[0]) ? float[0] : undefined;
}
