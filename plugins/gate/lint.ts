/** Whether a contract is complete, told as findings under the names of ccdd-gate's rules. */
import type { Context } from "../../app/plugin/plugin.ts";
import { standsRed, type Witness, witnessesOf } from "../../app/verdict/decide.ts";
import { namedCell } from "../../app/verdict/facts.ts";
import type { Decision, Observation, Row } from "../../app/verdict/model.ts";
import type { Rows } from "../../catalogs/gate/embedded.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import type { Sensed, TextLine } from "../../report/model.ts";
import { cellsIn } from "../../report/verdict.ts";
import { type Contract, parseContract, readContract } from "./contract.ts";
import { merged, termsObservation } from "./facts.ts";
import { textAt } from "./files.ts";
import { senseContract } from "./lint_facts.ts";
import { words } from "./messages.ts";

interface Finding {
  readonly level: "error" | "warn";
  readonly rule: string;
  readonly msg: string;
  readonly file: string;
  readonly line: number;
}

/** A wrong type under one of these keys has a rule of its own. */
const RULE_OF_KEY: Readonly<Record<string, string>> = {
  test_command: "tc-test-command",
  language: "tc-language",
  issue: "tc-issue-ref",
  target: "tc-target-atomic",
  children: "tc-group-children",
  integration_test_command: "tc-integration-command",
  conforms_to: "tc-group-specs",
  produces: "tc-group-specs",
};

export async function lintContracts(
  { paths }: { paths: readonly string[] },
  { lang }: Pick<Context, "lang">,
): Promise<Observation> {
  const contracts = paths.map(readContract);
  const sensed: Rows[] = [];
  for (const contract of contracts) sensed.push((await senseContract(contract, textAt(contract.tests))).facts);
  return { ...termsObservation(merged(sensed)), tell: (decision) => tellFindings(decision, contracts, lang) };
}

/** Reads no file. Without `testCode`, the rules about the tests do not apply. */
export async function lintContractText(text: string, testCode: string | undefined, lang: Lang): Promise<Observation> {
  const contract = parseContract(text, "task.md");
  const { facts } = await senseContract(contract, testCode);
  return { ...termsObservation(facts), tell: (decision) => tellFindings(decision, [contract], lang) };
}

function tellFindings(decision: Decision, contracts: readonly Contract[], lang: Lang): Sensed {
  const findings = witnessesOf(decision).map((witness) => findingOf(witness, contracts, lang));
  const errors = findings.filter(({ level }) => level === "error");
  // The witnesses below spell each error out, so here they are only counted under their rules.
  const counts = [...Map.groupBy(errors, ({ rule }) => rule)]
    .map(([rule, { length }]): TextLine => ({ tone: "bad", text: `error ${rule} (${length})` }));
  return {
    lines: [...counts, ...warningLines(decision, lang)],
    json: {
      ...contracts.length === 1 && { file: contracts[0].file },
      errors: errors.length,
      warnings: findings.length - errors.length,
      findings,
    },
  };
}

export function warningLines(decision: Decision, lang: Lang): TextLine[] {
  return witnessesOf({ ...decision, verdicts: [] }).map((witness) => {
    const { rule, file, line, msg } = findingOf(witness, [], lang);
    return { tone: "warning", text: words.warning(`${rule} ${file}:${line}: ${msg}`) };
  });
}

function findingOf(witness: Witness, contracts: readonly Contract[], lang: Lang): Finding {
  const { verdict, notes, row } = witness;
  return {
    level: notes.red !== "warns" && standsRed(verdict) ? "error" : "warn",
    rule: ruleOf(witness, contracts),
    msg: explained(witness, lang),
    file: cellText(row.archivo),
    line: Number(row.linea) || 1,
  };
}

/** The measure's reason, and the fields that it shows. */
export function explained({ verdict, notes, row }: Witness, lang: Lang): string {
  const why = (lang === "en" ? verdict.english?.porque : undefined) ?? verdict.measure.porque;
  const cells = cellsIn(lang, Object.entries(row));
  const shown = (notes.show ?? []).filter((field) => cellText(cells.get(field)) !== "");
  const details = shown.map((field) => namedCell(verdict, field, cellText(cells.get(field)), lang)).join(", ");
  return details ? `${why} (${details})` : why;
}

/** A measure of the project's own is a rule under its id. */
function ruleOf({ verdict, notes, row }: Witness, contracts: readonly Contract[]): string {
  const { rule = verdict.measure.id } = notes;
  if (rule === "tc-schema") return RULE_OF_KEY[String(row.clave)] ?? rule;
  const isGroup = contracts.some(({ file, kind }) => file === row.archivo && kind === "group");
  return isGroup && rule === "tc-required" ? "tc-group-required" : rule;
}

function cellText(value: Row[string] = ""): string {
  return typeof value === "number" ? String(value) : displayed(value).replace(/\s*\n\s*/g, " ");
}
