/** GitHub Copilot CLI. Under Claude Code's names for events it sends Claude Code's fields, but takes other answers. */
import { ADVICE } from "../messages.ts";
import type { Adapter } from "./adapter.ts";
import { asPrompts, byEvent, eventOf, lastSaid, orNotice, SECONDS } from "./common.ts";

const MATCHERS = {
  UserPromptSubmit: undefined,
  PreToolUse: "Write|Edit|Bash",
  PostToolUse: "Write|Edit",
  Stop: undefined,
  SubagentStop: undefined,
};

export const copilot: Adapter = {
  read(given) {
    const event = eventOf(given);
    const said = lastSaid(event.event, given, ({ type, data }) => type === "assistant.message" && Object(data).content);
    return { ...event, lastMessage: event.lastMessage || said };
  },
  reply(answer, event) {
    const { block, deny, toUser, toAgent } = asPrompts(answer, event);
    return [...toUser ? [{ type: "progress", message: toUser }] : [], {
      ...block && { decision: "block", reason: block },
      ...deny && { permissionDecision: "deny", permissionDecisionReason: deny },
      ...toAgent && { additionalContext: toAgent },
    }];
  },
  setup: (line, notice) => ({
    version: 1,
    hooks: byEvent(MATCHERS, (event) => ({
      type: "command",
      command: orNotice(line, event, notice),
      timeoutSec: SECONDS,
    })),
  }),
  advice: ADVICE.copilot,
};
