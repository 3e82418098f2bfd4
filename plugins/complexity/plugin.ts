import { flag, operand, repeated, required } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { AS_JSON, FILE, PATHS, PROJECT } from "../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { BANDS_INPUT, LANGUAGE } from "./input.ts";

export const complexity: Plugin = {
  name: "complexity",
  commands: [
    command({
      name: say("sensar", "sense"),
      about: say(
        "imprime archivos, funciones y módulos como evidencia",
        "prints files, functions and modules as evidence",
      ),
      input: {
        paths: PATHS,
        entries: repeated(flag(
          say("entrada GLOB", "entry GLOB"),
          TEXT,
          say("un punto de entrada, además de los que se detectan", "an entry point, besides those that are detected"),
        )),
        project: PROJECT,
      },
      load: async () => (await import("./sense.ts")).senseCode,
    }),
    command({
      name: say("gate metricas", "gate metrics"),
      about: say("las cuatro métricas de cada función", "the four metrics of each function"),
      input: { paths: required(repeated(operand(FILE, PATH))), language: LANGUAGE, json: AS_JSON },
      load: async () => (await import("./commands.ts")).listMetrics,
    }),
    command({
      name: say("gate complejidad", "gate complexity"),
      about: say("juzga cada función por las bandas de severidad", "judges each function by the severity bands"),
      input: BANDS_INPUT,
      load: async () => (await import("./commands.ts")).gateComplexity,
    }),
  ],
  tools: async () => [(await import("./tool.ts")).MEASURE_COMPLEXITY],
};
