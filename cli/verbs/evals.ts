/** The `eval` verbs. */
import { factsNotice } from "../../app/verdict/facts.ts";
import * as evals from "../../plugins/evals/mod.ts";
import { jsonText } from "../../report/json/stream.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { write } from "../../app/system/output.ts";
import { EVAL_FLAGS } from "../tables/evals.ts";
import { providerSettings } from "./provider.ts";

const CLEAR_LINE = "\r\x1b[K", LOG_EVERY_MS = 10_000;

type UseCase = (path: string, options: evals.JudgeOptions) => Promise<evals.EvalReport>;

/** Progress is one line that a terminal rewrites, or a line in a log now and then. */
async function reportOf(invocation: Invocation, useCase: UseCase): Promise<Report> {
  const { lang } = invocation, isTerminal = Deno.stderr.isTerminal();
  let loggedAt = performance.now();
  const options: evals.JudgeOptions = {
    lang,
    project: await invocation.projectIfAny(),
    jobs: invocation.number(FLAGS.jobs, 1),
    seconds: invocation.number(EVAL_FLAGS.seconds, 0.001, false),
    repeat: invocation.number(EVAL_FLAGS.repeat, 1),
    command: invocation.value(EVAL_FLAGS.command),
    outputs: invocation.value(EVAL_FLAGS.outputs),
    save: invocation.value(EVAL_FLAGS.save),
    provider: providerSettings(invocation),
    onProgress(progress) {
      if (isTerminal) return write(Deno.stderr, [CLEAR_LINE, evals.progressText(progress)[lang]]);
      if (performance.now() - loggedAt < LOG_EVERY_MS) return;
      loggedAt = performance.now();
      write(Deno.stderr, [evals.progressText(progress)[lang], "\n"]);
    },
  };
  try {
    const report = await useCase(invocation.operands[0], options);
    const wantsFacts = invocation.has(FLAGS.sensedFacts);
    return wantsFacts ? { ...factsNotice(report.facts), exitCode: report.exitCode } : report;
  } finally {
    if (isTerminal) write(Deno.stderr, [CLEAR_LINE]);
  }
}

export const run = (invocation: Invocation): Promise<Report> => reportOf(invocation, evals.runEval);
export const audit = (invocation: Invocation): Promise<Report> => reportOf(invocation, evals.auditJudge);
export const judge = (invocation: Invocation): Promise<Report> => reportOf(invocation, evals.judgeEval);

export function compare(invocation: Invocation): Promise<Report> {
  return reportOf(invocation, (before, options) => evals.compareRuns(before, invocation.operands[1], options));
}

export async function approve(invocation: Invocation): Promise<Report> {
  if (invocation.has(EVAL_FLAGS.check)) return reportOf(invocation, evals.checkApproval);
  const notice = await evals.approveCases(invocation.operands[0]);
  if (!invocation.has(FLAGS.json)) return notice;
  return { kind: "notice", exitCode: 0, data: jsonText(notice.json) };
}
