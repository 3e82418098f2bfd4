import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands } from "../../cli/legacy.ts";
import { GUARD_VERBS } from "../../cli/tables/guard.ts";

export const hooks: Plugin = {
  name: "hooks",
  commands: legacyCommands(GUARD_VERBS.filter(({ name }) => /^(hook)/.test(name.en))),
};
