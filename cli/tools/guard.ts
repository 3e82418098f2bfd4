import { guardStatus } from "../../plugins/guard/mod.ts";
import { takes, type Tool } from "./tool.ts";

export const GUARD_TOOLS: readonly Tool[] = [{
  name: "guard_status",
  description:
    "Gives the task's state, each criterion's state on the tree as it is now, and the open findings. It runs nothing.",
  inputSchema: takes(),
  effect: "reads",
  run: async (_, { root, lang }) => ({ ...await guardStatus(root, lang) }),
}];
