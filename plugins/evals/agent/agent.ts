import type { Diagnostic } from "../../../core/diagnostic.ts";
import { DEFAULT_LIMITS } from "../../../core/limits.ts";
import type { Case } from "../dataset.ts";

/** Any JSON value is an output, however empty. */
export type Outcome =
  | { readonly state: "respondio"; readonly output: unknown }
  | { readonly state: "error" | "plazo" | "sin_salida"; readonly detail: string };

export interface Answer {
  readonly case: Case;
  readonly round: number;
  readonly outcome: Outcome;
  readonly milliseconds: number;
}

/** Works on one case at a time. */
export interface Agent {
  /** Says why, if the agent's own code does not load. A missing interpreter is a `Fault`. */
  start?(): Promise<Diagnostic | undefined>;
  /** Answers the first of the cases, and may go on to the next ones. */
  answer(cases: readonly Case[], round: number): Promise<Answer[]>;
  stop?(): Promise<void>;
}

export const LONGEST_OUTPUT = 1 << 24;

export function timedOut(seconds: number): Outcome {
  return { state: "plazo", detail: `> ${seconds} s` };
}

export const TOO_LONG: Outcome = { state: "error", detail: `stdout > ${LONGEST_OUTPUT >> 20} MiB` };

/** The sensors are recursive, so an output nested more deeply than a dataset may be is that case's error. */
export function withinLimits(answer: Answer): Answer {
  const { anidamiento: deepest } = DEFAULT_LIMITS;
  if (answer.outcome.state !== "respondio" || !isDeeper(answer.outcome.output, deepest)) return answer;
  return { ...answer, outcome: { state: "error", detail: `JSON: depth > ${deepest}` } };
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => isDeeper(member, levels - 1));
}

export function died(ending: string, stderr: string): Outcome {
  return { state: "error", detail: [ending, ...stderr.trim().split("\n").slice(-4)].filter(Boolean).join("\n") };
}
