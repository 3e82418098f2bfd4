import type { InputOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Fallback, Provider } from "../../app/providers/mod.ts";
import type { Facts } from "../../app/verdict/model.ts";
import type { Relations, Rows } from "../../catalogs/solve/embedded.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import type { CodeLanguage } from "../../profiles/profile.ts";
import type { JudgeReport } from "../../report/model.ts";
import type { Contract, GateOptions, GateResult } from "../gate/mod.ts";
import type { Price, SOLVE } from "./input.ts";

export interface Task {
  readonly contract: Contract;
  /** The top of the contract's tree. */
  readonly root: string;
  readonly language: CodeLanguage;
  /** The target as it was found; empty if there was none. */
  readonly original: string;
  /** The function's name. */
  readonly name: string;
  readonly settings: InputOf<typeof SOLVE>;
  readonly gating: GateOptions;
  readonly context: Context;
}

export interface Tokens {
  input: number;
  output: number;
}

/** A model, and its turn. */
export interface Tier {
  readonly provider: Provider;
  /** Asked for in each round. */
  readonly candidates: number;
  readonly rounds: number;
  readonly price?: Price;
  readonly spent: { rounds: number; input: number; output: number };
  /** As `spent`, with an estimate for each reply that reported no usage. */
  readonly counted: Tokens;
  /** Tells the user of each fallback, once. */
  announce(fallbacks: readonly Fallback[]): void;
  /** What it has told. */
  readonly fallbacks: readonly string[];
}

export interface Complexity {
  /** Summed over the file's functions, so that moving branches to a helper gains nothing. */
  readonly cyclomatic: number;
  readonly nesting_depth: number;
  readonly lines: number;
}

/** Rows that do not name their candidate yet, since several may have the same text. */
export type TrialRows = { readonly [Name in keyof Relations]?: Omit<Relations[Name], "candidato" | "archivo">[] };

/** One text of the target, gated. */
export interface Trial {
  readonly gate: GateResult;
  readonly facts: TrialRows;
  readonly complexity: Complexity;
}

export interface Candidate {
  /** Its round and its place in it, as `2.1`. The target as it was found is `0`. */
  readonly id: string;
  readonly model: string;
  readonly code?: string;
  readonly trial?: Trial;
  readonly facts: Rows;
  /** The measures that stand against it; none if it is admitted. */
  readonly against: readonly string[];
  /** The same, with the gate's failed stages in place of the measure that reads its verdict. */
  readonly reasons: readonly string[];
  /** What is wrong with it, for the model and for the report. */
  readonly faults: readonly string[];
}

export interface History {
  readonly tiers: readonly Tier[];
  /** The first holds the target as it was found. */
  readonly rounds: Candidate[][];
  /** The size of the first request and reply of each round. */
  readonly exchanges: Tokens[];
  /** Requests that brought no reply. */
  readonly problems: Diagnostic[];
  escalations: number;
  winner?: Candidate;
  /** What kept the loop from its end. */
  stoppedBy?: Diagnostic;
}

export interface Solved {
  readonly contract: Contract;
  readonly facts: Facts;
  readonly report: JudgeReport;
  /** Missing if no model could be asked. */
  readonly history?: History;
}
