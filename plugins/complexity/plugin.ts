import { flag, operand, repeated, required } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { AS_JSON, FILE, OBSERVING, PATHS, PROJECT } from "../../app/plugin/shared_params.ts";
import { oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

const LANGUAGE = flag(
  say("lenguaje NOMBRE", "language NAME"),
  TEXT,
  say("el lenguaje de los archivos; si no, el de su extensión", "the files' language; else that of their extension"),
);

export const BANDS_INPUT = {
  paths: PATHS,
  failAt: flag(
    say("fallar-en critica|alta|media", "fail-at critical|high|medium"),
    oneOf({ CRÍTICA: ["critica", "crítica", "critical"], ALTA: ["alta", "high"], MEDIA: ["media", "medium"] }),
    say(
      "la severidad más baja que falla; critica si no se dice",
      "the lowest severity that fails; critical unless given",
    ),
  ),
  baseline: flag(
    say("linea-base ARCHIVO", "baseline FILE"),
    PATH,
    say(
      "la complejidad que ya había, y que se tolera mientras no crezca",
      "the complexity that was there already, borne while it does not grow",
    ),
  ),
  newBaseline: flag(
    say("escribir-linea-base ARCHIVO", "write-baseline FILE"),
    PATH,
    say("guarda la complejidad de hoy como línea base", "saves today's complexity as a baseline"),
  ),
  language: LANGUAGE,
  ...OBSERVING,
};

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
