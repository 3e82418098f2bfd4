/**
 * Verdicts on what an agent says. Each part loads on use. A report's `sensed.json` has ccdd-gate's members, `verdict`
 * and `stage` among them, also when the contract cannot be read.
 */
import type { JudgeOptions } from "./judge/judge.ts";
import type { approveCases as approve, EvalOptions } from "./open.ts";
import type { EvalReport, Setting } from "./verdict.ts";

export { progressText } from "./messages.ts";
export type { EvalReport, JudgeOptions };

export async function runEval(path: string, options: EvalOptions = {}): Promise<EvalReport> {
  return (await import("./run.ts")).runEval(path, options);
}

export async function approveCases(path: string): Promise<ReturnType<typeof approve>> {
  return (await import("./open.ts")).approveCases(path);
}

export async function checkApproval(path: string, setting: Setting = {}): Promise<EvalReport> {
  return (await import("./open.ts")).checkApproval(path, setting);
}

export async function compareRuns(before: string, after: string, setting: Setting = {}): Promise<EvalReport> {
  return (await import("./compare.ts")).compareRuns(before, after, setting);
}

/** It writes its record beside the contract. */
export async function auditJudge(path: string, options: JudgeOptions = {}): Promise<EvalReport> {
  return (await import("./judge/audit.ts")).auditJudge(path, options);
}

export async function judgeEval(path: string, options: JudgeOptions = {}): Promise<EvalReport> {
  return (await import("./judge/tier2.ts")).judgeEval(path, options);
}
