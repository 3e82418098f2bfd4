/** Measures the judge against the golden set, and records what it found for `eval judge`. */
import type { Context } from "../../../app/plugin/plugin.ts";
import { nowUtc } from "../../../app/system/clock.ts";
import { shownPath } from "../../../app/system/files.ts";
import type { Observation } from "../../../app/verdict/model.ts";
import type { TextLine } from "../../../report/model.ts";
import type { Answer } from "../agent/agent.ts";
import type { Case } from "../dataset.ts";
import { messages } from "../messages.ts";
import { type Eval, openEval } from "../open.ts";
import { writeJsonFile } from "../saved.ts";
import { atStage, observed, orStopped } from "../stages.ts";
import { agreementRows, AUDIT_SCHEMA, auditPath, goldenVerdict, identityOf, roundedAgreement } from "./agreement.ts";
import { conditionLines, conditionsOf } from "./conditions.ts";
import { type JudgeInput, openJudge, opinionRow, opinionsOf, servedModels } from "./judge.ts";

export const AUDIT = "judge-audit";

export function auditJudge(input: JudgeInput, context: Context): Promise<Observation> {
  return orStopped(async () => {
    const { lang } = context;
    const opened = await openEval({ ...input, repeat: 1 }, context);
    const { contract } = opened;
    const golden = await atStage("cases", lang, () => opened.cases.filter(goldenVerdict));
    const judge = await atStage("judge", lang, () => openJudge(contract, input, context));
    const opinions = await opinionsOf(judge, await goldenAnswers(opened, golden), context);
    const details = opinions.map(({ answer: { case: each }, verdict, reason }) => {
      const expected = goldenVerdict(each)!;
      return { id: each.id, judge: verdict, golden: expected, match: verdict === expected, reason: reason[lang] };
    });
    const { agreement_min, kappa_min } = judge.limits;
    const figures = { golden_cases: golden.length, ...roundedAgreement(details) };
    const identity = { ...identityOf(judge, golden), served_model: servedModels(opinions), ...conditionsOf(opinions) };
    const lines: TextLine[] = [
      messages.agreement(judge.provider.model, golden.length, figures.agreement, figures.kappa),
      ...conditionLines(opinions),
      ...details.flatMap(({ judge, golden: expected, match, reason }, i): TextLine[] =>
        judge && !match ? [{ tone: "warning", text: messages.disagrees(golden[i].key, judge, expected, reason) }] : []
      ),
    ];
    // A failed audit is recorded too, over one that passed: the model may have drifted.
    if (details.length > 0 && details.every(({ judge }) => judge !== "")) {
      const record = { schema: AUDIT_SCHEMA, date: nowUtc(), judge: identity, ...figures, details };
      await atStage("save", lang, () => writeJsonFile(auditPath(contract), record));
      lines.push(messages.recorded(shownPath(auditPath(contract))));
    }
    const observation = observed(AUDIT, {
      facts: { eval_juicio: opinions.map(opinionRow), eval_acuerdo: agreementRows(details, judge) },
      hints: new Set(details.map((each) => each.golden)).size < 2 ? [messages.oneSidedGolden()] : [],
      lines,
      json: { ...figures, agreement_min, kappa_min, ...identity, details },
    });
    // No check runs here, so a project's own measures come after a judge that gave no answer.
    return { ...observation, catalog: { ...observation.catalog, defaultStage: undefined } };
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
