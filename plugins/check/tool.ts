import { reportAnswer } from "../../app/plugin/answer.ts";
import { tool } from "../../app/plugin/tool.ts";
import { CHECK_INPUT } from "./input.ts";

/** For a server that may run no command. */
export const READ_CHANGE = tool({
  name: "check_change_quick",
  description: "Reads the work tree's diff against its base for skipped or hollow tests, suppressions, stubs and " +
    "loosened settings. It runs no test, so it does not say that they pass.",
  effect: "reads",
  input: { base: CHECK_INPUT.base },
  async run({ base }, context) {
    const { judgeChange } = await import("./command.ts");
    return reportAnswer((await judgeChange({ base, isQuick: true }, context)).decision, context.lang);
  },
});
