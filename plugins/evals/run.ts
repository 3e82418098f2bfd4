/** Tier 1. The checks judge each answer; their witnesses become rows, which the budget's measures judge. */
import type { Facts } from "../../app/verdict/facts.ts";
import { holds, isForgiven, type Judged, objections } from "../../core/judge.ts";
import type { Measure } from "../../core/measure/plan.ts";
import type { TextLine } from "../../report/model.ts";
import type { Answer } from "./answers.ts";
import { ANSWERED, CHECKS, IS_OBJECT } from "./checks.ts";
import { type Case, unreadKeys } from "./dataset.ts";
import { messages } from "./messages.ts";
import { type Eval, type EvalOptions, openEval } from "./open.ts";
import { RUN_SCHEMA, saveRun } from "./saved.ts";
import { answerFacts } from "./sense.ts";
import { atStage, type EvalReport, judged, orStopped, staged } from "./verdict.ts";
import { namesCases, type Violation, violationsOf } from "./violations.ts";

export const TIER_1 = "tier1-checks";
const LINES_SHOWN = 50;

interface Result {
  readonly case: Case;
  readonly rounds: number;
  readonly passedRounds: number;
  readonly violations: readonly Violation[];
}

export function runEval(path: string, options: EvalOptions): Promise<EvalReport> {
  return orStopped(async () => {
    const opened = await openEval(path, options);
    const report = await checkAnswers(opened, await opened.ask(opened.cases), options);
    const hints = opened.contract.needsJudge ? [...report.hints, messages.judgeNotRun()] : report.hints;
    return staged({ ...report, hints }, TIER_1, report.exitCode, report.sensed);
  });
}

/** `more` is judged with the rest. */
export async function checkAnswers(
  opened: Eval,
  answers: readonly Answer[],
  options: EvalOptions,
  more: Facts = {},
): Promise<EvalReport> {
  const { contract, cases } = opened, rounds = answers.at(-1)?.round ?? 1;
  const isChosen = ({ measure }: { measure: Measure }): boolean =>
    !CHECKS.has(measure.id) || contract.checks.has(measure.id);
  const sensed = await answerFacts(answers, opened);
  const violations = violationsOf(judged(sensed, options).verdicts.filter(isChosen));
  const byCase = Map.groupBy(violations, ({ key }) => key);
  const results = cases.map((each): Result => {
    const own = byCase.get(each.key) ?? [], passedRounds = rounds - new Set(own.map(({ round }) => round)).size;
    return { case: each, rounds, passedRounds, violations: own };
  });
  const all = judged({ ...sensed, ...budgetFacts(opened, results), ...more }, options);

  // The budget decides what a check's witnesses weigh. They stay in the report while it is exceeded, to show why.
  const chosen = all.verdicts.filter(isChosen), errors = all.errors.filter(isChosen);
  const isWeighed = (verdict: Judged): boolean =>
    CHECKS.has(verdict.measure.id) && verdict.measure.id !== ANSWERED && namesCases(verdict) && !isForgiven(verdict);
  const deciding = { ...all, errors, verdicts: chosen.filter((verdict) => !isWeighed(verdict)) };
  const isBorne = !objections(deciding).some(({ id }) => id.startsWith("eval.presupuesto_"));
  const json = resultsJson(opened, results, rounds);
  if (options.save) await atStage("save", options, () => saveRun(options.save!, json, answers));
  const shown = (fields: readonly string[]): string[] => ["caso", ...rounds > 1 ? ["intento"] : [], ...fields];
  const fields = Object.fromEntries([...CHECKS].map(([id, check]) => [id, shown(check.fields)]));
  return {
    ...deciding,
    verdicts: isBorne ? deciding.verdicts : chosen,
    exitCode: errors.length > 0 ? 2 : holds(deciding) ? 0 : 1,
    hints: [
      ...unreadKeys(cases),
      ...violations.some(({ measure }) => measure === IS_OBJECT) ? [messages.bareOutputs()] : [],
    ],
    sensed: { json, fields, lines: resultLines(json, results, isBorne) },
  };
}

function budgetFacts({ contract }: Eval, results: readonly Result[]): Facts {
  const placeOf = ({ file, line, key }: Case) => ({ archivo: file, linea: line, caso: key });
  return {
    eval_presupuesto: [contract.budget],
    eval_resultado: results.map(({ case: each, rounds, passedRounds }) => ({
      ...placeOf(each),
      intentos: rounds,
      sin_violaciones: passedRounds,
    })),
    eval_violacion: results.flatMap(({ case: each, violations }) =>
      violations.map(({ round, measure, hard }) => ({ ...placeOf(each), intento: round, medida: measure, dura: hard }))
    ),
  };
}

const isFlaky = ({ passedRounds, rounds }: Result): boolean => passedRounds > 0 && passedRounds < rounds;

function resultsJson({ contract, sha256 }: Eval, results: readonly Result[], rounds: number) {
  const failing = results.filter(({ violations }) => violations.length > 0), passed = results.length - failing.length;
  const hard = Map.groupBy(failing.flatMap(({ violations }) => violations).filter(({ hard }) => hard), (v) => v.round);
  return {
    schema: RUN_SCHEMA,
    eval: contract.name,
    cases_sha256: sha256,
    cases: results.length,
    passed,
    pass_rate: Number((passed / Math.max(results.length, 1)).toFixed(4)),
    hard_violations: Math.max(0, ...[...hard.values()].map(({ length }) => length)),
    budget: contract.budget,
    failing: failing.map(({ case: { id }, violations }) => ({
      id,
      violations: violations.map(({ check, detail, hard, round }) => ({ check, detail, hard, round })),
    })),
    rounds,
    flaky: results.filter(isFlaky).map((result) => result.case.key),
    results: results.map(({ case: { key, sha256 }, violations, passedRounds }) => ({
      id: key,
      sha256,
      passed: violations.length === 0,
      passed_rounds: passedRounds,
      failed_checks: [...new Set(violations.map(({ check }) => check))],
    })),
  };
}

function resultLines(json: ReturnType<typeof resultsJson>, results: readonly Result[], isBorne: boolean): TextLine[] {
  const borne = (isBorne ? results : []).flatMap(({ case: { file, line, key }, violations }) =>
    violations.filter(({ measure }) => measure !== ANSWERED)
      .map(({ check, detail }) => messages.borne(`${file}:${line} ${key}: ${check} ${detail}`))
  );
  const flaky = results.filter(isFlaky).map((each) => messages.flaky(each.case.key, each.passedRounds, each.rounds));
  const warnings = [...flaky, ...borne], more = warnings.length - LINES_SHOWN;
  return [
    messages.tally(json.eval, json.passed, json.cases, json.hard_violations, json.rounds),
    ...warnings.slice(0, LINES_SHOWN).map((text): TextLine => ({ tone: "warning", text })),
    ...more > 0 ? [messages.more(more)] : [],
  ];
}
