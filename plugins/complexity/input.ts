import { flag } from "../../app/plugin/params.ts";
import { OBSERVING, PATHS } from "../../app/plugin/shared_params.ts";
import { oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const LANGUAGE = flag(
  say("lenguaje NOMBRE", "language NAME"),
  TEXT,
  say("el lenguaje de los archivos; si no, el de su extensión", "the files' language; else that of their extension"),
);

export const BANDS_INPUT = {
  paths: PATHS,
  failAt: flag(
    say("fallar-en critica|alta|media", "fail-at critical|high|medium"),
    oneOf({
      CRÍTICA: ["critica", "crítica", "critical", "CRITICAL"],
      ALTA: ["alta", "high", "HIGH"],
      MEDIA: ["media", "medium", "MEDIUM"],
    }),
    say(
      "la severidad más baja que falla; critica si no se dice",
      "the lowest severity that fails; critical unless given",
    ),
  ),
  baseline: flag(
    say("linea-base ARCHIVO", "baseline FILE"),
    PATH,
    say(
      "tolera la complejidad guardada en ese archivo, mientras no crezca",
      "tolerates the complexity saved in that file, while it does not grow",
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
