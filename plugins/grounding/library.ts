/**
 * Six checks on what a report says, with no model. Each takes the arguments of Moyter's tool of that name, and rejects
 * only when they have the wrong shape.
 */
import type { MarkedReport } from "./judgments.ts";
import type { DefenceResult, ResultOptions } from "./outcome.ts";
import type { ToolArguments } from "./schemas.ts";
import { check, mark } from "./tools.ts";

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
export function check_grounding(
  args: ToolArguments["check_grounding"],
  options?: ResultOptions,
): Promise<DefenceResult> {
  return check("check_grounding", args, options);
}

/** Sums, partitions and percentages, in exact decimals. */
export function check_consistency(
  args: ToolArguments["check_consistency"],
  options?: ResultOptions,
): Promise<DefenceResult> {
  return check("check_consistency", args, options);
}

/** An arithmetic expression against its claimed result. */
export function verify_numeric(args: ToolArguments["verify_numeric"], options?: ResultOptions): Promise<DefenceResult> {
  return check("verify_numeric", args, options);
}

/** The dimensions of sums and products, and the value of a product with its prefixes. */
export function check_units(args: ToolArguments["check_units"], options?: ResultOptions): Promise<DefenceResult> {
  return check("check_units", args, options);
}

/** A signal such as 4-20 mA against the range that it stands for. */
export function check_scaling(args: ToolArguments["check_scaling"], options?: ResultOptions): Promise<DefenceResult> {
  return check("check_scaling", args, options);
}

/** The report, with a note on the sentences that are opinion. */
export function flag_unverified_judgments(
  args: ToolArguments["flag_unverified_judgments"],
  options?: ResultOptions,
): Promise<MarkedReport> {
  return mark(args, options);
}
