import type { Facts } from "../../app/verdict/facts.ts";
import type { JudgeReport, TextLine } from "../../report/model.ts";
import type { GateOptions, GateResult } from "../gate/mod.ts";
import type { ProviderSettings } from "../../app/providers/mod.ts";

/** US dollars for a million tokens. */
export interface Price {
  readonly input: number;
  readonly output: number;
}

export interface ModelSettings extends ProviderSettings {
  /** Source files, given in turn in place of a model's replies. */
  readonly stubs?: readonly string[];
  /** Asked for in each round. */
  readonly candidates?: number;
  readonly rounds?: number;
  readonly price?: Price;
}

/** What the operator chooses. Neither a contract nor a model can change any of it. */
export interface SolveSettings {
  readonly small: ModelSettings;
  readonly large?: ModelSettings;
  readonly maxTokens?: number;
  readonly temperature?: number;
  readonly isUnsandboxed?: boolean;
  readonly mebibytes?: number;
  /** Outside the tree, what the sandboxed tests may read. */
  readonly readOnly?: readonly string[];
}

export interface SolveOptions extends SolveSettings, Omit<GateOptions, "runTests"> {
  onProgress?(line: TextLine): void;
  onEscalation?(): Promise<void>;
}

export interface Complexity {
  /** Summed over the file's functions, so that moving branches to a helper gains nothing. */
  readonly cyclomatic: number;
  readonly nesting_depth: number;
  readonly lines: number;
}

/** One text of the target, gated. */
export interface Trial {
  readonly gate: GateResult;
  /** Its rows, less the name of the candidate. */
  readonly facts: Facts;
  readonly complexity: Complexity;
}

export interface Candidate {
  /** Its round and its place in it, as `2.1`. The target as it was found is `0`. */
  readonly id: string;
  readonly model: string;
  readonly code?: string;
  readonly trial?: Trial;
  readonly facts: Facts;
  /** The measures that stand against it; none if it is admitted. */
  readonly against: readonly string[];
  /** What is wrong with it, for the model and for the report. */
  readonly faults: readonly string[];
}

export interface Spent {
  readonly provider: string;
  readonly model: string;
  readonly price?: Price;
  rounds: number;
  input: number;
  output: number;
}

export interface SolveResult {
  /** INVALID: the contract, the tests, the sandbox or the last model kept the loop from its end. */
  readonly verdict: "PASS" | "FAIL" | "INVALID";
  readonly report: JudgeReport;
  readonly facts: Facts;
}
