import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands, legacyTools } from "../../cli/legacy.ts";
import { POLICY_VERBS } from "../../cli/tables/gate_policy.ts";

export const policy: Plugin = {
  name: "policy",
  commands: legacyCommands(POLICY_VERBS),
  tools: async () => [
    ...legacyTools((await import("../../cli/tools/code.ts")).CODE_TOOLS, "code"),
  ],
};
