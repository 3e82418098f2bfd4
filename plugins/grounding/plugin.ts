import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands, legacyTools } from "../../cli/legacy.ts";
import { GROUNDING_VERBS } from "../../cli/tables/grounding.ts";

export const grounding: Plugin = {
  name: "grounding",
  commands: legacyCommands(GROUNDING_VERBS),
  tools: async () => [
    ...legacyTools((await import("../../cli/tools/claims.ts")).GROUNDING_TOOLS, "grounding"),
  ],
};
