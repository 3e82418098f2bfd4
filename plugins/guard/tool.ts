import { tool } from "../../app/plugin/tool.ts";

export const GUARD_STATUS = tool({
  name: "guard_status",
  description:
    "Gives the task's state, each criterion's state on the tree as it is now, and the open findings. It runs nothing.",
  effect: "reads",
  input: {},
  run: async (_, { root, lang }) => (await import("./status.ts")).guardStatus(root, lang),
});
