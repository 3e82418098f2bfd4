import type { Project } from "../../app/project/project.ts";
import { type Facts, judgeFacts } from "../../app/verdict/facts.ts";
import { type Lang, say } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { isForgiven, type Judgement } from "../../core/judge.ts";
import type { JudgeReport, TextLine } from "../../report/model.ts";
import { MEASURES, RULE_OF_KEY, RULES, SHOWN_FIELDS, WARNINGS } from "./catalog.ts";
import { type Contract, parseContract, readContract } from "./contract.ts";
import { merged, witnessesOf } from "./facts.ts";
import { textAt } from "./files.ts";
import { senseContract } from "./lint_facts.ts";

export interface LintOptions {
  readonly project?: Project;
  /** Of the wording inside rows and findings; Spanish unless given. */
  readonly lang?: Lang;
}

export interface LintFinding {
  readonly level: "error" | "warn";
  readonly rule: string;
  readonly msg: string;
  readonly file: string;
  readonly line: number;
}

export interface LintResult {
  readonly report: JudgeReport;
  readonly facts: Facts;
  readonly findings: readonly LintFinding[];
}

export function lintContracts(paths: readonly string[], options: LintOptions = {}): Promise<LintResult> {
  return lint(paths.map(readContract).map((contract) => [contract, textAt(contract.tests)]), options);
}

/** Reads no file. Without `testCode`, the rules about the tests do not apply. */
export function lintContractText(text: string, testCode?: string, options: LintOptions = {}): Promise<LintResult> {
  return lint([[parseContract(text, "task.md"), testCode]], options);
}

async function lint(all: [Contract, string | undefined][], { project, lang = "es" }: LintOptions): Promise<LintResult> {
  const sensed: Facts[] = [], contracts = all.map(([contract]) => contract);
  for (const [contract, testCode] of all) sensed.push((await senseContract(contract, testCode, lang)).facts);
  const facts = merged(sensed), judged = judgeFacts(MEASURES, facts, project);
  const errors = findingsOf(judged, "error", contracts, lang), warnings = warningsOf(facts, contracts, lang);
  const findings = [...errors, ...warnings];
  const json = {
    ...contracts.length === 1 && { file: contracts[0].file },
    errors: findings.filter(({ level }) => level === "error").length,
    warnings: findings.filter(({ level }) => level === "warn").length,
    findings,
  };
  // The witnesses below spell each error out, so here they are only counted under their rules.
  const counts = [...Map.groupBy(errors.filter(({ level }) => level === "error"), ({ rule }) => rule)]
    .map(([rule, { length }]): TextLine => ({ tone: "bad", text: `error ${rule} (${length})` }));
  const report = {
    ...judged,
    sensed: { lines: [...counts, ...warnings.map(warningLine)], json, fields: SHOWN_FIELDS },
  };
  return { report, facts, findings };
}

export function warningsOf(facts: Facts, contracts: readonly Contract[], lang: Lang): LintFinding[] {
  return findingsOf(judgeFacts(WARNINGS, facts), "warn", contracts, lang);
}

export function warningLine({ rule, msg, file, line }: LintFinding): TextLine {
  const rest = `${rule} ${file}:${line}: ${msg}`;
  return { tone: "warning", text: say(`aviso ${rest}`, `warning ${rest}`) };
}

/** One for each witness. A measure of the project's own is a rule under its id. */
function findingsOf(
  judged: Judgement,
  level: LintFinding["level"],
  contracts: readonly Contract[],
  lang: Lang,
): LintFinding[] {
  return judged.verdicts.flatMap((verdict) => {
    const { id, porque } = verdict.measure, [rule, ...fields] = RULES[id] ?? [id];
    const why = lang === "en" ? verdict.english?.porque ?? porque : porque;
    return witnessesOf(verdict).map((row) => {
      const cell = (field: string): string => displayed(row.get(field) ?? "").replace(/\s*\n\s*/g, " ");
      const isGroup = contracts.some(({ file, kind }) => file === cell("archivo") && kind === "group");
      const ofKind = isGroup && rule === "tc-required" ? "tc-group-required" : rule;
      const details = fields.filter(cell).map((field) => `${field}=${cell(field)}`).join(", ");
      return {
        level: isForgiven(verdict) ? "warn" : level,
        rule: rule === "tc-schema" ? RULE_OF_KEY[cell("clave")] ?? rule : ofKind,
        msg: details ? `${why} (${details})` : why,
        file: cell("archivo"),
        line: Number(cell("linea")) || 1,
      };
    });
  });
}
