/** A task's contract, and the evidence that each type of task owes. */
import { sha256 } from "../../app/system/hash.ts";

export const ROLES = [
  "regression",
  "new",
  "preserved",
  "compatibility",
  "metric",
  "integrity",
  "recovery",
  "evidence",
  "invariant",
] as const;
export type Role = typeof ROLES[number];

/** The first is what `--test` stands for in that type. */
export const OBLIGATIONS = {
  bugfix: ["regression"],
  feature: ["new", "compatibility"],
  refactor: ["preserved"],
  improvement: ["metric"],
  migration: ["integrity", "compatibility", "recovery"],
  investigation: ["evidence"],
  discovery: [],
} as const satisfies Record<string, readonly Role[]>;
export type TaskType = keyof typeof OBLIGATIONS;

/** Tied to a command, to a gate contract, or to a measure whose evidence `command` prints. */
export interface Criterion {
  readonly id: string;
  readonly role: Role;
  readonly says?: string;
  readonly command?: string;
  readonly gate?: string;
  readonly measure?: string;
  /** For a metric. */
  readonly better?: "lower" | "higher";
  /** Who asked for it; an invariant has to say. */
  readonly source?: string;
}

/** A file, folder or glob from the root, and who asked for it. */
export interface Sourced {
  readonly path: string;
  readonly source: string;
}

export interface Task {
  readonly objective: string;
  readonly type: TaskType;
  readonly criteria: readonly Criterion[];
  /** What may change; if empty, anything. */
  readonly scope: readonly Sourced[];
  /** What may not. */
  readonly frozen: readonly Sourced[];
  /** The file in which an investigation answers. */
  readonly conclusion?: string;
}

/** The order of keys does not count. */
export function hashOf(value: Task | Criterion): string {
  const sorted = (_: string, each: unknown): unknown =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => a < b ? -1 : 1)) : each;
  return sha256(JSON.stringify(value, sorted));
}
