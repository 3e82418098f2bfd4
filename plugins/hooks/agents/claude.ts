/** Claude Code. A pass carries no decision, since `allow` would skip the user's prompt. */
import { HOOK_MARK } from "../../guard/mod.ts";
import type { Adapter } from "./adapter.ts";
import { byEvent, eventOf, orNotice, SECONDS } from "./common.ts";

const MATCHERS = {
  UserPromptSubmit: undefined,
  PreToolUse: "Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|Monitor",
  PostToolUse: "Write|Edit|MultiEdit",
  Stop: undefined,
  SubagentStop: undefined,
  Interrupt: undefined,
  StopFailure: undefined,
  ConfigChange: "project_settings|local_settings",
};

export const claude: Adapter = {
  read: eventOf,
  reply({ block, deny, toUser, toAgent }, { event }) {
    const specific = {
      ...deny && { permissionDecision: "deny", permissionDecisionReason: deny },
      ...toAgent && { additionalContext: toAgent },
    };
    const reply = {
      ...block && { decision: "block", reason: block },
      ...toUser && { systemMessage: toUser },
      ...(deny || toAgent) && { hookSpecificOutput: { hookEventName: event, ...specific } },
    };
    return Object.keys(reply).length > 0 ? [reply] : [];
  },
  setup: (line, notice) => ({
    hooks: byEvent(MATCHERS, (event) => ({
      hooks: [{ type: "command", command: orNotice(line, event, notice), timeout: SECONDS, statusMessage: HOOK_MARK }],
    })),
  }),
};
