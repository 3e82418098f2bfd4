import { say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

export const CODE_FLAGS = {
  entry: {
    name: say("entrada", "entry"),
    value: say("GLOB", "GLOB"),
    repeats: true,
    about: say("un punto de entrada, además de los que se detectan", "an entry point, besides those that are detected"),
  },
  language: {
    name: say("lenguaje", "language"),
    value: say("NOMBRE", "NAME"),
    about: say(
      "el lenguaje de los archivos; si no, el de su extensión",
      "the files' language; else that of their extension",
    ),
  },
  baseline: {
    name: say("linea-base", "baseline"),
    value: say("ARCHIVO", "FILE"),
    about: say(
      "la complejidad que ya había, y que se tolera mientras no crezca",
      "the complexity that was there already, borne while it does not grow",
    ),
  },
  writeBaseline: {
    name: say("escribir-linea-base", "write-baseline"),
    value: say("ARCHIVO", "FILE"),
    about: say("guarda la complejidad de hoy como línea base", "saves today's complexity as a baseline"),
  },
  failAt: {
    name: say("fallar-en", "fail-at"),
    value: say("critica|alta|media", "critical|high|medium"),
    about: say(
      "la severidad más baja que falla; critica si no se dice",
      "the lowest severity that fails; critical unless given",
    ),
  },
} as const satisfies Record<string, Flag>;

export const CODE_VERBS: readonly Verb[] = [
  {
    name: say("sensar", "sense"),
    operands: say("RUTA...", "PATH..."),
    about: say(
      "imprime archivos, funciones y módulos como evidencia",
      "prints files, functions and modules as evidence",
    ),
    flags: [CODE_FLAGS.entry, FLAGS.project],
    failureExit: 2,
    load: () => import("../verbs/sense.ts"),
  },
  {
    name: say("gate metricas", "gate metrics"),
    operands: say("ARCHIVO...", "FILE..."),
    about: say("las cuatro métricas de cada función", "the four metrics of each function"),
    flags: [CODE_FLAGS.language, FLAGS.json],
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/complexity.ts")).metrics }),
  },
  {
    name: say("gate complejidad", "gate complexity"),
    operands: say("RUTA...", "PATH..."),
    about: say("juzga cada función por las bandas de severidad", "judges each function by the severity bands"),
    flags: [
      CODE_FLAGS.failAt,
      CODE_FLAGS.baseline,
      CODE_FLAGS.writeBaseline,
      CODE_FLAGS.language,
      FLAGS.sensedFacts,
      ...VERDICT_FLAGS,
      ...PROJECT_FLAGS,
    ],
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/complexity.ts")).complexity }),
  },
];
