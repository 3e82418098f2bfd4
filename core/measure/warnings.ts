/** What loads and runs, and most likely does not mean what its writer thinks. */
import type { Diagnostic } from "../diagnostic.ts";
import { messages } from "./messages.ts";
import { type Aggregation, isTest, type Measure } from "./plan.ts";

/** `written` gives the text of the node at a path. */
export function warningsOf(measure: Measure, written: (path: string) => string): Diagnostic[] {
  const aggregations: Aggregation[] = measure.steps.flatMap((step) => step.kind === "agrupar" ? step.aggregates : []);
  return [...aggregations, measure.summary].flatMap(({ aggregate, expression: { kind, path }, expression }) => {
    if (aggregate !== "contar" || kind === "literal" || kind === "fact") return [];
    const isCondition = isTest(expression);
    return { ...(isCondition ? messages.countsNoCondition : messages.countsNoValues)(written(path)), path };
  });
}
