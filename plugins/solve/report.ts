import { judgeFacts } from "../../app/verdict/facts.ts";
import { shownPath } from "../../app/system/files.ts";
import { EMBEDDED } from "../../catalogs/solve/embedded.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { joined } from "../../report/messages.ts";
import type { TextLine } from "../../report/model.ts";
import type { GateResult } from "../gate/mod.ts";
import { closingFacts, type Court } from "./judging.ts";
import { words } from "./messages.ts";
import type { Candidate, Price, SolveResult, SolveSettings, Spent } from "./model.ts";

const FAULT_LINES = 12;
const VERDICTS = ["PASS", "FAIL", "INVALID"] as const;
const SHOWN_FIELDS = {
  "solucion.no_termina_el_proceso": ["candidato", "nombre"],
  "solucion.no_importa_al_corredor": ["candidato", "modulo"],
  "solucion.no_reescribe_el_codigo": ["candidato", "modificado"],
};

export interface History {
  /** The first holds the target as it was found. */
  readonly rounds: Candidate[][];
  readonly spent: readonly Spent[];
  /** Requests that brought no reply. */
  readonly problems: Diagnostic[];
  escalations: number;
  /** What kept the loop from its end. */
  stoppedBy?: Diagnostic;
}

/** The gate's own report, on a contract that no model was asked about. */
export function refusedResult({ report, facts }: GateResult): SolveResult {
  const json = { ...report.sensed?.json, verdict: "INVALID", attempts: 0, escalations: 0, written: false };
  return { verdict: "INVALID", facts, report: { ...report, exitCode: 2, sensed: { ...report.sensed, json } } };
}

export function resultOf(
  history: History,
  winner: Candidate | undefined,
  court: Court,
  settings: SolveSettings,
): SolveResult {
  const { rounds, spent, escalations, stoppedBy } = history, { contract, project, lang } = court;
  const last = rounds.at(-1)!, facts = closingFacts(last, winner, court), judged = judgeFacts(EMBEDDED, facts, project);
  // A shadow can forgive the lack of a winner, and cannot make one.
  const exitCode = stoppedBy ? 2 : judged.exitCode || (winner ? 0 : 1), verdict = VERDICTS[exitCode];
  const target = shownPath(contract.target!), attempts = rounds.length - 1, written = Boolean(winner) && attempts > 0;
  const tokens = { input: sumOf(spent, (each) => each.input), output: sumOf(spent, (each) => each.output) };
  const cost = costOf(spent, (each) => each.price),
    costIfLarge = spent[1]?.price && costOf(spent, () => spent[1].price);
  const problems = [
    ...new Map([...history.problems, ...stoppedBy ? [stoppedBy] : []].map((each) => [each.message.en, each])).values(),
  ];
  const json = {
    verdict,
    contract: contract.file,
    target,
    written,
    winner: winner?.id ?? null,
    attempts,
    escalations,
    tokens,
    cost_usd: cost ?? null,
    cost_at_large_price_usd: costIfLarge ?? null,
    sandboxed: !settings.isUnsandboxed,
    models: spent.map(({ provider, model, rounds, input, output }) => ({
      provider,
      model,
      attempts: rounds,
      tokens: { input, output },
    })),
    candidates: rounds.flat().map(candidateJson),
    problems: problems.map(({ message }) => message[lang]),
  };
  const lines = [
    ...rounds.flat().map(candidateLine),
    ...winner ? [] : last[0].faults.join("\n").split("\n").slice(-FAULT_LINES).map((line) => `  | ${line}`.trimEnd()),
    ...problems.map(({ message, help }): TextLine => ({
      tone: "warning",
      text: help ? joined(message, "; ", help) : message,
    })),
    { tone: winner ? "good" : "bad", text: joined(`${verdict} ${contract.file}: `, ending(winner, target)) } as const,
    words.totals(attempts, escalations, tokens.input, tokens.output),
    cost === undefined ? words.costUnknown : words.cost(cost),
    ...costIfLarge === undefined ? [] : [words.costIfLarge(costIfLarge)],
    ...cautions(winner, settings),
  ];
  return { verdict, facts, report: { ...judged, exitCode, sensed: { lines, json, fields: SHOWN_FIELDS } } };
}

function ending(winner: Candidate | undefined, target: string): Diagnostic["message"] {
  if (!winner) return words.untouched(target);
  return winner.id === "0" ? words.passedAlready(target) : words.written(target, winner.id);
}

function cautions(winner: Candidate | undefined, { isUnsandboxed }: SolveSettings): TextLine[] {
  const texts = [isUnsandboxed && words.unsandboxed, winner?.facts.solucion_control.length === 0 && words.noControl];
  return texts.flatMap((text) => text ? [{ tone: "warning", text } as const] : []);
}

function sumOf(spent: readonly Spent[], amount: (each: Spent) => number): number {
  return spent.reduce((sum, each) => sum + amount(each), 0);
}

/** Unknown if a model with no price spent anything. */
function costOf(spent: readonly Spent[], priceOf: (each: Spent) => Price | undefined): number | undefined {
  const used = spent.filter(({ input, output }) => input + output > 0);
  if (!used.every(priceOf)) return undefined;
  return Math.round(sumOf(used, (each) => each.input * priceOf(each)!.input + each.output * priceOf(each)!.output)) /
    1e6;
}

function candidateJson({ id, model, trial, against, faults }: Candidate): Record<string, unknown> {
  const gate = trial && { verdict: trial.gate.verdict, stage: trial.gate.stage };
  return { id, model, gate: gate ?? null, complexity: trial?.complexity ?? null, against, faults };
}

export function candidateLine({ id, model, trial, against }: Candidate): TextLine {
  const who = joined(`${id.padEnd(4)} `, model || words.asFound, ": ");
  if (trial && against.length === 0) {
    const { cyclomatic, nesting_depth, lines } = trial.complexity;
    return joined("✓ ", who, words.complexity(cyclomatic, nesting_depth, lines));
  }
  const stages = trial?.gate.failed_stages.map(({ stage }) => stage) ?? ["no-code"];
  return joined("✗ ", who, [...stages, ...against.filter((id) => id !== "solucion.pasa_el_gate")].join(", "));
}
