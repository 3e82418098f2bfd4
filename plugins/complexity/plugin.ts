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
        "imprime en JSON los archivos, funciones y módulos de un código, para que tus reglas los juzguen",
        "prints a codebase's files, functions and modules as JSON, for your own rules to judge",
      ),
      group: "check",
      examples: [say("src > codigo.json", "src > code.json")],
      page: "profiles",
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
      about: say(
        "imprime la complejidad, el anidamiento, los parámetros y el largo de cada función",
        "prints each function's complexity, nesting, number of parameters and length",
      ),
      group: "check",
      examples: [say("src/precio.py", "src/price.py")],
      page: "profiles",
      input: { paths: required(repeated(operand(FILE, PATH))), language: LANGUAGE, json: AS_JSON },
      load: async () => (await import("./commands.ts")).listMetrics,
    }),
    command({
      name: say("gate complejidad", "gate complexity"),
      about: say(
        "encuentra funciones demasiado complejas, largas o anidadas",
        "finds functions that are too complex, too long or too deeply nested",
      ),
      group: "check",
      headline: {
        rank: 3,
        text: say("encuentra funciones demasiado complejas", "find functions that are too complex"),
      },
      examples: [say("src", "src"), say("src --fallar-en high", "src --fail-at high")],
      page: "profiles",
      input: BANDS_INPUT,
      load: async () => (await import("./commands.ts")).gateComplexity,
    }),
  ],
  tools: async () => [(await import("./tool.ts")).MEASURE_COMPLEXITY],
};
