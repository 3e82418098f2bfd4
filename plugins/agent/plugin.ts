import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands } from "../../cli/legacy.ts";
import { AGENT_VERBS } from "../../cli/tables/agent.ts";

export const agent: Plugin = {
  name: "agent",
  commands: legacyCommands(AGENT_VERBS),
};
