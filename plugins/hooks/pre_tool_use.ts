/** Denies an edit to what judges the agent. */
import { join } from "node:path";
import { entryAt } from "../../app/system/files.ts";
import { places, store, writes } from "../guard/mod.ts";
import { DENIALS, words } from "./messages.ts";
import { type Answer, type Call, deny, guardOf, toAgent } from "./protocol.ts";
import { readCommand } from "./shell.ts";

export async function beforeTool(call: Call): Promise<Answer> {
  const { INBOX_FILE, guardRoot } = await places();
  const guard = await guardOf(call);
  const { written, acts, checked } = call.shell
    ? readCommand(call.shell)
    : { written: call.files, acts: [], checked: [] };
  let isDiscovery: boolean | undefined;
  // From a worktree, the first checkout is still within reach.
  const roots = written.length + acts.length === 0 ? [] : [guard.root, guardRoot(call.project ?? guard.root)];
  for (const root of new Set(roots)) {
    const { denied, ...verdict } = await (await writes()).judgeWrites({ ...guard, root }, written, acts);
    if (denied) return deny(call, [DENIALS[denied.protection](denied.file)]);
    isDiscovery ??= verdict.isDiscovery;
  }
  // Before the tool runs, since `git clean` would take the inbox with it.
  if (entryAt(join(guard.root, INBOX_FILE))) (await store()).takeInbox(guard.root);
  if (checked.length > 0 || guard.root !== guardRoot(call.project ?? guard.root)) {
    await (await import("./ahead.ts")).getAhead(call, guard.root, checked);
  }
  return isDiscovery && !call.shell ? toAgent(call, [words.stillInDiscovery]) : {};
}
