/** Denies an edit to what judges the agent. */
import { type Write, writes } from "../guard/mod.ts";
import { DENIALS, words } from "./messages.ts";
import { type Answer, type Call, fileOf, guardOf, textIn, textOf, toAgent } from "./protocol.ts";
import { readCommand } from "./shell.ts";

const EDITORS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

export async function beforeTool(call: Call): Promise<Answer> {
  const path = EDITORS.includes(call.tool) ? fileOf(call) : undefined;
  const { written, acts } = path
    ? { written: [{ path, result: resultOf(call) }], acts: [] }
    : readCommand(call.tool === "Bash" ? textIn(call.input.command) : "", call.cwd);
  if (written.length + acts.length === 0) return {};
  const { denied, isDiscovery } = await (await writes()).judgeWrites(await guardOf(call), written, acts);
  if (!denied) return isDiscovery && path ? toAgent(call, [words.stillInDiscovery]) : {};
  const permissionDecisionReason = textOf(call, [DENIALS[denied.protection](denied.file)]);
  return {
    reply: { hookSpecificOutput: { hookEventName: call.event, permissionDecision: "deny", permissionDecisionReason } },
  };
}

function resultOf({ input }: Call): Write["result"] {
  const edits: Call["input"][] = Array.isArray(input.edits) ? input.edits.map(Object) : [input];
  return (text) =>
    typeof input.content === "string" ? input.content : edits.reduce(
      (edited, { old_string, new_string, replace_all }) =>
        edited[replace_all ? "replaceAll" : "replace"](textIn(old_string), () => textIn(new_string)),
      text,
    );
}
