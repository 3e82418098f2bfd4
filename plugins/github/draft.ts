/** The start of a contract, from an issue as the API or `gh issue view --json` gives it. */
import { Fault } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import type { Draft } from "../gate/mod.ts";
import { GitHub } from "./client.ts";
import { messages } from "./messages.ts";
import { issuePath, type Reference, referenceIn, referenceText } from "./reference.ts";

export async function draftFromGitHub(issue: Reference): Promise<Draft> {
  return draftOf(await new GitHub(true).get(issuePath(issue)), referenceText(issue), issue);
}

export function draftFromJson({ file, text }: SourceText, issue?: Reference): Draft {
  try {
    return draftOf(JSON.parse(text), file, issue);
  } catch {
    throw new Fault(messages.notAnIssue(file));
  }
}

function draftOf(given: unknown, source: string, named?: Reference): Draft {
  const { title, body, labels, html_url, url } = Object(given);
  if (typeof title !== "string" || title.trim() === "") throw new Fault(messages.notAnIssue(source));
  const issue = named ?? referenceIn(html_url ?? url),
    names = [labels ?? []].flat().map((label) => label.name ?? label);
  return {
    task: title.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z\d]+/g)?.slice(0, 6).join("-") ??
      "task",
    intent: title,
    issue: issue && referenceText(issue),
    context: [body ?? "", names.length > 0 ? `Labels: ${names.join(", ")}` : ""].join("\n\n"),
  };
}
