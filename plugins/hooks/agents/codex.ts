/** Codex CLI, which takes Claude Code's answers. It edits by patches. */
import { HOOK_MARK } from "../../guard/mod.ts";
import { ADVICE } from "../messages.ts";
import type { Adapter } from "./adapter.ts";
import { claude } from "./claude.ts";
import { byEvent, eventOf, SECONDS } from "./common.ts";

const MATCHERS = {
  UserPromptSubmit: undefined,
  PreToolUse: "Bash|apply_patch",
  PostToolUse: "apply_patch",
  Stop: undefined,
  SubagentStop: undefined,
  Interrupt: undefined,
};
/** Codex allows no more, and warns of a hook that asks for it. */
const INTERRUPT_SECONDS = 3;

export const codex: Adapter = {
  // It sets no CLAUDE_PROJECT_DIR, so one that is there belongs to whatever started it.
  read: (given) => ({ ...eventOf(given), project: undefined }),
  reply: claude.reply,
  setup: (command) => ({
    hooks: byEvent(MATCHERS, (event) => {
      const timeout = event === "Interrupt" ? INTERRUPT_SECONDS : SECONDS;
      return { hooks: [{ type: "command", command, timeout, statusMessage: HOOK_MARK }] };
    }),
  }),
  advice: ADVICE.codex,
};
