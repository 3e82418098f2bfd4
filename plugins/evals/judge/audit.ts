/** Measures the judge against the golden set, and records what it found for `eval judge`. */
import { nowUtc } from "../../../app/system/clock.ts";
import { shownPath } from "../../../app/system/files.ts";
import { objections } from "../../../core/judge.ts";
import type { TextLine } from "../../../report/model.ts";
import type { Answer } from "../answers.ts";
import type { Case } from "../dataset.ts";
import { messages } from "../messages.ts";
import { type Eval, openEval } from "../open.ts";
import { writeJsonFile } from "../saved.ts";
import { atStage, type EvalReport, judged, orStopped, staged } from "../verdict.ts";
import { agreementOf, AUDIT_SCHEMA, auditPath, goldenVerdict, identityOf } from "./agreement.ts";
import { type JudgeOptions, openJudge, opinionsOf } from "./judge.ts";
import { agreementRows, JUDGE_ANSWERED, JUDGE_FIELDS, opinionRow, rounded, servedModels } from "./rows.ts";

export const AUDIT = "judge-audit";

export function auditJudge(path: string, options: JudgeOptions): Promise<EvalReport> {
  return orStopped(async () => {
    const opened = await openEval(path, { ...options, repeat: 1 }), { contract } = opened;
    const golden = await atStage("cases", options, () => opened.cases.filter(goldenVerdict));
    const judge = await atStage("judge", options, () => openJudge(contract, options));
    const opinions = await opinionsOf(judge, await goldenAnswers(opened, golden), options);
    const details = opinions.map(({ answer: { case: each }, verdict, reason }) => {
      const expected = goldenVerdict(each)!;
      return { id: each.id, judge: verdict, golden: expected, match: verdict === expected, reason };
    });
    const report = judged(
      { eval_juicio: opinions.map(opinionRow), eval_acuerdo: agreementRows(details, judge) },
      options,
    );
    const { agreement, kappa } = agreementOf(details), { agreement_min, kappa_min } = judge.limits;
    const figures = { golden_cases: golden.length, agreement: rounded(agreement), kappa: rounded(kappa) };
    const identity = { ...identityOf(judge, golden), served_model: servedModels(opinions) };
    const lines: TextLine[] = [
      messages.agreement(judge.provider.model, golden.length, figures.agreement, figures.kappa),
      ...details.flatMap(({ judge, golden: expected, match, reason }, i): TextLine[] =>
        judge && !match ? [{ tone: "warning", text: messages.disagrees(golden[i].key, judge, expected, reason) }] : []
      ),
    ];
    // A failed audit is recorded too, over one that passed: the model may have drifted.
    if (details.length > 0 && details.every(({ judge }) => judge !== "")) {
      const record = { schema: AUDIT_SCHEMA, date: nowUtc(), judge: identity, ...figures, details };
      await atStage("save", options, () => writeJsonFile(auditPath(contract), record));
      lines.push(messages.recorded(shownPath(auditPath(contract))));
    }
    const hints = new Set(details.map((each) => each.golden)).size < 2 ? [messages.oneSidedGolden()] : [];
    const isUnjudged = objections(report).some(({ id }) => id === JUDGE_ANSWERED);
    const json = { ...figures, agreement_min, kappa_min, ...identity, details };
    return staged({ ...report, hints }, AUDIT, isUnjudged ? 2 : report.exitCode, { lines, json, fields: JUDGE_FIELDS });
  });
}

/** A golden verdict is on the `output` beside it; failing that, on what the agent answers today. */
async function goldenAnswers({ ask }: Eval, golden: readonly Case[]): Promise<Answer[]> {
  const outputOf = ({ fields }: Case): unknown => Object(fields.data.golden_judgment).output;
  const open = golden.filter((each) => outputOf(each) === undefined);
  const fresh = new Map((open.length > 0 ? await ask(open) : []).map((answer) => [answer.case, answer]));
  return golden.map((each) =>
    fresh.get(each) ??
      { case: each, round: 1, milliseconds: 0, outcome: { state: "respondio", output: outputOf(each) } }
  );
}
