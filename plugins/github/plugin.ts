import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands } from "../../cli/legacy.ts";
import { GITHUB_VERBS } from "../../cli/tables/github.ts";

export const github: Plugin = {
  name: "github",
  commands: legacyCommands(GITHUB_VERBS),
};
