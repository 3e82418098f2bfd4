/** The gate for a whole change: the contracts that it touches, those that it deletes, and the audits. */
import { join } from "node:path";
import { EQUIVALENTS_FILES } from "../../app/project/locate.ts";
import { Refusal } from "../../app/refusal.ts";
import { shownPath } from "../../app/system/files.ts";
import { quoted } from "../../app/system/quote.ts";
import { decide, VERDICT_WORDS } from "../../app/verdict/decide.ts";
import { notesById } from "../../app/verdict/measures.ts";
import type { Decision, Observation } from "../../app/verdict/model.ts";
import type { Rows } from "../../catalogs/gate/embedded.ts";
import { INSPECTED_LANGUAGES } from "../../profiles/inspection.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { ExitCode, TextLine } from "../../report/model.ts";
import { asOf } from "./adjustments.ts";
import {
  budgetChanges,
  type Change,
  changeSince,
  earlierSelf,
  isTouched,
  lossFacts,
  uncoveredSources,
} from "./change.ts";
import type { Contract } from "./contract.ts";
import { judged, merged } from "./facts.ts";
import { isFile } from "./files.ts";
import { findContracts, treeAround } from "./find.ts";
import { messages, words } from "./messages.ts";
import { type FailedStage, type Outcome, outcomeOf } from "./outcome.ts";
import { type GateResult, linesOf, summaryOf } from "./report.ts";
import { authorityOf, gateContracts, type GateOptions } from "./run.ts";
import { needsSignature } from "./seal.ts";

const UNCOVERED_SHOWN = 5;

interface ChangeOptions extends GateOptions {
  readonly base: string;
  /** Every contract, touched or not. */
  readonly all?: boolean;
  /** Audits the tree, and mutates the targets of the contracts at these paths. */
  audit(root: string, mutate: readonly string[]): Promise<Observation>;
}

export async function gateChange(options: ChangeOptions): Promise<GateResult> {
  const { base, all, lang = "es" } = options;
  const authority = await authorityOf(options.root ?? treeAround(".") ?? ".", options);
  const change = await changeSince(authority, authority.commit!);
  const contracts = findContracts(change.root, false);
  if (contracts.length + change.before.length === 0) {
    throw new Refusal("sin_medidas_aplicables", messages.noContracts(change.root));
  }
  const touched = contracts.filter((contract) => all || isTouched(contract, change));
  const unsigned = touched.filter((contract) => !needsSignature(contract, change));
  const lost = await lossFacts(contracts, change);
  // Where there are keys, only a signed exception excuses a loss; where there are none, a shadow of the base does.
  const { root, commit, project: whole, trusted } = change;
  const losses = judged(lost, whole && trusted.size === 0 ? await asOf(whole, root, commit) : undefined);
  const budgets = (contract: Contract): Rows =>
    unsigned.some(({ path }) => path === contract.path) ? budgetChanges(contract, change) : {};
  const { gated, project } = await gateContracts(touched, change, options, budgets);
  const facts = merged(gated.map((each) => each.facts));
  const decision = judged(facts, project);
  const failed = [...gated.map(({ outcome }) => outcome), outcomeOf(decision), outcomeOf(losses)]
    .flatMap((each) => each.failed_stages);

  // Only a contract that passes is mutated: the command of one that does not may be nobody's to trust.
  const passed = gated.filter(passes).map(({ contract }) => contract.path);
  const mutate = touched.filter(({ kind, path }) => kind === "function" && passed.includes(path)).map(({ path }) =>
    path
  );
  const audited = contracts.some(isAuditable) ? await options.audit(root, mutate) : undefined;
  const audits = audited && await judgeAudits(audited, change);
  if (audits && audits.exitCode !== 0) {
    const measures = audits.failedStages.flatMap((stage) => stage.measures);
    failed.push({ stage: "audits", verdict: VERDICT_WORDS[audits.exitCode], measures });
  }

  const parts = [decision, losses, ...audits ? [audits] : []];
  const outcome = worstOutcome(failed);
  const summaries = gated.map((each) => summaryOf(each, lang));
  const uncovered = uncoveredSources(contracts, change).map(shownPath);
  const lines = [
    words.touched(touched.length, contracts.length, base),
    ...coverageLines(contracts, change, uncovered, base),
    ...linesOf([...gated.filter((each) => !passes(each)), ...gated.filter(passes)], lang),
    ...reviewLines(unsigned, change),
    ...(lost.contrato_excepcion ?? []).map(words.exception),
    ...audits?.sensed?.lines ?? [{ tone: "warning", text: words.noAudits } as const],
  ];
  const report = {
    ...decision,
    exitCode: VERDICT_WORDS.indexOf(outcome.verdict) as ExitCode,
    verdicts: parts.flatMap((part) => part.verdicts),
    errors: parts.flatMap((part) => part.errors),
    notes: new Map(parts.flatMap((part) => [...part.notes])),
    hints: parts.flatMap((part) => part.hints),
    sensed: {
      lines,
      json: { ...outcome, base, contracts: summaries, uncovered, audits: audits?.sensed?.json },
      fields: Object.assign({}, ...parts.map((part) => part.sensed?.fields)),
    },
  };
  return { ...outcome, contracts: summaries, facts: merged([facts, lost, audited?.facts ?? {}]), report };
}

function passes({ outcome }: { outcome: Outcome }): boolean {
  return outcome.verdict === "PASS";
}

/** A green here would otherwise be taken for a verdict on the whole change. */
function coverageLines(contracts: readonly Contract[], change: Change, uncovered: string[], base: string): TextLine[] {
  const command = `\`oracle check --base ${quoted(base)}\``;
  if (change.paths.size > 0 && !contracts.some((contract) => isTouched(contract, change))) {
    return [{ tone: "warning", text: words.nothingCovered(command) }];
  }
  if (uncovered.length === 0) return [];
  const left = uncovered.length - UNCOVERED_SHOWN;
  const files = uncovered.slice(0, UNCOVERED_SHOWN).join(", ") + (left > 0 ? ` (+${left})` : "");
  return [{ tone: "warning", text: words.partlyCovered(files, command) }];
}

function isAuditable({ target }: Contract): boolean {
  return isFile(target) && INSPECTED_LANGUAGES.includes(languageOfFile(target)!);
}

function worstOutcome(failed: readonly FailedStage[]): Outcome {
  const alike = Map.groupBy(failed, ({ stage, verdict }) => `${verdict} ${stage}`);
  const stages = [...alike.values()].map((same) => ({
    ...same[0],
    measures: [...new Set(same.flatMap(({ measures }) => measures))],
  }));
  const worst = stages.find(({ verdict }) => verdict === "INVALID") ?? stages.at(0);
  return { verdict: worst?.verdict ?? "PASS", stage: worst?.stage ?? "all", failed_stages: stages };
}

async function judgeAudits(observation: Observation, { project, root, commit }: Change): Promise<Decision> {
  const builtIn = notesById(observation.catalog);
  return decide(observation, project && await asOf(project, root, commit, (id) => builtIn.has(id)));
}

/** What a person has to look at, since no signature speaks for it. */
function reviewLines(unsigned: readonly Contract[], change: Change): TextLine[] {
  const changed = new Map(unsigned.map((contract) => [contract.file, changedTerms(contract, change)]));
  for (const name of EQUIVALENTS_FILES) {
    const path = join(change.root, name);
    if (change.paths.has(path)) changed.set(name, [shownPath(path)]);
  }
  return [...changed].filter(([, terms]) => terms.length > 0)
    .map(([file, terms]) => ({ tone: "warning", text: words.termsChanged(file, terms.join(", ")) }));
}

function changedTerms(contract: Contract, change: Change): string[] {
  const { data, tests = "" } = contract;
  const before = earlierSelf(contract, change)?.data ?? data;
  const differs = (key: string): boolean => JSON.stringify(before[key]) !== JSON.stringify(data[key]);
  return [...Object.keys({ ...before, ...data }).filter(differs), ...change.paths.has(tests) ? [shownPath(tests)] : []];
}
