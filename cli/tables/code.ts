import { say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

export const CODE_FLAGS = {
  entry: {
    name: say("entrada", "entry"),
    value: say("GLOB", "GLOB"),
    repeats: true,
    about: say("un punto de entrada, además de los que se detectan", "an entry point, besides those that are detected"),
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
];
