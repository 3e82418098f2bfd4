/** Denies an edit to what judges the agent. */
import { writes } from "../guard/mod.ts";
import { DENIALS, words } from "./messages.ts";
import { type Answer, type Call, deny, guardOf, toAgent } from "./protocol.ts";
import { readCommand } from "./shell.ts";

export async function beforeTool(call: Call): Promise<Answer> {
  const { written, acts } = call.shell ? readCommand(call.shell) : { written: call.files, acts: [] };
  if (written.length + acts.length === 0) return {};
  const { denied, isDiscovery } = await (await writes()).judgeWrites(await guardOf(call), written, acts);
  if (denied) return deny(call, [DENIALS[denied.protection](denied.file)]);
  return isDiscovery && !call.shell ? toAgent(call, [words.stillInDiscovery]) : {};
}
