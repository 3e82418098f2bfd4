/** ccdd-gate's tools on contracts and projects. */
import { join } from "node:path";
import { nowUtc } from "../../app/system/clock.ts";
import { createFile, entryAt, shownPath } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { type Contract, findContracts, lintContractText, readContract, runGate } from "../../plugins/gate/mod.ts";
import {
  type Audit,
  type Observation,
  observeAudits,
  observeLinters,
  observeRules,
  redacted,
  verdictOn,
} from "../../plugins/policy/mod.ts";
import { messages } from "./messages.ts";
import { reportAnswer } from "../../app/plugin/answer.ts";
import { type Answer, type Call, takes, text, type Tool } from "./tool.ts";
import { AGENT } from "./code.ts";

const ROOT = { "root?": text("A folder of the project; its root unless given") };
const TASK = takes({ task_path: text("The contract's .md file") });

/** What a contract points at must be inside too. */
function confine(contract: Contract, call: Call, seen = new Set<string>()): void {
  const { path, target, tests, testCwd, specs, children } = contract;
  for (const each of [path, target, tests, testCwd, ...specs, ...children]) if (each) call.inside(each);
  seen.add(path);
  for (const child of children) {
    if (!seen.has(child) && entryAt(child, true)?.isFile) confine(readContract(child), call, seen);
  }
}

export function contractInside(path: string, call: Call): string {
  confine(readContract(call.inside(path)), call);
  return call.inside(path);
}

async function judged(observation: Observation, call: Call): Promise<Answer> {
  return reportAnswer(await verdictOn(observation, await call.projectIfAny()), call.lang);
}

function auditing(name: string, audit: Audit, description: string): Tool {
  return {
    name,
    description,
    inputSchema: takes(ROOT),
    effect: "reads",
    async run({ root = "." }: { root?: string }, call) {
      for (const contract of findContracts(call.inside(root))) confine(contract, call);
      const { [audit]: own, ...rest } = await judged(await observeAudits(call.inside(root), { audits: [audit] }), call);
      return { ...own as Answer, ...rest };
    },
  };
}

async function mutationAudit({ task_path }: { task_path: string }, call: Call): Promise<Answer> {
  const mutate = [contractInside(task_path, call)];
  const { mutation, ...rest } = await judged(await observeAudits(call.root, { audits: ["mutation"], mutate }), call);
  const { contracts } = mutation as { contracts: Answer[] };
  return { ...contracts.length === 1 ? contracts[0] : { contracts }, ...rest };
}

function requestException({ code, reason, agent, filename }: Record<string, string>, call: Call): Answer {
  const hash = sha256(code), path = call.inside(join(".oracle", "requests", `${hash}.json`));
  const request = { esquema: "oracle.pedido/v1", hash, date: nowUtc(), agent, filename, reason, code: redacted(code) };
  if (!entryAt(path)) createFile(path, `${JSON.stringify(request, null, 2)}\n`);
  return { status: "Atestación solicitada", hash, message: messages.requested(shownPath(path))[call.lang] };
}

export const GATE_TOOLS: readonly Tool[] = [
  {
    name: "lint_task_contract",
    description: "Checks the text of a task contract, and of its tests if given, against the tc-* rules.",
    inputSchema: takes({ "contract_text": text(), "test_code?": text() }),
    effect: "reads",
    async run({ contract_text, test_code }: { contract_text: string; test_code?: string }, call) {
      const { report } = await lintContractText(contract_text, test_code, {
        lang: call.lang,
        project: await call.projectIfAny(),
      });
      return { ...report.sensed?.json, ok: report.exitCode === 0, tests_provided: test_code !== undefined };
    },
  },
  {
    name: "run_integration_gate",
    description:
      "Runs the whole gate on a contract on disk, its frozen tests too: PASS, FAIL or INVALID, and the stage.",
    inputSchema: TASK,
    effect: "runs",
    async run({ task_path }: { task_path: string }, call) {
      const { lang, signal } = call, project = await call.projectIfAny();
      return reportAnswer((await runGate(contractInside(task_path, call), { lang, signal, project })).report, lang);
    },
  },
  {
    name: "run_rules_gate",
    description: "Applies the checks of a rules.yaml to the files that its globs match.",
    inputSchema: takes({ "rules_path?": text(), ...ROOT }),
    effect: "reads",
    run: async ({ rules_path, root = "." }: Record<string, string>, call) =>
      judged(await observeRules(call.inside(rules_path ?? join(root, "rules.yaml")), call.inside(root)), call),
  },
  {
    name: "run_linter_gate",
    description: "Runs the linters that a linters.yaml pins.",
    inputSchema: takes({ "linters_path?": text(), ...ROOT }),
    effect: "runs",
    run: async ({ linters_path, root = "." }: Record<string, string>, call) =>
      judged(await observeLinters(call.inside(linters_path ?? join(root, "linters.yaml")), call.inside(root)), call),
  },
  auditing(
    "audit_composition",
    "composition",
    "Finds targets that call each other with no group contract or test to cover it.",
  ),
  auditing("audit_orphan_targets", "orphans", "Finds implementation files that no contract targets."),
  auditing("audit_annotations", "annotations", "Finds names in the targets' annotations that are never defined."),
  {
    name: "mutation_audit",
    description: "Mutates a contract's target in a copy, and lists the mutants that its frozen tests let through.",
    inputSchema: TASK,
    effect: "runs",
    run: mutationAudit,
  },
  {
    name: "request_human_attestation",
    description:
      "Files a request for a person to sign an exception for code that cannot be simpler. It grants nothing.",
    inputSchema: takes({ "code": text(), "reason": text(), "agent?": AGENT, "filename?": text() }),
    effect: "writes",
    run: requestException,
  },
];
