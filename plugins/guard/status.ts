import { assess, type AssessOptions } from "./assess.ts";
import type { Guard } from "./model.ts";
import { deltaOf } from "./record.ts";
import { type Result, resultOf } from "./result.ts";

/** It leaves new findings new. */
export async function statusOf(guard: Guard, options: AssessOptions = {}): Promise<Result> {
  const began = performance.now(), assessment = await assess(guard, options);
  return resultOf(assessment, deltaOf(assessment, assessment.memory.states), performance.now() - began);
}
