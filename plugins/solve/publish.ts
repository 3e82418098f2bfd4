/** The loop, with its course shown on the contract's issue. The loop itself knows nothing of GitHub. */
import { dirname } from "node:path";
import { physicalPath } from "../../app/system/containment.ts";
import { decodeText } from "../../app/system/encoding.ts";
import { readSource, relativePath } from "../../app/system/files.ts";
import { commitOf, filesAt } from "../../app/system/git.ts";
import { foldersUp } from "../../app/system/tree.ts";
import { decide } from "../../app/verdict/decide.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { type Diagnostic, diagnosticsOf } from "../../core/diagnostic.ts";
import { plain } from "../../report/formats/markdown.ts";
import { worded } from "../../report/messages.ts";
import type { Contract } from "../gate/mod.ts";
import { GitHub, issueOf, proposeFile, type Reference, setState } from "../github/mod.ts";
import type { Task } from "./model.ts";
import { runFacts } from "./report.ts";

type Solve = (onEscalation: () => Promise<void>) => Promise<Observation>;

/** If GitHub fails, the loop's verdict and the file stand, the exit code is 2, and another run finishes the rest. */
export async function publishing(task: Task, solve: Solve): Promise<Observation> {
  const { contract, gating, context } = task;
  const issue = issueOf(contract);
  const github = new GitHub(true);
  const faults: Diagnostic[] = [];
  const noting = (error: unknown): undefined => void faults.push(...diagnosticsOf(error));
  const top = foldersUp(dirname(physicalPath(contract.path))).at(-1)!;
  const commit = await commitOf(top, "HEAD");

  const solved = await solve(() => setState(github, issue, "escalated").catch(noting));
  const { exitCode, sensed } = decide(solved, gating.project);
  if (exitCode === 1) await setState(github, issue, "needs-split").catch(noting);
  const url = exitCode === 0 ? await propose(github, issue, contract, top, commit).catch(noting) : undefined;

  const failures = faults.map(worded);
  const told = [...github.log, ...url ? [url] : [], ...failures.map((text) => ({ tone: "bad", text } as const))];
  const outcome = { pull_request: url ?? null, problems: failures.map((text) => text[context.lang]) };
  return {
    ...solved,
    facts: { ...solved.facts, ...faults.length > 0 && runFacts(faults[0], task) },
    tell: () => ({ lines: [...sensed!.lines!, ...told], json: { ...sensed!.json, github: outcome } }),
  };
}

async function propose(
  github: GitHub,
  issue: Reference,
  contract: Contract,
  top: string,
  commit: string,
): Promise<string | undefined> {
  const path = relativePath(top, physicalPath(contract.target!));
  const stored = (await filesAt(top, commit, [path])).get(path);
  const committed = stored ? decodeText(stored) : "";
  const written = readSource(contract.target!).text;
  // Git may have turned the line ends on checking out.
  const text = committed.includes("\r\n") ? written : written.replaceAll("\r\n", "\n");
  if (text === committed) return void await setState(github, issue, "gate-passed", true);
  const body = `${plain(path)} passes the gate of ${plain(relativePath(top, physicalPath(contract.path)))}. ` +
    "Opened by `oracle gate solve`, which lets a model write the code: the gate sees only what the tests test.";
  const url = await proposeFile(github, issue, { commit, path, text, title: `Implement ${contract.task}`, body });
  await setState(github, issue, "in-review");
  return url;
}
