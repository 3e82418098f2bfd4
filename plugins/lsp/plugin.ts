import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands } from "../../cli/legacy.ts";
import { CORE_VERBS } from "../../cli/tables/core.ts";

export const lsp: Plugin = {
  name: "lsp",
  commands: legacyCommands(CORE_VERBS.filter(({ name }) => /^(lsp)/.test(name.en))),
};
