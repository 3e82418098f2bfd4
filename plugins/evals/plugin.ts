import { operand, required, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { FORMATS, OBSERVING, ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { PATH } from "../../app/plugin/values.ts";
import { PROVIDER } from "../../app/providers/input.ts";
import { say } from "../../core/diagnostic.ts";
import { ASKING, RUNNING } from "./input.ts";

export const evals: Plugin = {
  name: "evals",
  commands: [
    command({
      name: say("eval correr", "eval run"),
      about: say("juzga las respuestas de un agente, sin ningún modelo", "judges an agent's answers, with no model"),
      input: { ...RUNNING, ...OBSERVING },
      factsExitWithVerdict: true,
      tool: {
        name: "run_eval_gate",
        description: "Runs an agent on its frozen cases and applies the deterministic checks: PASS, FAIL or INVALID.",
        effect: "runs",
        takes: { eval_path: "path" },
      },
      load: async () => (await import("./run.ts")).runEval,
    }),
    command({
      name: say("eval aprobar", "eval approve"),
      about: say("congela los casos de un eval", "freezes an eval's cases"),
      input: {
        path: ASKING.path,
        check: toggle(
          say("comprobar", "check"),
          say("sólo dice si los casos son los aprobados", "only says whether the cases are the approved ones"),
        ),
        ...FORMATS,
        ...ON_A_PROJECT,
      },
      load: async () => (await import("./approval.ts")).approve,
    }),
    command({
      name: say("eval comparar", "eval compare"),
      about: say("dos corridas guardadas, caso por caso", "two saved runs, case by case"),
      input: {
        before: required(operand(say("ANTES", "BEFORE"), PATH)),
        after: required(operand(say("DESPUES", "AFTER"), PATH)),
        ...OBSERVING,
      },
      factsExitWithVerdict: true,
      load: async () => (await import("./compare.ts")).compareRuns,
    }),
    command({
      name: say("eval auditar", "eval audit"),
      about: say(
        "mide al modelo juez contra los casos de referencia",
        "measures the model judge against the golden set",
      ),
      input: { ...PROVIDER, ...ASKING, ...OBSERVING },
      factsExitWithVerdict: true,
      load: async () => (await import("./judge/audit.ts")).auditJudge,
    }),
    command({
      name: say("eval juzgar", "eval judge"),
      about: say("eval correr, más la opinión de un juez auditado", "eval run, plus the opinion of an audited judge"),
      input: { ...PROVIDER, ...RUNNING, ...OBSERVING },
      factsExitWithVerdict: true,
      load: async () => (await import("./judge/tier2.ts")).judgeEval,
    }),
  ],
  tools: async () => [(await import("./judge/tool.ts")).JUDGE_AUDIT],
  toolSettings: PROVIDER,
};
