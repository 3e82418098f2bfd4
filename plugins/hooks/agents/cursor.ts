/** Cursor. It also runs the hooks of Claude Code's settings, and sends them these same events. */
import { ADVICE } from "../messages.ts";
import { type Fields, listIn, textIn } from "../protocol.ts";
import type { Adapter } from "./adapter.ts";
import { asPrompts, byEvent, eventOf, lastSaid, SECONDS } from "./common.ts";

const EVENTS = new Map([
  ["beforeSubmitPrompt", "UserPromptSubmit"],
  ["preToolUse", "PreToolUse"],
  ["postToolUse", "PostToolUse"],
  ["stop", "Stop"],
  ["subagentStop", "SubagentStop"],
]);
const CUT_SHORT = new Map([["aborted", "Interrupt"], ["error", "StopFailure"]]);
const MATCHERS = {
  beforeSubmitPrompt: undefined,
  preToolUse: "Shell|Write|Delete",
  postToolUse: "Write",
  stop: undefined,
};

export const cursor: Adapter = {
  read(given) {
    const name = textIn(given.hook_event_name);
    const ours = EVENTS.get(name) ?? name;
    const event = ours === "Stop" && CUT_SHORT.get(textIn(given.status)) || ours;
    return {
      ...eventOf(given),
      event,
      session: textIn(given.conversation_id),
      lastMessage: lastSaid(event, given, saidIn),
      wasRefused: Number(given.loop_count) > 0,
    };
  },
  reply(answer, event) {
    const { block, deny, toAgent } = asPrompts(answer, event);
    if (event.event === "UserPromptSubmit") return [{ continue: true }];
    if (deny) return [{ permission: "deny", user_message: deny, agent_message: deny }];
    return [{
      ...block && { followup_message: block },
      ...toAgent && event.event === "PostToolUse" && { additional_context: toAgent },
    }];
  },
  // Stop bounds its own refusals, and Cursor's bound would end the turn before it says that the work is still red.
  setup: (command) => ({
    version: 1,
    hooks: byEvent(MATCHERS, (event) => ({ command, timeout: SECONDS, ...event === "stop" && { loop_limit: null } })),
  }),
  advice: ADVICE.cursor,
  hidesNotes: true,
};

function saidIn({ role, message }: Fields): string | false {
  return role === "assistant" && listIn(Object(message).content).map(({ text }) => textIn(text)).join("\n");
}
