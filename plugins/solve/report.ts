import { shownPath } from "../../app/system/files.ts";
import { VERDICT_WORDS } from "../../app/verdict/decide.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/solve/embedded.ts";
import type { Diagnostic, Message } from "../../core/diagnostic.ts";
import { measureName } from "../../core/names.ts";
import { joined, listed, worded } from "../../report/messages.ts";
import type { JudgeReport, Sensed, TextLine } from "../../report/model.ts";
import { outputLine } from "../../report/text/terminal.ts";
import type { GateResult } from "../gate/mod.ts";
import type { Price } from "./input.ts";
import { closingFacts, isAdmitted } from "./judging.ts";
import { words } from "./messages.ts";
import type { Candidate, History, Task, Tier } from "./model.ts";

const FAULT_LINES = 12;

/** The gate's own report, on a contract that no model was asked about. */
export function refusalOf({ report }: GateResult): JudgeReport {
  const json = { ...report.sensed?.json, verdict: "INVALID", attempts: 0, escalations: 0, written: false };
  return { ...report, exitCode: 2, sensed: { ...report.sensed, json } };
}

export function observationOf(history: History, task: Task): Observation {
  const { rounds, winner, stoppedBy } = history;
  return {
    kind: "observation",
    catalog: CATALOG,
    facts: { ...closingFacts(rounds.at(-1)!, winner, task), ...runFacts(stoppedBy, task) },
    tell: ({ exitCode }) => accountOf(history, VERDICT_WORDS[exitCode], task),
  };
}

export function runFacts(stoppedBy: Diagnostic | undefined, { contract }: Pick<Task, "contract">): Rows {
  const { es = "", en = "" } = stoppedBy?.message ?? {};
  return { solucion_corrida: [{ archivo: contract.file, impedimento: es, impedimento_en: en }] };
}

function accountOf(history: History, verdict: string, { contract, settings, context }: Task): Sensed {
  const { rounds, tiers, winner, escalations, stoppedBy } = history;
  const target = shownPath(contract.target!);
  const attempts = rounds.length - 1;
  const input = sumOf(tiers, ({ spent }) => spent.input);
  const output = sumOf(tiers, ({ spent }) => spent.output);
  const cost = costOf(tiers, ({ price }) => price);
  const costIfLarge = tiers[1]?.price && costOf(tiers, () => tiers[1].price);
  const problems = new Map([...history.problems, ...stoppedBy ? [stoppedBy] : []].map((it) => [it.message.en, it]));
  const json = {
    verdict,
    contract: contract.file,
    target,
    written: Boolean(winner) && attempts > 0,
    winner: winner?.id ?? null,
    attempts,
    escalations,
    tokens: { input, output },
    cost_usd: cost ?? null,
    cost_at_large_price_usd: costIfLarge ?? null,
    sandboxed: !settings.isUnsandboxed,
    models: tiers.map(tierJson),
    candidates: rounds.flat().map(candidateJson),
    problems: [...problems.values()].map(({ message }) => message[context.lang]),
  };
  const lastFaults = winner ? [] : rounds.at(-1)![0].faults.join("\n").split("\n").slice(-FAULT_LINES);
  const lines: TextLine[] = [
    ...rounds.flat().map(candidateLine),
    ...lastFaults.map(outputLine),
    ...problems.values().map(worded).map(warning),
    { tone: winner ? "good" : "bad", text: joined(`${verdict} ${contract.file}: `, ending(winner, target)) },
    words.totals(attempts, escalations, input, output),
    cost === undefined ? words.costUnknown : words.cost(cost),
  ];
  if (costIfLarge !== undefined) lines.push(words.costIfLarge(costIfLarge));
  if (settings.isUnsandboxed) lines.push(warning(words.unsandboxed));
  if (winner?.facts.solucion_control?.length === 0) lines.push(warning(words.noControl));
  return { lines, json };
}

function ending(winner: Candidate | undefined, target: string): Message {
  if (!winner) return words.untouched(target);
  return winner.id === "0" ? words.passedAlready(target) : words.written(target, winner.id);
}

function warning(text: Message): TextLine {
  return { tone: "warning", text };
}

function sumOf(tiers: readonly Tier[], amount: (tier: Tier) => number): number {
  return tiers.reduce((sum, tier) => sum + amount(tier), 0);
}

/** Unknown if a model with no price spent anything. */
function costOf(tiers: readonly Tier[], priceOf: (tier: Tier) => Price | undefined): number | undefined {
  const used = tiers.filter(({ spent }) => spent.input + spent.output > 0);
  if (!used.every(priceOf)) return undefined;
  const microdollars = sumOf(used, (tier) => {
    const [input, output] = priceOf(tier)!;
    return tier.spent.input * input + tier.spent.output * output;
  });
  return Math.round(microdollars) / 1e6;
}

function tierJson({ provider, spent: { rounds, input, output }, fallbacks }: Tier): object {
  return { provider: provider.name, model: provider.model, attempts: rounds, tokens: { input, output }, fallbacks };
}

function candidateJson({ id, model, trial, against, faults }: Candidate): object {
  const gate = trial && { verdict: trial.gate.verdict, stage: trial.gate.stage };
  return { id, model, gate: gate ?? null, complexity: trial?.complexity ?? null, against, faults };
}

function candidateLine(candidate: Candidate): TextLine {
  const who = joined(`${candidate.id.padEnd(4)} `, candidate.model || words.asFound, ": ");
  if (!isAdmitted(candidate)) return joined("✗ ", who, listed(candidate.reasons.map(measureName)));
  const { cyclomatic, nesting_depth, lines } = candidate.trial!.complexity;
  return joined("✓ ", who, words.complexity(cyclomatic, nesting_depth, lines));
}
