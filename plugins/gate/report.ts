import { dirname } from "node:path";
import type { Project } from "../../app/project/project.ts";
import { relativePath } from "../../app/system/files.ts";
import type { Decision, Facts } from "../../app/verdict/model.ts";
import type { Lang } from "../../core/diagnostic.ts";
import type { JudgeReport, TextLine } from "../../report/model.ts";
import { outputLine } from "../../report/text/terminal.ts";
import type { SensedTarget } from "./code_facts.ts";
import { BUDGET_METRICS, type Contract } from "./contract.ts";
import { judged, merged } from "./facts.ts";
import { warningLines } from "./lint.ts";
import { words } from "./messages.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { hasPerimeter } from "./perimeter.ts";
import type { Basis } from "./test_count.ts";

export interface Gated extends SensedTarget {
  readonly contract: Contract;
  readonly decision: Decision;
  readonly outcome: Outcome;
}

export interface Run {
  /** Children before their groups. */
  readonly gated: readonly Gated[];
  /** Less whatever it changes in the gate without approval. */
  readonly project?: Project;
}

/** One contract, as `--json` gives it. */
export interface ContractSummary extends Outcome {
  readonly contract: string;
  readonly function?: string;
  readonly metrics?: Readonly<Record<string, number>>;
  readonly budget?: Readonly<Record<string, number>>;
  /** Missing when the command was not run. */
  readonly tests_run?: number;
  readonly judged_by?: Basis;
  /** The end of what the command printed, if its stage failed. */
  readonly output?: string;
  readonly children?: readonly string[];
}

export interface GateResult extends Outcome {
  readonly report: JudgeReport;
  readonly facts: Facts;
  /** Each contract that was gated, children before their groups. */
  readonly contracts: readonly ContractSummary[];
}

const OUTPUT_LINES = 30;

/** The report of the last contract, with the witnesses of all those under it. */
export function gateResult({ gated, project }: Run, lang: Lang): GateResult {
  const facts = merged(gated.map((each) => each.facts));
  const last = gated.at(-1)!;
  const whole = gated.length === 1 ? last.decision : judged(facts, project);
  // A shadow's cap may hold for each child, and not for all of them together.
  const deciding = last.decision.exitCode === 0 ? whole : last.decision;
  const outcome = outcomeOf(deciding, last.contract.kind);
  const contracts = gated.map((each) => summaryOf(each, lang));
  const json = { ...contracts.at(-1), ...outcome, ...gated.length > 1 && { contracts } };
  const sensed = { ...whole.sensed, lines: linesOf(gated, lang), json };
  return { ...outcome, facts, contracts, report: { ...whole, exitCode: deciding.exitCode, sensed } };
}

export function summaryOf({ contract, outcome, facts, function: found }: Gated, lang: Lang): ContractSummary {
  const ran = facts.contrato_corrida?.at(0);
  const failed = outcome.failed_stages.some(({ stage }) => stage.endsWith("-tests"));
  return {
    ...outcome,
    contract: contract.file,
    ...found && {
      function: found.name,
      metrics: Object.fromEntries(Object.values(BUDGET_METRICS).map((metric) => [metric, found[metric]])),
      budget: contract.budget,
    },
    ...ran && { judged_by: ran.segun as Basis },
    ...ran && { tests_run: ran.pruebas, ...failed && { output: lang === "en" && ran.salida_en || ran.salida } },
    ...contract.kind === "group" &&
      { children: contract.children.map((path) => relativePath(dirname(contract.path), path)) },
  };
}

export function linesOf(all: readonly Gated[], lang: Lang): TextLine[] {
  return all.flatMap((gated): TextLine[] => {
    const { contract, facts } = gated;
    const { verdict, stage, failed_stages, tests_run, judged_by, output } = summaryOf(gated, lang);
    const stages = verdict === "PASS" ? stage : failed_stages.map((each) => each.stage).join(", ");
    const seal = facts.contrato_sello?.at(0);
    const notes = [
      tests_run === undefined && words.notRun,
      verdict === "PASS" && judged_by !== "report" && words.byExitCode,
      hasPerimeter(contract) && !facts.contrato_tocado && words.unbounded,
      !seal && verdict === "PASS" && words.unsigned,
      seal?.firma === "confiable" && words.signedBy(seal.firmante),
      seal?.claves_de_confianza === 0 && words.noTrustedKeys,
      ...(facts.contrato_excepcion ?? []).map(words.exception),
    ];
    return [
      { tone: verdict === "PASS" ? "good" : "bad", text: `${verdict} ${contract.file} (${stages})` },
      ...notes.flatMap((text) => typeof text === "object" ? [{ tone: "quiet", text } as const] : []),
      ...(output ? output.split("\n").slice(-OUTPUT_LINES) : []).map(outputLine),
      ...warningLines(gated.decision, lang),
    ];
  });
}
