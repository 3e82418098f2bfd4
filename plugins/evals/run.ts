/** Tier 1. The checks judge each answer; their witnesses become rows, which the budget's measures judge. */
import type { Context } from "../../app/plugin/plugin.ts";
import { FACTS } from "../../app/plugin/shared_params.ts";
import type { Project } from "../../app/project/project.ts";
import { decide, witnessesOf } from "../../app/verdict/decide.ts";
import type { Decision, Observation } from "../../app/verdict/model.ts";
import type { Rows } from "../../catalogs/evals/embedded.ts";
import { objections } from "../../core/judge.ts";
import { joined } from "../../report/messages.ts";
import type { TextLine } from "../../report/model.ts";
import type { Answer } from "./agent/agent.ts";
import { IS_OBJECT } from "./contract.ts";
import { type Case, placeOf } from "./dataset.ts";
import type { EvalInput } from "./input.ts";
import { messages } from "./messages.ts";
import { type Eval, openEval } from "./open.ts";
import { RUN_SCHEMA, saveRun } from "./saved.ts";
import { answerFacts } from "./sense.ts";
import { atStage, type Findings, observed, orStopped, TIER_1 } from "./stages.ts";
import { type Violation, violationsOf } from "./violations.ts";

const LINES_SHOWN = 50;

interface Result {
  readonly case: Case;
  readonly rounds: number;
  readonly passedRounds: number;
  readonly violations: readonly Violation[];
}

export function runEval(input: EvalInput, context: Context): Promise<Observation> {
  return orStopped(async () => {
    const opened = await openEval(input, context);
    const findings = await checkAnswers(opened, await opened.ask(opened.cases), context);
    const hints = opened.contract.needsJudge ? [...findings.hints, messages.judgeNotRun()] : findings.hints;
    return observed(TIER_1, { ...findings, hints });
  });
}

/** `more` is judged with the rest. */
export async function checkAnswers(
  opened: Eval,
  answers: readonly Answer[],
  context: Context,
  more: Rows = {},
): Promise<Required<Omit<Findings, "isCutShort">>> {
  const { contract: { skipped }, cases, save } = opened;
  const project = await context.projectIfAny();
  const rounds = answers.at(-1)?.round ?? 1;
  const areAllRead = (project?.ownMeasures.length ?? 0) > 0 || context.given({ wantsFacts: FACTS }).wantsFacts;
  const sensed = await answerFacts(answers, opened, areAllRead);
  const checked = decide(observed(TIER_1, { facts: sensed, without: skipped }), project);
  const violations = violationsOf(checked);
  const byCase = Map.groupBy(violations, ({ key }) => key);
  const results = cases.map((each): Result => {
    const own = byCase.get(each.key) ?? [];
    const passedRounds = rounds - new Set(own.map(({ round }) => round)).size;
    return { case: each, rounds, passedRounds, violations: own };
  });
  const json = resultsJson(opened, results, rounds);
  if (save) await atStage("save", context.lang, () => saveRun(save, json, answers));

  // Within the budget, the checks whose witnesses it weighed give no verdict. Past it they stay, to show why.
  const facts = { ...areAllRead ? sensed : witnessedFacts(sensed, checked), ...budgetFacts(opened, results), ...more };
  const isBorne = violations.length === 0 || isWithinBudget(facts, project);
  const borne = violations.filter(({ isBearable }) => isBorne && isBearable).map(({ measure }) => measure);
  const hasBareOutputs = violations.some(({ measure }) => checked.notes.get(measure)!.tags.includes(IS_OBJECT));
  return {
    facts,
    without: [...skipped, ...new Set(borne)],
    hints: [...opened.hints, ...hasBareOutputs ? [messages.bareOutputs()] : []],
    json,
    lines: resultLines(json, results, isBorne),
    hidden: rounds > 1 ? [] : ["intento"],
  };
}

/** Each built-in check reads one answer at a time, so a case that gave it no witness need not be judged again. */
function witnessedFacts(sensed: Rows, checked: Decision): Rows {
  if (checked.errors.length > 0) return sensed;
  const witnessed = new Set<unknown>(witnessesOf(checked).map(({ row }) => row.caso));
  // One answer stays, so that no check finds nothing measured.
  witnessed.add(sensed.eval_intento?.[0]?.caso);
  const kept = (rows: readonly object[]) => rows.filter((row) => "caso" in row && witnessed.has(row.caso));
  return Object.fromEntries(Object.entries(sensed).map(([relation, rows]) => [relation, kept(rows)]));
}

function isWithinBudget(facts: Rows, project?: Project): boolean {
  const weighed = decide(observed(TIER_1, { facts, without: ["hard", "soft"] }), project);
  return !objections(weighed).some(({ id }) => weighed.notes.get(id)?.tags.includes("budget"));
}

function budgetFacts({ contract }: Eval, results: readonly Result[]): Rows {
  return {
    eval_presupuesto: [contract.budget],
    eval_resultado: results.map(({ case: { file, line, key }, rounds, passedRounds }) => ({
      archivo: file,
      linea: line,
      caso: key,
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
  const failing = results.filter(({ violations }) => violations.length > 0);
  const passed = results.length - failing.length;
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
      violations: violations.map(({ check, detail, hard, round }) => ({ check, detail: detail.es, hard, round })),
    })),
    rounds,
    flaky: results.filter(isFlaky).map((result) => result.case.key),
    results: results.map(({ case: each, violations, passedRounds }) => ({
      id: each.key,
      // Only JSON shows it, and it costs as much as the checks.
      get sha256(): string {
        return each.sha256;
      },
      passed: violations.length === 0,
      passed_rounds: passedRounds,
      failed_checks: [...new Set(violations.map(({ check }) => check))],
    })),
  };
}

function resultLines(json: ReturnType<typeof resultsJson>, results: readonly Result[], isBorne: boolean): TextLine[] {
  const borne = (isBorne ? results : []).flatMap(({ case: { file, line, key }, violations }) =>
    violations.filter(({ isBearable }) => isBearable)
      .map(({ check, detail }) => messages.borne(joined(`${file}:${line} ${key}: ${check} `, detail)))
  );
  const flaky = results.filter(isFlaky).map((each) => messages.flaky(each.case.key, each.passedRounds, each.rounds));
  const warnings = [...flaky, ...borne];
  const more = warnings.length - LINES_SHOWN;
  return [
    messages.tally(json.eval, json.passed, json.cases, json.hard_violations, json.rounds),
    ...warnings.slice(0, LINES_SHOWN).map((text): TextLine => ({ tone: "warning", text })),
    ...more > 0 ? [messages.more(more)] : [],
  ];
}
