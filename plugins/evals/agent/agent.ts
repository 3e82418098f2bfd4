import type { Diagnostic } from "../../../core/diagnostic.ts";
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

/** Answers one case at a time. */
export interface Agent {
  /** Says why, if the agent's own code does not load. A missing interpreter is a `Fault`. */
  start?(): Promise<Diagnostic | undefined>;
  answer(each: Case, round: number): Promise<Outcome>;
  stop?(): Promise<void>;
}

export const LONGEST_OUTPUT = 1 << 24;

export function timedOut(seconds: number): Outcome {
  return { state: "plazo", detail: `> ${seconds} s` };
}

export const TOO_LONG: Outcome = { state: "error", detail: `stdout > ${LONGEST_OUTPUT >> 20} MiB` };

export function died(ending: string, stderr: string): Outcome {
  return { state: "error", detail: [ending, ...stderr.trim().split("\n").slice(-4)].filter(Boolean).join("\n") };
}
