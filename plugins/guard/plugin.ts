import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands, legacyTools } from "../../cli/legacy.ts";
import { GUARD_VERBS } from "../../cli/tables/guard.ts";

export const guard: Plugin = {
  name: "guard",
  commands: legacyCommands(GUARD_VERBS.filter(({ name }) => !/^(hook)/.test(name.en))),
  tools: async () => [
    ...legacyTools((await import("../../cli/tools/guard.ts")).GUARD_TOOLS, "guard"),
  ],
};
