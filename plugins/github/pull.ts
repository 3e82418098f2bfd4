/** Pull requests. No branch is ever moved by force, and the user's clone is only read. */
import { Buffer } from "node:buffer";
import { sha256 } from "../../app/system/hash.ts";
import { Fault } from "../../core/diagnostic.ts";
import { type GitHub, ignoring, isRefusal } from "./client.ts";
import { messages } from "./messages.ts";
import type { Reference } from "./reference.ts";

interface PullRequest {
  /** `owner/repo`. */
  readonly repository: string;
  /** A branch of that repository. */
  readonly head: string;
  readonly title: string;
  readonly body: string;
}

interface Proposal extends Pick<PullRequest, "title" | "body"> {
  /** Where the branch starts. The repository must have it. */
  readonly commit: string;
  /** From the top of the repository. */
  readonly path: string;
  readonly text: string;
}

/** Against the default branch. Gives its URL, unless offline. One that is open already is left as it is. */
export async function openPullRequest(github: GitHub, request: PullRequest): Promise<string | undefined> {
  const { repository, head, body } = request;
  const pulls = `repos/${repository}/pulls`;
  const title = request.title.slice(0, 256);
  const owner = repository.split("/")[0];
  const [open] = await github.list<{ html_url: string }>(`${pulls}?head=${encodeURIComponent(`${owner}:${head}`)}`);
  if (open) {
    github.note(messages.pullStands(open.html_url));
    return open.html_url;
  }
  const base = (await github.get<{ default_branch: string }>(`repos/${repository}`))?.default_branch;
  const what = messages.opened(title, repository);
  return (await github.change<{ html_url: string }>(what, "POST", pulls, { title, head, base, body }))?.html_url;
}

/** A branch that changes one file, and a pull request that closes `issue`. */
export async function proposeFile(github: GitHub, issue: Reference, proposal: Proposal): Promise<string | undefined> {
  const { repository, number } = issue;
  const { commit, path, text, title } = proposal;
  const short = commit.slice(0, 12);
  const branch = `oracle/issue-${number}-${sha256(JSON.stringify([commit, path, text])).slice(0, 8)}`;
  if (!await github.get(`repos/${repository}/git/ref/heads/${branch}`).catch(ignoring(404))) {
    const start = { ref: `refs/heads/${branch}`, sha: commit };
    await github.change(messages.branched(branch, short), "POST", `repos/${repository}/git/refs`, start)
      .catch((error) =>
        Promise.reject(isRefusal(error, 422) ? new Fault(messages.notPushed(short, repository)) : error)
      );
  }
  const file = `repos/${repository}/contents/${path.split("/").map(encodeURIComponent).join("/")}`;
  const stored = await github.get<{ sha: string; content: string }>(`${file}?ref=${branch}`).catch(ignoring(404));
  const content = Buffer.from(text).toString("base64");
  if (stored?.content.replaceAll("\n", "") !== content) {
    const change = { message: title, content, branch, sha: stored?.sha };
    await github.change(messages.committed(path, branch), "PUT", file, change);
  }
  const body = `Closes #${number}\n\n${proposal.body}`;
  return await openPullRequest(github, { repository, head: branch, title, body });
}
