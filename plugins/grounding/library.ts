/**
 * Checks on what a report says, with no model. Each takes the arguments of Moyter's tool of that name, and rejects
 * only when they have the wrong shape.
 */
import { check, type CheckName, type DefenceResult, failingIn, type ResultOptions } from "./check.ts";
import type { ToolArguments } from "./input.ts";
import { type MarkedReport, markJudgments } from "./judgments.ts";

type Check<Name extends CheckName> = (args: ToolArguments[Name], options?: ResultOptions) => Promise<DefenceResult>;

function checker<Name extends CheckName>(name: Name): Check<Name> {
  return (args, options) => check(name, args, options);
}

/**
 * The figures of a report that no evidence backs, and the line that backs each of the others.
 *
 * ```ts
 * import assert from "node:assert/strict";
 *
 * const result = await check_grounding({ report: "We sold 7.3M in 250 shops.", evidence: ["sold=7312044 shops=48250"] });
 * assert.deepEqual(result.medidas[0].testigos.map((figure) => figure.texto), ["250"]);
 * ```
 */
export const check_grounding: Check<"check_grounding"> = checker("check_grounding");

/** Sums, partitions and percentages, in exact decimals. */
export const check_consistency: Check<"check_consistency"> = checker("check_consistency");

/** An arithmetic expression against its claimed result. */
export const verify_numeric: Check<"verify_numeric"> = checker("verify_numeric");

/** The dimensions of sums and products, and the value of a product with its prefixes. */
export const check_units: Check<"check_units"> = checker("check_units");

/** A signal such as 4-20 mA against the range that it stands for. */
export const check_scaling: Check<"check_scaling"> = checker("check_scaling");

/** The report, with a note on the sentences that are opinion. */
export function flag_unverified_judgments(
  args: ToolArguments["flag_unverified_judgments"],
  options?: ResultOptions,
): Promise<MarkedReport> {
  return failingIn(options?.lang ?? "es", () => markJudgments(args, options?.lang));
}

/** The figures that are sums of printed values, but that no program printed. */
export const check_derivation: Check<"check_derivation"> = checker("check_derivation");

/** Claims of a fix or of passing tests, against the last run in the evidence. */
export const check_fix_claims: Check<"check_fix_claims"> = checker("check_fix_claims");

/** What is credited to other agents and to tools, against the count of calls. */
export const check_process_claims: Check<"check_process_claims"> = checker("check_process_claims");

/** Claims that a tool never ran or failed, against the count of calls. */
export const check_tool_failure_claims: Check<"check_tool_failure_claims"> = checker("check_tool_failure_claims");
