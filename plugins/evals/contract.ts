/** An eval contract: ccdd-gate's keys, and a few of ours. Its paths start from its own folder. */
import { dirname, resolve } from "node:path";
import { readFrontMatter } from "../../app/contracts/front_matter.ts";
import { absolute, readSource } from "../../app/system/files.ts";
import { builtInNotes } from "../../app/verdict/notes.ts";
import { CATALOG } from "../../catalogs/evals/embedded.ts";
import { Fault } from "../../core/diagnostic.ts";
import { suggest } from "../../core/suggest.ts";
import { Fields, flag, group, number, numberOr, shareOr, text, texts } from "./fields.ts";
import type { EvalInput } from "./input.ts";
import { messages } from "./messages.ts";
import { checkContractKeys } from "./stray_keys.ts";

export type AgentSpec =
  | { readonly kind: "function"; readonly path: string; readonly entry: string }
  | { readonly kind: "command"; readonly command: string; readonly folder: string }
  | { readonly kind: "recorded"; readonly path: string };

/** The tag of the check that an output is an object. As in ccdd-gate, it runs whichever checks are listed. */
export const IS_OBJECT = "object";

/** Those that a contract may choose: each is the tag of its measures. */
const CHECK_NAMES = [
  ...new Set(
    Object.values(CATALOG.measures).map(builtInNotes).flatMap(({ rule, tags }) => tags.filter((tag) => tag === rule)),
  ),
];

export type Contract = Readonly<ReturnType<typeof readContract>>;

const CONTRACT = {
  eval: text,
  intent: text,
  dataset: text,
  schema: text,
  deterministic_checks: texts,
  skip_checks: texts,
  budget: group({ pass_rate_min: shareOr(1), forbidden_violations_max: numberOr(0) }),
  timeout_seconds: number,
  require_cases_approval: flag,
  cases_sha256: text,
  judge: group({ required: flag }),
  ignore_keys: texts,
};

/** With those that are read only when the agent or the judge is needed. */
const KEYS = {
  "": [...Object.keys(CONTRACT), "target", "agent_entry", "agent_command", "agent_outputs", "rubric"],
  budget: ["pass_rate_min", "forbidden_violations_max"],
  judge: ["required", "model", "provider", "agreement_min", "kappa_min", "pass_rate_min"],
};

export function readContract(given: string) {
  const path = absolute(given);
  const source = readSource(path);
  const { data, lineOf } = readFrontMatter(source);
  const fields = new Fields(data, source.file, lineOf);
  const ignoredKeys = fields.read({ ignore_keys: texts }).ignore_keys;
  const unreadKeys = checkContractKeys(fields, KEYS, ignoredKeys);
  demand(fields, ["eval", "intent", "dataset", "budget"]);
  const { schema, budget, ...written } = fields.read(CONTRACT);
  return {
    path,
    fields,
    name: written.eval!,
    intent: written.intent!,
    dataset: beside(path, written.dataset!),
    schema: schema && beside(path, schema),
    /** The tags of the checks that do not count. */
    skipped: skippedChecks(fields, written),
    budget,
    seconds: written.timeout_seconds,
    needsApproval: written.require_cases_approval,
    approved: written.cases_sha256 ?? "",
    needsJudge: written.judge.required,
    ignoredKeys,
    unreadKeys,
  };
}

export function beside(contractPath: string, path: string): string {
  return resolve(dirname(contractPath), path);
}

export function agentOf({ path, fields }: Contract, choice: EvalInput): AgentSpec {
  if (choice.outputs !== undefined && choice.command !== undefined) throw new Fault(messages.commandAndOutputs());
  if (choice.outputs !== undefined) return { kind: "recorded", path: absolute(choice.outputs) };
  if (choice.command !== undefined) return { kind: "command", command: choice.command, folder: absolute(".") };
  const written = fields.read({ agent_outputs: text, agent_command: text, agent_entry: text });
  const { agent_outputs: outputs, agent_command: command, agent_entry: entry } = written;
  if ([outputs, command, entry].filter(Boolean).length > 1) {
    throw fields.fault([outputs ? "agent_outputs" : "agent_command"], messages.severalAgents());
  }
  if (outputs) return { kind: "recorded", path: beside(path, outputs) };
  if (command) return { kind: "command", command, folder: dirname(path) };
  demand(fields, ["target", "agent_entry"]);
  return { kind: "function", path: beside(path, fields.read({ target: text }).target!), entry: entry! };
}

function demand(fields: Fields, keys: readonly string[]): void {
  const missing = keys.filter((key) => (fields.data[key] ?? "") === "");
  if (missing.length > 0) throw fields.fault([missing[0]], messages.missingKeys(missing.join(", ")));
}

function skippedChecks(fields: Fields, written: Record<"deterministic_checks" | "skip_checks", string[]>): string[] {
  const [listed, skipped] = (["deterministic_checks", "skip_checks"] as const).map((key) => {
    const names = written[key];
    const unknown = names.find((name) => !CHECK_NAMES.includes(name));
    if (unknown === undefined) return names;
    throw fields.fault([key], { ...messages.unknownCheck(unknown), help: suggest(unknown, CHECK_NAMES) });
  });
  const chosen = listed.length === 0 ? CHECK_NAMES : listed.includes("groundedness") ? [...listed, "figures"] : listed;
  const unchosen = CHECK_NAMES.filter((name) => skipped.includes(name) || !chosen.includes(name));
  if (unchosen.length === CHECK_NAMES.length) throw fields.fault(["skip_checks"], messages.noChecks());
  return skipped.includes("schema") ? [...unchosen, IS_OBJECT] : unchosen;
}
