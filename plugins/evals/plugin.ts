import { operand, required, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { FORMATS, OBSERVING, ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { PATH } from "../../app/plugin/values.ts";
import { PROVIDER } from "../../app/providers/input.ts";
import { say } from "../../core/diagnostic.ts";
import { ASKING, RUNNING } from "./input.ts";

export const evals: Plugin = {
  name: "evals",
  heading: say("Evals de las respuestas de un agente", "Evals of an agent's answers"),
  commands: [
    command({
      name: say("eval correr", "eval run"),
      about: say(
        "corre un agente sobre una lista fija de preguntas, y revisa sus respuestas sin usar otro modelo",
        "runs an agent on a fixed list of questions, and checks its answers without another model",
      ),
      group: "guard",
      examples: [say("eval.md --guardar antes.json", "eval.md --save before.json")],
      page: "evals",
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
      about: say(
        "congela los casos de un eval, y así se nota cualquier cambio",
        "freezes an eval's cases, so that any edit shows",
      ),
      group: "guard",
      examples: [say("eval.md", "eval.md")],
      page: "evals",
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
      about: say(
        "compara dos corridas guardadas de un eval, caso por caso",
        "compares two saved runs of an eval, case by case",
      ),
      group: "guard",
      examples: [say("antes.json despues.json", "before.json after.json")],
      page: "evals",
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
        "mide cuánto coincide un modelo juez con casos de veredicto conocido",
        "measures how well a judging model agrees with cases whose verdict is known",
      ),
      group: "guard",
      examples: [say("eval.md --modelo qwen3", "eval.md --model qwen3")],
      page: "evals",
      input: { ...PROVIDER, ...ASKING, ...OBSERVING },
      factsExitWithVerdict: true,
      load: async () => (await import("./judge/audit.ts")).auditJudge,
    }),
    command({
      name: say("eval juzgar", "eval judge"),
      about: say(
        "como `eval correr`, y además un modelo juez, ya auditado, califica las respuestas",
        "like `eval run`, and a judging model, once audited, also grades the answers",
      ),
      group: "guard",
      examples: [say("eval.md --modelo qwen3", "eval.md --model qwen3")],
      page: "evals",
      input: { ...PROVIDER, ...RUNNING, ...OBSERVING },
      factsExitWithVerdict: true,
      load: async () => (await import("./judge/tier2.ts")).judgeEval,
    }),
  ],
  tools: async () => [(await import("./judge/tool.ts")).JUDGE_AUDIT],
  toolSettings: PROVIDER,
};
