/** Which commit a change is compared with. */
import type { Diagnostic } from "../../core/diagnostic.ts";
import { Refusal } from "../refusal.ts";
import { environmentVariable } from "./environment.ts";
import { messages } from "./fork_messages.ts";
import { SNAPSHOT_AUTHOR, tryGit } from "./git.ts";
import { textOf } from "./process.ts";

const USUAL_NAMES = ["main", "master", "trunk", "develop"];

export interface Fork {
  readonly root: string;
  readonly base: string;
  readonly fork: string;
  /** The fork is the work tree as an agent's turn began. */
  readonly isSnapshot?: true;
}

/** With `orTip`, a base that shares no history with HEAD, as in a shallow clone, is taken as it stands. */
export async function findFork(folder: string, given?: string, orTip = false): Promise<Fork> {
  const ask = async (...args: string[]): Promise<string> => {
    const finished = await tryGit(folder, args);
    return finished.code === 0 ? textOf(finished).trim() : "";
  };
  const refuse = async (diagnostic: Diagnostic): Promise<never> => {
    const isShallow = await ask("rev-parse", "--is-shallow-repository") === "true";
    throw new Refusal("uso_invalido", isShallow ? messages.shallow(diagnostic) : diagnostic);
  };
  const top = await tryGit(folder, ["rev-parse", "--show-toplevel"]);
  if (top.code !== 0) throw new Refusal("uso_invalido", messages.noRepository(top.stderr.trim().replace(/\s+/g, " ")));
  const root = Deno.realPathSync(textOf(top).trim());
  const commitOf = (ref: string): Promise<string> =>
    ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
  const named = given === undefined ? "" : await commitOf(given);
  if (named && await ask("log", "-1", "--no-show-signature", "--format=%ae", named) === SNAPSHOT_AUTHOR) {
    return { root, base: given!, fork: named, isSnapshot: true };
  }
  if (!await commitOf("HEAD")) throw new Refusal("uso_invalido", messages.noCommit());

  // In CI a branch is often there only as the remote's.
  for (const base of given === undefined ? await defaultBranches(ask) : [given, `origin/${given}`]) {
    const commit = await commitOf(base);
    if (!commit) continue;
    const fork = await ask("merge-base", commit, "HEAD") || (orTip ? commit : "");
    return fork ? { root, base, fork } : await refuse(messages.unrelated(base));
  }
  return await refuse(given === undefined ? messages.noDefaultBranch() : messages.unknownBase(given));
}

/** Likeliest first. The remote's comes before the local one, on which unpushed work may already lie. */
async function defaultBranches(ask: (...args: string[]) => Promise<string>): Promise<string[]> {
  const ofPullRequest = environmentVariable("GITHUB_BASE_REF") ??
    environmentVariable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME");
  const ofRemote = await ask("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD");
  const names = [...USUAL_NAMES, await ask("config", "init.defaultBranch")].filter(Boolean);
  return [ofPullRequest && `origin/${ofPullRequest}`, ofRemote, ...names.flatMap((name) => [`origin/${name}`, name])]
    .filter((name): name is string => Boolean(name));
}
