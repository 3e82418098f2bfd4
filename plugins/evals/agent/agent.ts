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

export function died(ending: string, stderr: string): Outcome {
  return { state: "error", detail: [ending, ...stderr.trim().split("\n").slice(-4)].filter(Boolean).join("\n") };
}
