import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands } from "../../cli/legacy.ts";
import { CORE_VERBS } from "../../cli/tables/core.ts";

export const authoring: Plugin = {
  name: "authoring",
  commands: legacyCommands(
    CORE_VERBS.filter(({ name }) =>
      !/^(init|judge|test|corpus|acceptance|differential|mutate|changes|coverage|requirement|fingerprint|diagnostic|report|census|library|lsp)/
        .test(name.en)
    ),
  ),
};
