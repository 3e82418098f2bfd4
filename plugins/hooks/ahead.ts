/** What must be ready before a tool runs: a start for the turn in a worktree that it has just entered, and `TURN_HEAD`. */
import { entryAt } from "../../app/system/files.ts";
import { watch } from "../check/mod.ts";
import { places } from "../guard/mod.ts";
import type { Call } from "./protocol.ts";
import { TurnRecords } from "./turn_record.ts";
import { Work } from "./work.ts";

/** `checked` are the folders in which the tool runs a check. */
export async function getAhead(call: Call, root: string, checked: readonly string[]): Promise<void> {
  const { sessionRoot } = await places();
  const pointAt = async (folder: string): Promise<void> => {
    const work = await Work.at(sessionRoot(root, folder), call);
    if (!work) return;
    await work.pointAt(await work.changes());
    watch(work.root);
  };
  const isEntered = (await TurnRecords.of(root, call.session)).read()?.isOpen;
  const folders = new Set([...isEntered ? [] : [root], ...checked.filter((folder) => entryAt(folder, true))]);
  for (const folder of folders) await pointAt(folder);
}
