/** The gate for a whole change: the contracts that it touches, those that it deletes, and the audits. */
import { join } from "node:path";
import { Refusal } from "../../app/refusal.ts";
import { decide } from "../../app/verdict/decide.ts";
import { type Facts, judgeFacts } from "../../app/verdict/facts.ts";
import { shownPath } from "../../app/system/files.ts";
import { INSPECTED_LANGUAGES } from "../../profiles/inspection.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { JudgeReport, TextLine } from "../../report/model.ts";
import { observeAudits } from "../policy/mod.ts";
import { asOf } from "./adjustments.ts";
import { MEASURES, SHOWN_FIELDS } from "./catalog.ts";
import { budgetChanges, type Change, changeSince, earlierSelf, isTouched, lossFacts } from "./change.ts";
import type { Contract } from "./contract.ts";
import { merged } from "./facts.ts";
import { isFile } from "./files.ts";
import { findContracts, treeAround } from "./find.ts";
import { messages, words } from "./messages.ts";
import { EXIT_CODES, type FailedStage, outcomeOf } from "./outcome.ts";
import { type GateResult, linesOf, summaryOf } from "./report.ts";
import { authorityOf, gateContracts, type Gated, type GateOptions } from "./run.ts";
import { needsSignature } from "./seal.ts";

export interface ChangeOptions extends GateOptions {
  /** Every contract, touched or not. */
  readonly all?: boolean;
  /** Mutants tested at once. */
  readonly jobs?: number;
}

interface Part {
  readonly report: JudgeReport;
  readonly facts: Facts;
  readonly failed: readonly FailedStage[];
}

export async function gateChange(options: ChangeOptions): Promise<GateResult> {
  const { base, all, lang = "es" } = options;
  if (base === undefined) throw new Refusal("uso_invalido", messages.noBase());
  const authority = await authorityOf(options.root ?? treeAround(".") ?? ".", options);
  const change = await changeSince(authority, authority.commit!), contracts = findContracts(change.root);
  if (contracts.length + change.before.length === 0) {
    throw new Refusal("sin_medidas_aplicables", messages.noContracts(change.root));
  }
  const touched = contracts.filter((contract) => all || isTouched(contract, change));
  const losses = await lossPart(contracts, change);
  const unsigned = touched.filter((contract) => !needsSignature(contract, change));
  const { gated, project } = await gateContracts(
    touched,
    change,
    options,
    (contract) => unsigned.some(({ path }) => path === contract.path) ? budgetChanges(contract, change) : {},
  );
  const facts = merged(gated.map((each) => each.facts)), report = judgeFacts(MEASURES, facts, project);
  const failed = [...gated.map(({ outcome }) => outcome), outcomeOf(report, "function")].flatMap((each) =>
    each.failed_stages
  );
  const audits = await auditPart(
    contracts,
    gated.filter(({ contract }) => touched.some(({ path }) => path === contract.path)),
    change,
    options.jobs,
  );

  const parts = [{ report, facts, failed }, losses, ...audits ? [audits] : []];
  const stages = [
    ...Map.groupBy(parts.flatMap((part) => part.failed), ({ stage, verdict }) => `${verdict} ${stage}`).values(),
  ]
    .map((same) => ({ ...same[0], measures: [...new Set(same.flatMap(({ measures }) => measures))] }));
  const worst = stages.find(({ verdict }) => verdict === "INVALID") ?? stages.at(0);
  const outcome = { verdict: worst?.verdict ?? "PASS", stage: worst?.stage ?? "all", failed_stages: stages };
  const lines = [
    words.touched(touched.length, contracts.length, base),
    ...linesOf(gated, lang),
    ...reviewLines(unsigned, change),
    ...(losses.facts.contrato_excepcion ?? []).map(words.exception),
    ...audits?.report.sensed?.lines ?? [{ tone: "warning", text: words.noAudits } as const],
  ];
  const summaries = gated.map(summaryOf);
  const sensed = {
    lines,
    json: { ...outcome, base, contracts: summaries, audits: audits?.report.sensed?.json },
    fields: { ...SHOWN_FIELDS, ...audits?.report.sensed?.fields },
  };
  return {
    ...outcome,
    contracts: summaries,
    facts: merged(parts.map((part) => part.facts)),
    report: {
      ...report,
      exitCode: EXIT_CODES[outcome.verdict],
      verdicts: parts.flatMap((part) => part.report.verdicts),
      errors: parts.flatMap((part) => part.report.errors),
      sensed,
    },
  };
}

/** Where there are keys, only a signed exception excuses a loss; where there are none, a shadow of the base does. */
async function lossPart(contracts: readonly Contract[], change: Change): Promise<Part> {
  const { project, root, commit, trusted } = change, facts = await lossFacts(contracts, change);
  const report = judgeFacts(
    MEASURES,
    facts,
    project && trusted.size === 0 ? await asOf(project, root, commit) : undefined,
  );
  return { report, facts, failed: outcomeOf(report, "function").failed_stages };
}

/** Only a contract that passes is mutated: the command of one that does not may be nobody's to trust. */
async function auditPart(
  all: readonly Contract[],
  touched: readonly Gated[],
  change: Change,
  jobs?: number,
): Promise<Part | undefined> {
  if (!all.some(({ target }) => isFile(target) && INSPECTED_LANGUAGES.includes(languageOfFile(target)!))) return;
  const { project, root, commit } = change;
  const mutate = touched.filter(({ contract, outcome }) => contract.kind === "function" && outcome.verdict === "PASS")
    .map(({ contract }) => contract.path);
  const approved = project && await asOf(project, root, commit, (id) => /^(politica|mutacion|proceso)\./.test(id));
  const observed = await observeAudits(root, { audits: ["composition", "annotations", "mutation"], mutate, jobs });
  const report = decide(observed, approved), verdict = (["PASS", "FAIL", "INVALID"] as const)[report.exitCode];
  const measures = outcomeOf(report, "function").failed_stages.flatMap((stage) => stage.measures);
  return {
    report,
    facts: observed.facts,
    failed: verdict === "PASS" ? [] : [{ stage: "audits", verdict, measures }],
  };
}

/** What a person has to look at, since no signature speaks for it. */
function reviewLines(unsigned: readonly Contract[], change: Change): TextLine[] {
  const equivalents = join(change.root, "equivalentes.json");
  const changed = unsigned.map((contract): [string, string[]] => {
    const { data, tests = "", file } = contract, before = earlierSelf(contract, change)?.data ?? data;
    const keys = Object.keys({ ...before, ...data }).filter((key) =>
      JSON.stringify(before[key]) !== JSON.stringify(data[key])
    );
    return [file, [...keys, ...change.paths.has(tests) ? [shownPath(tests)] : []]];
  });
  if (change.paths.has(equivalents)) changed.push(["equivalentes.json", [shownPath(equivalents)]]);
  return changed.filter(([, what]) => what.length > 0)
    .map(([file, what]) => ({ tone: "warning", text: words.termsChanged(file, what.join(", ")) }));
}
