/** What an install and an uninstall mean for the records of turns. */
import { tryGit } from "../../app/system/git.ts";
import { positionOf } from "../../app/system/git_history.ts";
import { repositoryAround } from "../../app/system/git_index.ts";
import { TURN_HEAD, worktreesOf } from "../../app/system/git_trees.ts";
import { forgetChecks } from "../check/mod.ts";
import { noteBeginning } from "./turn_record.ts";

/** An agent may install the hooks in mid-turn, and what is older than that is not known to be its doing. */
export async function noteInstall(root: string): Promise<void> {
  if (repositoryAround(root)) await noteBeginning(root, { start: await positionOf(root), began: Date.now() });
}

export async function forgetTurns(root: string): Promise<void> {
  for (const folder of repositoryAround(root) ? await worktreesOf(root).catch(() => []) : []) {
    await tryGit(folder, ["update-ref", "-d", TURN_HEAD]);
    forgetChecks(folder);
  }
}
