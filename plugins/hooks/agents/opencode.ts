/** OpenCode has no command hooks. A plugin of ours sends it Claude Code's events, and takes our answers as they are. */
import { ADVICE } from "../messages.ts";
import type { Adapter } from "./adapter.ts";
import { asPrompts, eventOf } from "./common.ts";
import { SCRIPT } from "./opencode_plugin.mjs.ts";

export const opencode: Adapter = {
  read: (given) => ({ ...eventOf(given), project: undefined }),
  reply(answer, event) {
    const { block, deny, toUser, toAgent } = asPrompts(answer, event);
    return [{ block, deny, toUser, toAgent }];
  },
  setup: (command, notice) =>
    SCRIPT.replace('"NOTICE"', () => JSON.stringify(notice)).replace('"COMMAND"', () => JSON.stringify(command)),
  advice: ADVICE.opencode,
};
