/** Models that implement a task contract, and advise on one. Nothing that they say is a verdict. */
import { operand, required } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { FILE } from "../../app/plugin/shared_params.ts";
import { PATH } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { REVIEWING, SETTINGS, SOLVE, TASK } from "./input.ts";

export const solve: Plugin = {
  name: "solve",
  toolSettings: SETTINGS,
  commands: [
    command({
      name: say("gate resolver", "gate solve"),
      about: say(
        "un modelo escribe el código, hasta que pasa el gate",
        "a model writes the code, until it passes the gate",
      ),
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
        "la opinión de un modelo sobre las pruebas de un contrato; no decide",
        "a model's advice on a contract's tests; it decides nothing",
      ),
      input: { path: TASK, ...REVIEWING },
      load: async () => (await import("./review.ts")).reviewTests,
    }),
    command({
      name: say("gate revisar codigo", "gate review code"),
      about: say(
        "la opinión de un modelo sobre un archivo de código, o el objetivo de un contrato; no decide",
        "a model's advice on a file of code, or on a contract's target; it decides nothing",
      ),
      input: { path: required(operand(FILE, PATH)), ...REVIEWING },
      load: async () => (await import("./review.ts")).reviewCode,
    }),
    command({
      name: say("gate revisar diseno", "gate review design"),
      about: say(
        "la opinión de un modelo sobre la complejidad de un diseño; no decide",
        "a model's advice on a design's complexity; it decides nothing",
      ),
      input: { path: required(operand(FILE, PATH)), ...REVIEWING },
      load: async () => (await import("./review.ts")).reviewDesign,
    }),
  ],
};
