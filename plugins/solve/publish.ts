/** The loop, with its course shown on the contract's issue. The loop itself knows nothing of GitHub. */
import { dirname } from "node:path";
import { physicalPath } from "../../app/system/containment.ts";
import { decodeText } from "../../app/system/encoding.ts";
import { readSource, relativePath } from "../../app/system/files.ts";
import { commitOf, filesAt } from "../../app/system/git.ts";
import { foldersUp } from "../../app/system/tree.ts";
import { type Diagnostic, diagnosticsOf } from "../../core/diagnostic.ts";
import { plain } from "../../report/formats/markdown.ts";
import { joined } from "../../report/messages.ts";
import { type Contract, readContract } from "../gate/mod.ts";
import { GitHub, issueOf, proposeFile, type Reference, setState } from "../github/mod.ts";
import { solveTask } from "./loop.ts";
import type { SolveOptions, SolveResult } from "./model.ts";

/** If GitHub fails, the verdict and the file stand, the exit code is 2, and another run finishes the rest. */
export async function solveIssue(path: string, options: SolveOptions): Promise<SolveResult> {
  const contract = readContract(path), issue = issueOf(contract), github = new GitHub(true), faults: Diagnostic[] = [];
  const noting = (error: unknown): undefined => void faults.push(...diagnosticsOf(error));
  const top = foldersUp(dirname(physicalPath(contract.path))).at(-1)!, commit = await commitOf(top, "HEAD");
  const result = await solveTask(path, {
    ...options,
    onEscalation: () => setState(github, issue, "escalated").catch(noting),
  });
  if (result.verdict === "FAIL") await setState(github, issue, "needs-split").catch(noting);
  const url = result.verdict === "PASS" ? await propose(github, issue, contract, top, commit).catch(noting) : undefined;

  const { report } = result, { lines = [], json } = report.sensed ?? {}, { lang = "es" } = options;
  const failures = faults.map(({ message, help }) => help ? joined(message, "; ", help) : message);
  const sensed = {
    ...report.sensed,
    lines: [...lines, ...github.log, ...url ? [url] : [], ...failures.map((text) => ({ tone: "bad", text } as const))],
    json: { ...json, github: { pull_request: url ?? null, problems: failures.map((text) => text[lang]) } },
  };
  return { ...result, report: { ...report, sensed, exitCode: faults.length > 0 ? 2 : report.exitCode } };
}

async function propose(
  github: GitHub,
  issue: Reference,
  contract: Contract,
  top: string,
  commit: string,
): Promise<string | undefined> {
  const path = relativePath(top, physicalPath(contract.target!)),
    stored = (await filesAt(top, commit, [path])).get(path);
  const committed = stored ? decodeText(stored) : "", written = readSource(contract.target!).text;
  // Git may have turned the line ends on checking out.
  const text = committed.includes("\r\n") ? written : written.replaceAll("\r\n", "\n");
  if (text === committed) return void await setState(github, issue, "gate-passed", true);
  const body = `${plain(path)} passes the gate of ${plain(relativePath(top, physicalPath(contract.path)))}. ` +
    "Opened by `oracle gate solve`, which lets a model write the code: the gate sees only what the tests test.";
  const url = await proposeFile(github, issue, { commit, path, text, title: `Implement ${contract.task}`, body });
  await setState(github, issue, "in-review");
  return url;
}
