import { solveTask } from "../../plugins/solve/mod.ts";
import { reportAnswer } from "../../app/plugin/answer.ts";
import { takes, text, type Tool } from "./tool.ts";
import { invocationOf } from "../legacy.ts";
import { solveSettings } from "../verbs/solve_settings.ts";
import { contractInside } from "../../plugins/gate/mod.ts";

export const SOLVE_TOOLS: readonly Tool[] = [{
  name: "run_ephemeral_agent",
  description: "Has the operator's model implement a contract's target, which is written only if it passes the gate. " +
    "Answers PASS, FAIL or INVALID, with each candidate's faults. It can take minutes.",
  inputSchema: takes({ task_path: text("The contract's .md file") }),
  effect: "runs",
  async run({ task_path }: { task_path: string }, call) {
    const { lang, signal } = call,
      solving = solveSettings(invocationOf(call.context)),
      project = await call.projectIfAny();
    const { report } = await solveTask(contractInside(task_path, call), { ...solving, lang, signal, project });
    return reportAnswer(report, lang);
  },
}];
