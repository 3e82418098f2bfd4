import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands } from "../../cli/legacy.ts";
import { CORE_VERBS } from "../../cli/tables/core.ts";

export const support: Plugin = {
  name: "support",
  commands: legacyCommands(CORE_VERBS.filter(({ name }) => /^(diagnostic|report|census)/.test(name.en))),
};
