import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands } from "../../cli/legacy.ts";
import { CODE_MUTATION_VERBS } from "../../cli/tables/code_mutation.ts";

export const mutation: Plugin = {
  name: "mutation",
  commands: legacyCommands(CODE_MUTATION_VERBS),
};
