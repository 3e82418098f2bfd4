/** Tier 1, and the opinion of an audited judge on the same answers. */
import type { Context } from "../../../app/plugin/plugin.ts";
import { shownPath } from "../../../app/system/files.ts";
import { decide } from "../../../app/verdict/decide.ts";
import type { Observation } from "../../../app/verdict/model.ts";
import type { Rows } from "../../../catalogs/evals/embedded.ts";
import { joined } from "../../../report/messages.ts";
import type { TextLine } from "../../../report/model.ts";
import type { Mapping } from "../fields.ts";
import { messages } from "../messages.ts";
import { openEval } from "../open.ts";
import { checkAnswers } from "../run.ts";
import { atStage, observed, orStopped } from "../stages.ts";
import { agreementRows, auditPath, identityOf, readAudit, roundedAgreement } from "./agreement.ts";
import { AUDIT } from "./audit.ts";
import { conditionLines, conditionsOf, temperatureText } from "./conditions.ts";
import { type JudgeInput, openJudge, type Opinion, opinionRow, opinionsOf, servedModels } from "./judge.ts";

export function judgeEval(input: JudgeInput, context: Context): Promise<Observation> {
  return orStopped(async () => {
    const { lang } = context;
    const opened = await openEval(input, context);
    const { contract, cases } = opened;
    const judge = await atStage("judge", lang, () => openJudge(contract, input, context));
    const identity = await atStage("cases", lang, () => identityOf(judge, cases));
    const audit = await atStage(AUDIT, lang, () => readAudit(contract));
    const audited: Mapping = { ...audit?.judge, temperature: temperatureText(audit?.judge.temperature) };
    const auditFacts = (actual: Readonly<Record<string, string>>): Rows => ({
      ...audit && { eval_acuerdo: agreementRows(audit.details, judge) },
      eval_identidad_del_juez: Object.entries(actual).map(([aspecto, value]) => ({
        archivo: shownPath(audit ? auditPath(contract) : contract.path),
        aspecto,
        auditado: String(audited[aspecto] ?? ""),
        actual: value,
      })),
    });
    const standing = { ...observed(AUDIT, { facts: auditFacts(identity) }), isCutShort: true };
    if (decide(standing, await context.projectIfAny()).exitCode !== 0) return standing;

    const answers = await opened.ask(cases);
    const opinions = await opinionsOf(judge, answers.filter(({ outcome }) => outcome.state === "respondio"), context);
    const served_model = servedModels(opinions);
    const conditions = conditionsOf(opinions);
    const served = { served_model, temperature: temperatureText(conditions.temperature) };
    const findings = await checkAnswers(opened, answers, context, {
      ...auditFacts({ ...identity, ...served_model && served }),
      eval_juicio: opinions.map(opinionRow),
      eval_presupuesto_del_juez: [{ pass_rate_min: judge.limits.pass_rate_min }],
    });
    const judgments = opinions.map(({ answer, verdict, score, reason }) => (
      { id: answer.case.id, round: answer.round, verdict, score, reason: reason[lang] }
    ));
    return observed(({ failedStages }) => failedStages.at(0)?.stage ?? "tier2-judge", {
      ...findings,
      lines: [...findings.lines, ...opinionLines(opinions, judge.provider.model)],
      json: {
        ...findings.json,
        judge: { ...identity, ...conditions, ...roundedAgreement(audit?.details ?? []), judgments },
      },
    });
  });
}

function opinionLines(opinions: readonly Opinion[], model: string): TextLine[] {
  return [
    messages.judgeTally(model, opinions.filter(({ verdict }) => verdict === "pass").length, opinions.length),
    ...conditionLines(opinions),
    ...opinions.filter(({ verdict }) => verdict === "fail").map(({ answer: { case: each }, score, reason }) => (
      { tone: "warning", text: joined(`  ${each.file}:${each.line} ${each.key}: fail (${score}) `, reason) } as const
    )),
  ];
}
