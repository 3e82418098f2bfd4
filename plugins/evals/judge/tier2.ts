/** Tier 1, and the opinion of an audited judge on the same answers. */
import type { Facts } from "../../../app/verdict/facts.ts";
import { shownPath } from "../../../app/system/files.ts";
import { objections } from "../../../core/judge.ts";
import type { TextLine } from "../../../report/model.ts";
import { messages } from "../messages.ts";
import { openEval } from "../open.ts";
import { checkAnswers, TIER_1 } from "../run.ts";
import { atStage, type EvalReport, judged, orStopped, staged } from "../verdict.ts";
import { agreementOf, auditPath, identityOf, readAudit } from "./agreement.ts";
import { AUDIT } from "./audit.ts";
import { type JudgeOptions, openJudge, type Opinion, opinionsOf } from "./judge.ts";
import { agreementRows, JUDGE_ANSWERED, JUDGE_FIELDS, opinionRow, rounded, servedModels } from "./rows.ts";

const TIER_2 = "tier2-judge";

export function judgeEval(path: string, options: JudgeOptions): Promise<EvalReport> {
  return orStopped(async () => {
    const opened = await openEval(path, options), { contract, cases } = opened;
    const judge = await atStage("judge", options, () => openJudge(contract, options));
    const identity = await atStage("cases", options, () => identityOf(judge, cases));
    const audit = await atStage(AUDIT, options, () => readAudit(contract));
    const auditFacts = (actual: Readonly<Record<string, string>>): Facts => ({
      ...audit && { eval_acuerdo: agreementRows(audit.details, judge) },
      eval_identidad_del_juez: Object.entries(actual).map(([aspecto, value]) => ({
        archivo: shownPath(audit ? auditPath(contract) : contract.path),
        aspecto,
        auditado: String(audit?.judge[aspecto] ?? ""),
        actual: value,
      })),
    });
    const standing = judged(auditFacts(identity), options);
    if (standing.exitCode !== 0) return staged(standing, AUDIT, 2);

    const answers = await opened.ask(cases);
    const opinions = await opinionsOf(judge, answers.filter(({ outcome }) => outcome.state === "respondio"), options);
    const served_model = servedModels(opinions);
    const report = await checkAnswers(opened, answers, options, {
      ...auditFacts({ ...identity, ...served_model && { served_model } }),
      eval_juicio: opinions.map(opinionRow),
      eval_presupuesto_del_juez: [{ pass_rate_min: judge.limits.pass_rate_min }],
    });
    const { agreement, kappa } = agreementOf(audit?.details ?? []), { lines = [], json, fields } = report.sensed!;
    const judgments = opinions.map(({ answer, verdict, score, reason }) => (
      { id: answer.case.id, round: answer.round, verdict, score, reason }
    ));
    return staged(report, ...stageOf(report), {
      lines: [...lines, ...opinionLines(opinions, judge.provider.model)],
      json: { ...json, judge: { ...identity, agreement: rounded(agreement), kappa: rounded(kappa), judgments } },
      fields: { ...fields, ...JUDGE_FIELDS },
    });
  });
}

/** The judge cannot overturn the checks, so they come first. */
function stageOf(report: EvalReport): [string, EvalReport["exitCode"]] {
  const against = objections(report).map(({ id }) => id);
  if (against.some((id) => !id.startsWith("eval.juez_"))) return [TIER_1, report.exitCode];
  if (against.includes("eval.juez_auditado")) return [AUDIT, 2];
  return [TIER_2, against.includes(JUDGE_ANSWERED) ? 2 : report.exitCode];
}

function opinionLines(opinions: readonly Opinion[], model: string): TextLine[] {
  return [
    messages.judgeTally(model, opinions.filter(({ verdict }) => verdict === "pass").length, opinions.length),
    ...opinions.filter(({ verdict }) => verdict === "fail").map(({ answer: { case: each }, score, reason }) => (
      { tone: "warning", text: `  ${each.file}:${each.line} ${each.key}: fail (${score}) ${reason}` } as const
    )),
  ];
}
