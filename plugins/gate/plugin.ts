import type { Plugin } from "../../app/plugin/plugin.ts";
import { legacyCommands, legacyTools } from "../../cli/legacy.ts";
import { GATE_VERBS } from "../../cli/tables/gate.ts";

export const gate: Plugin = {
  name: "gate",
  commands: legacyCommands(GATE_VERBS),
  tools: async () => [
    ...legacyTools((await import("../../cli/tools/gate.ts")).GATE_TOOLS, "gate").map((each) =>
      each.name === "check_signature" ? { ...each, set: "code" } : each
    ),
  ],
};
