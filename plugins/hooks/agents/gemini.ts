/** Gemini CLI. */
import { HOOK_MARK } from "../../guard/mod.ts";
import { ADVICE } from "../messages.ts";
import { textIn } from "../protocol.ts";
import type { Adapter } from "./adapter.ts";
import { asPrompts, byEvent, eventOf, lastSaid, SECONDS } from "./common.ts";

const EVENTS = new Map([
  ["BeforeAgent", "UserPromptSubmit"],
  ["BeforeTool", "PreToolUse"],
  ["AfterTool", "PostToolUse"],
  ["AfterAgent", "Stop"],
]);
const MATCHERS = {
  BeforeAgent: undefined,
  BeforeTool: "^(write_file|replace|run_shell_command)$",
  AfterTool: "^(write_file|replace)$",
  AfterAgent: undefined,
};

export const gemini: Adapter = {
  read(given) {
    const name = textIn(given.hook_event_name);
    const event = EVENTS.get(name) ?? name;
    // `prompt_response` holds all that was said since the prompt, a claim that has been taken back too.
    const lastMessage = lastSaid(event, given, ({ type, content }) => type === "gemini" && content) ||
      textIn(given.prompt_response);
    return { ...eventOf(given), event, lastMessage };
  },
  // Never empty, or Gemini would show standard error in its place.
  reply(answer, event) {
    const { block, deny, toUser, toAgent } = asPrompts(answer, event);
    const [hookEventName] = [...EVENTS].find(([, ours]) => ours === event.event) ?? [];
    return [{
      ...(block || deny) && { decision: "deny", reason: block || deny },
      ...toUser && { systemMessage: toUser },
      ...toAgent && { hookSpecificOutput: { hookEventName, additionalContext: toAgent } },
    }];
  },
  // It takes "command not found" for a denial. This way, in sh and in PowerShell, it only shows those words.
  setup: (line) => ({
    hooks: byEvent(MATCHERS, () => ({
      hooks: [{ type: "command", name: HOOK_MARK, command: `${line}; exit 0`, timeout: SECONDS * 1000 }],
    })),
  }),
  advice: ADVICE.gemini,
};
