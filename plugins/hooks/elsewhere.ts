/** Work of the turn that is not in the tree where the agent stops. It is not judged, so the user is told of it. */
import { join } from "node:path";
import { entryAt } from "../../app/system/files.ts";
import { ownBranches } from "../../app/system/git_history.ts";
import { worktreesOf } from "../../app/system/git_trees.ts";
import type { Message } from "../../core/diagnostic.ts";
import { resultsIn } from "../check/mod.ts";
import type { Call } from "./protocol.ts";
import { words } from "./turn_messages.ts";
import { TurnRecords } from "./turn_record.ts";
import { type Changes, Work } from "./work.ts";

export async function uncheckedElsewhere(call: Call, { root }: Work, { turn, now }: Changes): Promise<Message[]> {
  const hasNewCommits = now.tips.some((id) => !turn.start.tips.includes(id));
  const branches = (hasNewCommits ? await ownBranches(root, turn.start) : []).filter(({ tree }) =>
    !isGreen(root, tree)
  );
  const folders: string[] = [];
  for (const folder of (await worktreesOf(root)).filter((each) => each !== root)) {
    if (await hasUncheckedWork(call, folder, turn.began)) folders.push(folder);
  }
  return [
    ...branches.length > 0 ? [words.onBranches(branches.map(({ name }) => name))] : [],
    ...folders.length > 0 ? [words.inWorktrees(folders)] : [],
  ];
}

function isGreen(root: string, checked: string): boolean {
  return resultsIn(root).some(({ tree, exitCode, isCustom }) => tree === checked && exitCode === 0 && !isCustom);
}

/** Only in a worktree that the session entered, or that is newer than the turn: any other may be somebody else's. */
async function hasUncheckedWork(call: Call, folder: string, began: number): Promise<boolean> {
  const mark = entryAt(join(folder, ".git"));
  const isNew = mark?.isFile === true && began > 0 && (mark.mtime?.getTime() ?? 0) >= began;
  const record = (await TurnRecords.of(folder, call.session)).read();
  if (!isNew && (!record?.isOpen || record.left)) return false;
  const work = (await Work.at(folder, call))!;
  const changes = await work.changes();
  work.end(changes);
  return changes.tree !== changes.baseTree && !isGreen(folder, changes.tree);
}
