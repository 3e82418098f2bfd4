import { say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

export const DOCS_FLAGS = {
  file: {
    name: say("requerir", "require"),
    value: say("ARCHIVO", "FILE"),
    repeats: true,
    about: say("un archivo que tiene que existir, y no vacío", "a file that must exist, and not be empty"),
  },
  field: {
    name: say("campo", "field"),
    value: say("[GLOB=]NOMBRE", "[GLOB=]NAME"),
    repeats: true,
    about: say(
      "una clave, un título o un «Nombre: valor» que cada página debe tener",
      'a key, heading or "Name: value" that each page must have',
    ),
  },
} as const satisfies Record<string, Flag>;

export const DOCS_VERBS: readonly Verb[] = [{
  name: say("guard docs", "guard docs"),
  operands: say("[RUTA...]", "[PATH...]"),
  about: say(
    "revisa enlaces, anclas, y archivos y campos requeridos",
    "checks links, anchors, and required files and fields",
  ),
  flags: [...Object.values(DOCS_FLAGS), FLAGS.sensedFacts, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
  failureExit: 2,
  load: () => import("../verbs/docs.ts"),
}];
