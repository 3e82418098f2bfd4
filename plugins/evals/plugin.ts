import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands, legacyTools } from "../../cli/legacy.ts";
import { EVAL_VERBS } from "../../cli/tables/evals.ts";
import { PROVIDER } from "../../app/providers/input.ts";

export const evals: Plugin = {
  name: "evals",
  commands: legacyCommands(EVAL_VERBS),
  tools: async () => [
    ...legacyTools((await import("../../cli/tools/claims.ts")).EVAL_TOOLS, "evals"),
  ],
  toolSettings: PROVIDER,
};
