/** The `gate github` verbs. */
import { readText } from "../../app/system/input.ts";
import { createFile, entryAt } from "../../app/system/files.ts";
import { diagnosticsOf } from "../../core/diagnostic.ts";
import { type Contract, findContracts, readContract, runGate, scaffoldText } from "../../plugins/gate/mod.ts";
import * as hub from "../../plugins/github/mod.ts";
import { jsonText } from "../../report/json/stream.ts";
import { joined } from "../../report/messages.ts";
import type { Report } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { type Flag, FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { GITHUB_FLAGS } from "../tables/github.ts";

const { messages } = hub;

function optional(invocation: Invocation, flag: Flag): hub.Reference | undefined {
  return invocation.has(flag) ? hub.parseReference(invocation.value(flag)!) : undefined;
}

function required(invocation: Invocation, flag: Flag): hub.Reference {
  return optional(invocation, flag) ?? misuse(messages.needsFlag(joined("--", flag.name, " ", flag.value!)));
}

/** What was done before a failure is reported with it. */
async function acting(invocation: Invocation, work: (github: hub.GitHub) => Promise<void>): Promise<Report> {
  const github = new hub.GitHub(invocation.has(GITHUB_FLAGS.post));
  const faults = await work(github).then(() => [], diagnosticsOf);
  const lines = [...github.log, ...github.isOnline || faults.length > 0 ? [] : [messages.offline]];
  return { kind: "notice", exitCode: faults.length > 0 ? 2 : 0, lines, faults };
}

async function stateOf(invocation: Invocation, { path }: Contract): Promise<hub.State> {
  const { verdict, stage } = await runGate(path, { project: await invocation.projectIfAny() });
  return verdict === "PASS"
    ? "gate-passed"
    : /^(integration-)?contract$|^test-approval$/.test(stage)
    ? "drafted"
    : "ready";
}

export function comment(invocation: Invocation): Promise<Report> {
  const on = required(invocation, GITHUB_FLAGS.pr),
    mark = hub.marker("verdict", invocation.value(GITHUB_FLAGS.key) ?? "gate");
  return acting(
    invocation,
    async (github) => hub.keepComment(github, on, mark, hub.commentText(await readText(invocation.operands[0]))),
  );
}

export async function scaffold(invocation: Invocation): Promise<Report> {
  const saved = invocation.value(GITHUB_FLAGS.fromJson), [path] = invocation.operands;
  const draft = saved === undefined
    ? await hub.draftFromGitHub(required(invocation, GITHUB_FLAGS.issue))
    : hub.draftFromJson(await readText(saved), optional(invocation, GITHUB_FLAGS.issue));
  if (path === undefined) return { kind: "notice", exitCode: 0, data: scaffoldText(draft) };
  const isThere = draft.issue && entryAt(path) &&
    hub.isSame(hub.referenceIn(readContract(path).issue), hub.parseReference(draft.issue));
  if (!isThere) createFile(path, scaffoldText(draft));
  return { kind: "notice", exitCode: 0, lines: [isThere ? messages.scaffoldStands(path) : messages.scaffolded(path)] };
}

export function split(invocation: Invocation): Promise<Report> {
  const parent = required(invocation, GITHUB_FLAGS.issue);
  return acting(invocation, (github) => hub.decompose(github, parent, invocation.operands.map(readContract)));
}

export function connect(invocation: Invocation): Promise<Report> {
  const contract = readContract(invocation.operands[0]);
  return acting(
    invocation,
    (github) => hub.link(github, contract, optional(invocation, GITHUB_FLAGS.issue) ?? hub.issueOf(contract)),
  );
}

export async function labels(invocation: Invocation): Promise<Report> {
  const contract = readContract(invocation.operands[0]), issue = hub.issueOf(contract);
  const chosen = invocation.choice(
    GITHUB_FLAGS.state,
    Object.fromEntries(hub.STATES.map((each) => [each, [`ccdd:${each}`]])),
  );
  const state = chosen as hub.State | undefined ?? await stateOf(invocation, contract);
  return acting(invocation, (github) => hub.setState(github, issue, state, !chosen));
}

export async function status(invocation: Invocation): Promise<Report> {
  const [path = "."] = invocation.operands, wanted = optional(invocation, GITHUB_FLAGS.issue);
  const github = new hub.GitHub(invocation.has(GITHUB_FLAGS.online)), rows = [];
  for (const contract of entryAt(path, true)?.isDirectory ? findContracts(path) : [readContract(path)]) {
    const issue = hub.referenceIn(contract.issue);
    if (wanted && !hub.isSame(issue, wanted)) continue;
    const labels = issue && github.isOnline ? await hub.labelsOn(github, issue) : undefined;
    rows.push({
      contract: contract.file,
      state: await stateOf(invocation, contract),
      issue: issue && hub.referenceText(issue),
      labels,
    });
  }
  const exitCode = rows.length > 0 ? 0 : 1;
  if (invocation.has(FLAGS.json)) return { kind: "notice", exitCode, data: jsonText(rows) };
  const lines = rows.map((row) => Object.values(row).filter(Boolean).join("  "));
  return { kind: "notice", exitCode, lines: rows.length > 0 ? lines : [messages.noContracts] };
}
