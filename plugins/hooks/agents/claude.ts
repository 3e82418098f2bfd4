/** Claude Code. A pass carries no decision, since `allow` would skip the user's prompt. */
import { environmentVariable } from "../../../app/system/environment.ts";
import { absolute } from "../../../app/system/files.ts";
import type { Write } from "../../guard/mod.ts";
import { type Answer, type Event, pathFrom, textIn } from "../protocol.ts";

export type Fields = Readonly<Record<string, unknown>>;

const EDITORS = ["", "Write", "Edit", "MultiEdit", "NotebookEdit"];
const SHELLS = ["Bash", "PowerShell", "Monitor"];
const PEOPLE = ["", "user", "sdk"];

export function read(given: Fields): Event {
  const cwd = absolute(textIn(given.cwd) || ".");
  const tool = textIn(given.tool_name);
  const input: Fields = Object(given.tool_input);
  const path = EDITORS.includes(tool) && (textIn(input.file_path) || textIn(input.notebook_path));
  const tasks: Fields[] = Array.isArray(given.background_tasks) ? given.background_tasks.map(Object) : [];
  return {
    // What ccdd-gate's hook was sent had no need of the event's name.
    event: textIn(given.hook_event_name) || (given.tool_input ? "PostToolUse" : ""),
    session: textIn(given.session_id),
    cwd,
    project: environmentVariable("CLAUDE_PROJECT_DIR"),
    files: path ? [{ path: pathFrom(cwd, path), result: resultOf(input) }] : [],
    shell: SHELLS.includes(tool) ? { command: textIn(input.command), isPowerShell: tool === "PowerShell" } : undefined,
    source: PEOPLE.includes(textIn(given.source)) ? "user" : "system",
    lastMessage: textIn(given.last_assistant_message),
    background: tasks.map(({ type }) => textIn(type)),
    subagent: textIn(given.agent_id) || undefined,
    wasRefused: given.stop_hook_active === true,
  };
}

export function reply({ block, deny, toUser, toAgent }: Answer, { event }: Event): Fields {
  const specific = {
    ...deny && { permissionDecision: "deny", permissionDecisionReason: deny },
    ...toAgent && { additionalContext: toAgent },
  };
  return {
    ...block && { decision: "block", reason: block },
    ...toUser && { systemMessage: toUser },
    ...(deny || toAgent) && { hookSpecificOutput: { hookEventName: event, ...specific } },
  };
}

function resultOf(input: Fields): Write["result"] {
  const edits: Fields[] = Array.isArray(input.edits) ? input.edits.map(Object) : [input];
  return (text) =>
    typeof input.content === "string" ? input.content : edits.reduce<string>(
      (edited, { old_string, new_string, replace_all }) =>
        edited[replace_all ? "replaceAll" : "replace"](textIn(old_string), () => textIn(new_string)),
      text,
    );
}
