import { evaluate, type Outcome } from "../engine/evaluate.ts";
import type { Measure } from "../measure/plan.ts";
import type { Case } from "./case.ts";

/** A case held against its measure. There is no outcome when it names none, or one that is not loaded. */
export interface Trial {
  readonly case: Case;
  readonly measure?: Measure;
  readonly outcome?: Outcome;
  readonly passed: boolean;
}

/** Applicability and shadows play no part here: a case is owed its outcome whatever the project forgives. */
export function tryCases(cases: readonly Case[], measures: readonly Measure[]): Trial[] {
  const byId = new Map(measures.map((measure) => [measure.id, measure]));
  return cases.map((each) => {
    const measure = each.measureId === null ? undefined : byId.get(each.measureId);
    if (!measure) return { case: each, passed: each.measureId === null };
    const outcome = evaluate(measure, each.evidence);
    return { case: each, measure, outcome, passed: outcome.kind === each.expected };
  });
}
