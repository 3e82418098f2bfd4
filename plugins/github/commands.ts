import type { Context } from "../../app/plugin/plugin.ts";
import { entryAt } from "../../app/system/files.ts";
import { readText } from "../../app/system/input.ts";
import { diagnosticsOf } from "../../core/diagnostic.ts";
import { jsonText } from "../../report/json/stream.ts";
import type { Notice } from "../../report/model.ts";
import { type Contract, findContracts, readContract, runGate } from "../gate/mod.ts";
import { GitHub, isReadOnly } from "./client.ts";
import { keepComment, marker, withoutMentions } from "./comment.ts";
import type { State } from "./input.ts";
import { labelsOn, setState } from "./labels.ts";
import { decompose, issueOf, link } from "./link.ts";
import { messages } from "./messages.ts";
import { isSame, parseReference, referenceIn, referenceText } from "./reference.ts";
import { commentText } from "./verdict.ts";

interface Posting {
  readonly path: string;
  readonly post: boolean;
}

/** What was done before a failure is reported with it. */
async function acting(post: boolean, work: (github: GitHub) => Promise<void>): Promise<Notice> {
  const github = new GitHub(post);
  const faults = await work(github).then(() => [], diagnosticsOf);
  if (faults.length > 0) return { kind: "notice", exitCode: 2, lines: github.log, faults };
  return { kind: "notice", exitCode: 0, lines: post ? github.log : [...github.log, messages.offline] };
}

export async function comment(input: Posting & { pr: string; name?: string }): Promise<Notice> {
  const on = parseReference(input.pr);
  const text = commentText(await readText(input.path));
  return acting(input.post, (github) => keepComment(github, on, marker("verdict", input.name ?? "gate"), text));
}

/** The token that a fork's pull request gets may only read, which is no fault of the change. */
export async function commentOnChange(input: Posting & { pr: string; name?: string }): Promise<Notice> {
  const on = parseReference(input.pr);
  const text = withoutMentions(commentText(await readText(input.path)));
  const mark = marker("check", ...input.name === undefined ? [] : [input.name]);
  return acting(input.post, async (github) => {
    try {
      await keepComment(github, on, mark, text);
    } catch (error) {
      if (!isReadOnly(error)) throw error;
      github.log.push({ tone: "warning", text: messages.readOnly(referenceText(on)) });
    }
  });
}

export function split(input: { paths: readonly string[]; issue: string; post: boolean }): Promise<Notice> {
  const parent = parseReference(input.issue);
  return acting(input.post, (github) => decompose(github, parent, input.paths.map(readContract)));
}

export function connect({ path, issue, post }: Posting & { issue?: string }): Promise<Notice> {
  const contract = readContract(path);
  const reference = issue === undefined ? issueOf(contract) : parseReference(issue);
  return acting(post, (github) => link(github, contract, reference));
}

export async function labels({ path, state, post }: Posting & { state?: State }, context: Context): Promise<Notice> {
  const contract = readContract(path);
  const issue = issueOf(contract);
  const wanted = state ?? await stateByGate(contract, context);
  return acting(post, (github) => setState(github, issue, wanted, state === undefined));
}

export async function status(
  { path = ".", ...input }: { path?: string; issue?: string; online: boolean; json: boolean },
  context: Context,
): Promise<Notice> {
  const wanted = input.issue === undefined ? undefined : parseReference(input.issue);
  const rows = [];
  for (const contract of entryAt(path, true)?.isDirectory ? findContracts(path) : [readContract(path)]) {
    const issue = referenceIn(contract.issue);
    if (wanted && !isSame(issue, wanted)) continue;
    const labels = issue && input.online ? await labelsOn(new GitHub(true), issue) : undefined;
    const state = await stateByGate(contract, context);
    rows.push({ contract: contract.file, state, issue: issue && referenceText(issue), labels });
  }
  const exitCode = rows.length > 0 ? 0 : 1;
  if (input.json) return { kind: "notice", exitCode, data: jsonText(rows) };
  const lines = rows.map((row) => Object.values(row).filter(Boolean).join("  "));
  return { kind: "notice", exitCode, lines: rows.length > 0 ? lines : [messages.noContracts] };
}

async function stateByGate({ path }: Contract, context: Context): Promise<State> {
  const { verdict, stage } = await runGate(path, { project: await context.projectIfAny() });
  if (verdict === "PASS") return "gate-passed";
  return ["contract", "integration-contract", "test-approval"].includes(stage) ? "drafted" : "ready";
}
