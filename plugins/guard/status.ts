import type { Lang } from "../../core/diagnostic.ts";
import type { Report } from "../../report/model.ts";
import { assess, type AssessOptions } from "./assess.ts";
import type { Guard } from "./model.ts";
import { deltaOf } from "./record.ts";
import { type Output, reportOf, type Result, resultOf } from "./result.ts";
import { guardRoot } from "./store/places.ts";

export async function status(guard: Guard, output: Output): Promise<Report> {
  const result = await statusOf(guard);
  return reportOf(result, "listing", output);
}

/** For a tool: plain JSON of bounded size. It starts no process, and changes nothing. */
export async function guardStatus(folder: string, lang: Lang = "es"): Promise<Result["summary"]> {
  const { summary } = await statusOf({ root: guardRoot(folder), lang }, { isPassive: true });
  return JSON.parse(JSON.stringify(summary));
}

/** It leaves new findings new. */
export async function statusOf(guard: Guard, options: AssessOptions = {}): Promise<Result> {
  const began = performance.now();
  const assessment = await assess(guard, options);
  return resultOf(guard.lang, assessment, deltaOf(assessment, assessment.memory.states), performance.now() - began);
}
