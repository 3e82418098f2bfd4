/** The start of a contract, from an issue as the API or `gh issue view --json` gives it. */
import { missingFlag } from "../../app/plugin/params.ts";
import { entryAt } from "../../app/system/files.ts";
import { createFile } from "../../app/system/writing.ts";
import { readText } from "../../app/system/input.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { Notice } from "../../report/model.ts";
import { type Draft, readContract, scaffoldText } from "../gate/mod.ts";
import { GitHub } from "./client.ts";
import { ISSUE } from "./input.ts";
import { messages } from "./messages.ts";
import { isSame, issuePath, parseReference, type Reference, referenceIn, referenceText } from "./reference.ts";

export async function scaffold(
  { path, issue, saved }: { path?: string; issue?: string; saved?: string },
): Promise<Notice> {
  const named = issue === undefined ? undefined : parseReference(issue);
  const draft = await (saved === undefined ? draftFromGitHub(named) : draftFromFile(saved, named));
  if (path === undefined) return { kind: "notice", exitCode: 0, data: scaffoldText(draft) };
  if (draft.issue && entryAt(path) && isSame(referenceIn(readContract(path).issue), parseReference(draft.issue))) {
    return { kind: "notice", exitCode: 0, lines: [messages.scaffoldStands(path)] };
  }
  createFile(path, scaffoldText(draft));
  return { kind: "notice", exitCode: 0, lines: [messages.scaffolded(path)] };
}

async function draftFromGitHub(issue: Reference = missingFlag(ISSUE)): Promise<Draft> {
  return draftOf(await new GitHub(true).get(issuePath(issue)), referenceText(issue), issue);
}

async function draftFromFile(path: string, issue?: Reference): Promise<Draft> {
  const { file, text } = await readText(path);
  try {
    return draftOf(JSON.parse(text), file, issue);
  } catch {
    throw new Fault(messages.notAnIssue(file));
  }
}

function draftOf(given: unknown, source: string, named?: Reference): Draft {
  const { title, body, labels, html_url, url } = Object(given);
  if (typeof title !== "string" || title.trim() === "") throw new Fault(messages.notAnIssue(source));
  const issue = named ?? referenceIn(html_url ?? url);
  const names = [labels ?? []].flat().map((label) => label.name ?? label);
  return {
    task: title.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z\d]+/g)?.slice(0, 6).join("-") ??
      "task",
    intent: title,
    issue: issue && referenceText(issue),
    context: [body ?? "", names.length > 0 ? `Labels: ${names.join(", ")}` : ""].join("\n\n"),
  };
}
