import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands } from "../../cli/legacy.ts";
import { CORE_VERBS } from "../../cli/tables/core.ts";

export const library: Plugin = {
  name: "library",
  commands: legacyCommands(CORE_VERBS.filter(({ name }) => /^(library)/.test(name.en))),
};
