import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands, legacyParams, legacyTools } from "../../cli/legacy.ts";
import { SOLVE_FLAGS, SOLVE_VERBS } from "../../cli/tables/solve.ts";

export const solve: Plugin = {
  name: "solve",
  commands: legacyCommands(SOLVE_VERBS),
  tools: async () => [
    ...legacyTools((await import("../../cli/tools/solve.ts")).SOLVE_TOOLS, "gate"),
  ],
  toolSettings: legacyParams(SOLVE_FLAGS),
};
