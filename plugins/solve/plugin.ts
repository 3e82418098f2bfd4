/** Models that implement a task contract, and advise on one. Nothing that they say is a verdict. */
import { operand, required } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { FILE } from "../../app/plugin/shared_params.ts";
import { PATH } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { REVIEWING, SETTINGS, SOLVE, TASK } from "./input.ts";

export const solve: Plugin = {
  name: "solve",
  heading: say("Un modelo escribe o revisa", "A model writes or reviews"),
  toolSettings: SETTINGS,
  commands: [
    command({
      name: say("gate resolver", "gate solve"),
      about: say(
        "hace que un modelo escriba el código de un contrato, y reintente hasta que pase",
        "has a model write a contract's code, and try again until it passes",
      ),
      group: "guard",
      examples: [say("tarea.md --modelo qwen2.5-coder:7b", "task.md --model qwen2.5-coder:7b")],
      page: "solve",
      input: SOLVE,
      tool: {
        name: "run_ephemeral_agent",
        description: "Has the operator's model implement a contract's target, which is written only if it passes the " +
          "gate. Answers PASS, FAIL or INVALID, with each candidate's faults. It can take minutes.",
        effect: "runs",
        set: "gate",
        takes: { task_path: "path" },
      },
      load: async () => (await import("./batch.ts")).solve,
    }),
    command({
      name: say("gate revisar pruebas", "gate review tests"),
      about: say(
        "pregunta a un modelo qué les falta a los tests de un contrato; es sólo un consejo",
        "asks a model what a contract's tests miss; it is only advice",
      ),
      group: "guard",
      examples: [say("tarea.md --modelo qwen3", "task.md --model qwen3")],
      page: "solve",
      input: { path: TASK, ...REVIEWING },
      load: async () => (await import("./review.ts")).reviewTests,
    }),
    command({
      name: say("gate revisar codigo", "gate review code"),
      about: say(
        "pregunta a un modelo cómo simplificar un archivo, o el código de un contrato; es sólo un consejo",
        "asks a model how to simplify a file, or a contract's code; it is only advice",
      ),
      group: "guard",
      examples: [say("src/precio.py --modelo qwen3", "src/price.py --model qwen3")],
      page: "solve",
      input: { path: required(operand(FILE, PATH)), ...REVIEWING },
      load: async () => (await import("./review.ts")).reviewCode,
    }),
    command({
      name: say("gate revisar diseno", "gate review design"),
      about: say(
        "pregunta a un modelo dónde un diseño va a forzar código complejo; es sólo un consejo",
        "asks a model where a design will force complex code; it is only advice",
      ),
      group: "guard",
      examples: [say("diseno.md --modelo qwen3", "design.md --model qwen3")],
      page: "solve",
      input: { path: required(operand(FILE, PATH)), ...REVIEWING },
      load: async () => (await import("./review.ts")).reviewDesign,
    }),
  ],
};
