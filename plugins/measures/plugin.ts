import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands, legacyTools } from "../../cli/legacy.ts";
import { CORE_VERBS } from "../../cli/tables/core.ts";

export const measures: Plugin = {
  name: "measures",
  commands: legacyCommands(
    CORE_VERBS.filter(({ name }) =>
      /^(init|judge|test|corpus|acceptance|differential|mutate|changes|coverage|requirement|fingerprint)/.test(name.en)
    ),
  ),
  tools: async () => [
    ...legacyTools((await import("../../cli/tools/measures.ts")).MEASURE_TOOLS, "measures"),
  ],
};
