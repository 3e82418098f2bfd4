/** A judgement in the words of the gate: a verdict, and the stage that names it. */
import { type Judgement, objections } from "../../core/judge.ts";
import { STAGES, type Verdict } from "./catalog.ts";
import type { Contract } from "./contract.ts";

export interface FailedStage {
  readonly stage: string;
  readonly verdict: Verdict;
  readonly measures: readonly string[];
}

export interface Outcome {
  readonly verdict: Verdict;
  /** The first that fails; `all` or `integration-all` on a pass. */
  readonly stage: string;
  readonly failed_stages: readonly FailedStage[];
}

export const EXIT_CODES = { PASS: 0, FAIL: 1, INVALID: 2 } as const;

/** `rest` is the stage of any measure that is not the gate's own. One that raised makes its stage INVALID. */
export function outcomeOf(judgement: Judgement, kind: Contract["kind"], rest = "project-measures"): Outcome {
  const against = objections(judgement).map(({ id }) => id), raised = judgement.errors.map(({ measure }) => measure.id);
  const others = against.filter((id) => !STAGES.some((stage) => stage.includes(id)));
  const failed = new Map<string, FailedStage>();
  for (const [name, verdict, ...ids] of [...STAGES, [rest, "FAIL", ...others] as const]) {
    const stage = kind === "group" && name === "gate1-tests" ? "integration-tests" : name, earlier = failed.get(stage);
    const measures = [...earlier?.measures ?? [], ...ids.filter((id) => against.includes(id))];
    if (measures.length === 0) continue;
    failed.set(stage, {
      stage,
      verdict: measures.some((id) => raised.includes(id)) ? "INVALID" : earlier?.verdict ?? verdict,
      measures,
    });
  }
  const [first] = failed.values();
  return {
    verdict: first?.verdict ?? "PASS",
    stage: first?.stage ?? (kind === "group" ? "integration-all" : "all"),
    failed_stages: [...failed.values()],
  };
}
