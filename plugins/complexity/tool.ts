import { reportAnswer } from "../../app/plugin/answer.ts";
import { argument, required } from "../../app/plugin/params.ts";
import { tool } from "../../app/plugin/tool.ts";
import { TEXT } from "../../app/plugin/values.ts";
import { nowUtc } from "../../app/system/clock.ts";
import { decide } from "../../app/verdict/decide.ts";
import { senseSources } from "../../profiles/mod.ts";
import { metricsRow, unmeasuredParts } from "../../profiles/read.ts";
import { SNIPPET_LANGUAGE, snippetOf } from "../../profiles/snippet.ts";
import { findingsOf, observeFunctions } from "./mod.ts";

/** Where each metric stops being INFO, as ccdd-gate's findings state it. */
const THRESHOLDS: Readonly<Record<string, number>> = {
  cyclomatic: 11,
  nesting_depth: 4,
  parameter_count: 6,
  function_length: 41,
};

export const MEASURE_COMPLEXITY = tool({
  name: "measure_complexity",
  set: "code",
  description:
    "Measures each function's branches, nesting, parameters and length, in 14 languages. ok is false in the critical band.",
  effect: "reads",
  input: { code: required(argument(TEXT)), ...SNIPPET_LANGUAGE },
  async run(input, context) {
    const sensed = await senseSources([snippetOf(input.code, input)]);
    const [{ error, functions }] = sensed;
    const observation = observeFunctions(sensed);
    const decision = decide(observation, await context.projectBearingOn(observation.catalog));
    return {
      tool: "ccdd-ast-metrics",
      version: "1",
      timestamp: nowUtc(),
      ...reportAnswer(decision, context.lang),
      findings: findingsOf(decision).map(({ rank: _, ...each }) => ({
        ...each,
        threshold: THRESHOLDS[each.metric],
        exceeds_threshold: each.severity !== "INFO",
      })),
      functions: functions.map(metricsRow),
      ...error && { parse_error: `${error.message} (line ${error.line})` },
      ...error && { not_looked_at: unmeasuredParts(sensed[0]).map((part) => ({ ...part })) },
    };
  },
});
