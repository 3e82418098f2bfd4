/** Contracts and issues that point at each other. */
import { dirname } from "node:path";
import { setKeyInFile } from "../../app/contracts/front_matter.ts";
import { relativePath } from "../../app/system/files.ts";
import { foldersUp } from "../../app/system/tree.ts";
import { failIfAny, Fault } from "../../core/diagnostic.ts";
import { fenced, plain } from "../../report/formats/markdown.ts";
import type { Contract } from "../gate/mod.ts";
import type { GitHub } from "./client.ts";
import { type Author, keepComment, marker } from "./comment.ts";
import { messages } from "./messages.ts";
import { isSame, issuePath, parseReference, type Reference, referenceIn, referenceText } from "./reference.ts";

interface Issue {
  readonly id: number;
  readonly number: number;
  readonly body: string | null;
  readonly user: Author | null;
  readonly author_association: string;
}

export function issueOf({ issue, file, fault }: Contract): Reference {
  if (fault || issue === undefined) throw new Fault(fault ?? messages.noIssue(file));
  return parseReference(issue);
}

/** The same from any folder of a clone. Outside a repository, it is as the user wrote it. */
function placeOf({ path, file }: Contract): string {
  const top = foldersUp(dirname(path)).at(-1)!;
  return top === dirname(top) ? file : relativePath(top, path);
}

function record(github: GitHub, contract: Contract, issue: string): void {
  if (github.isOnline) setKeyInFile(contract.path, "issue", issue);
  github.note(messages.recorded(contract.file, issue));
}

export async function link(github: GitHub, contract: Contract, issue: Reference): Promise<void> {
  if (contract.fault) throw new Fault(contract.fault);
  const place = placeOf(contract);
  await keepComment(github, issue, marker("contract", place), `Task contract: ${plain(place)}`);
  if (!isSame(referenceIn(contract.issue), issue)) record(github, contract, referenceText(issue));
}

/** One sub-issue for each contract. A run that was cut short is finished by the next. */
export async function decompose(github: GitHub, parent: Reference, contracts: readonly Contract[]): Promise<void> {
  failIfAny(contracts.flatMap(({ fault, task, file }) => fault ?? (task ? [] : messages.noTask(file))));
  const { repository } = parent;
  const issues = `repos/${repository}/issues`;
  const subIssues = `${issuePath(parent)}/sub_issues`;
  const where = referenceText(parent);
  const children = await github.list<Issue>(subIssues);
  let everyIssue: Issue[] | undefined;

  async function foundOrOpened(contract: Contract): Promise<Issue | undefined> {
    const place = placeOf(contract);
    const mark = marker("task", where.toLowerCase(), place);
    const isMarked = ({ body }: Issue): boolean => body?.startsWith(mark) === true;
    if (children.some(isMarked)) return children.find(isMarked);
    everyIssue ??= await github.list<Issue>(`${issues}?state=all`);
    const found = everyIssue.find((each) => isMarked(each) && isFromInside(each));
    const title = contract.task!.slice(0, 256);
    const body = `${mark}\nPart of #${parent.number}. Task contract: ${plain(place)}\n\n${
      fenced(contract.intent ?? "")
    }`;
    return found ?? github.change<Issue>(messages.opened(contract.task!, repository), "POST", issues, { title, body });
  }

  for (const contract of new Map(contracts.map((each) => [each.path, each])).values()) {
    const own = referenceIn(contract.issue);
    const hasOwn = own && !isSame(own, parent);
    const issue = hasOwn ? await github.get<Issue>(issuePath(own)) : await foundOrOpened(contract);
    const child = hasOwn ? referenceText(own) : `${repository}#${issue?.number ?? "?"}`;
    if (!hasOwn) record(github, contract, child);
    if (children.some(({ id }) => id === issue?.id)) github.note(messages.childStands(child, where));
    else await github.change(messages.attached(child, where), "POST", subIssues, { sub_issue_id: issue?.id });
  }
}

/** By somebody who can write to the repository. Anybody else could open an issue that carries our marker. */
function isFromInside({ author_association, user }: Issue): boolean {
  return ["OWNER", "MEMBER", "COLLABORATOR"].includes(author_association) || user?.type === "Bot";
}
