/** A decision in the words of the gate: a verdict, and the stage that names it. */
import { VERDICT_WORDS } from "../../app/verdict/decide.ts";
import type { Decision } from "../../app/verdict/model.ts";
import type { Contract } from "./contract.ts";

export interface Outcome {
  readonly verdict: typeof VERDICT_WORDS[number];
  /** The first that fails; `all` or `integration-all` on a pass. */
  readonly stage: string;
  readonly failed_stages: readonly FailedStage[];
}

export interface FailedStage extends Pick<Outcome, "stage" | "verdict"> {
  readonly measures: readonly string[];
}

export function outcomeOf({ failedStages }: Decision, kind: Contract["kind"] = "function"): Outcome {
  const failed = failedStages.map(({ stage = "project-measures", exitCode, measures }) => ({
    stage: kind === "group" && stage === "gate1-tests" ? "integration-tests" : stage,
    verdict: VERDICT_WORDS[exitCode],
    measures,
  }));
  const { verdict = "PASS", stage = kind === "group" ? "integration-all" : "all" } = failed.at(0) ?? {};
  return { verdict, stage, failed_stages: failed };
}
