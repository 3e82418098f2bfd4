/** What the guard's commands and the hooks' take. */
import { flag, type InputOf, operand, repeated } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { PROJECT, TRUST } from "../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import type { Report } from "../../report/model.ts";
import { TIMEOUT } from "../gate/input.ts";
import type { Guard } from "./model.ts";

export const PLACE = { project: PROJECT, trust: TRUST };

/** A command's `load`, for code that works on the guarded tree around the call. */
export function onGuard<Input>(
  load: () => Promise<(guard: Guard, input: Input, context: Context) => Report | Promise<Report>>,
): () => Promise<(input: Input, context: Context) => Promise<Report>> {
  return async () => {
    const [run, { guardRoot }] = await Promise.all([load(), import("./store/places.ts")]);
    return async (input, context) => {
      const { project = context.root, seconds } = context.given({ project: PROJECT, seconds: TIMEOUT });
      const isAtTerminal = Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
      const guard = {
        root: guardRoot(project),
        lang: context.lang,
        open: context.openOptions(),
        isAtTerminal,
        seconds,
      };
      return await run(guard, input, context);
    };
  };
}

/** A task's terms. */
export const TERMS = {
  objective: operand(say("OBJETIVO", "OBJECTIVE"), TEXT),
  type: flag(
    say("tipo TIPO", "type TYPE"),
    TEXT,
    say(
      "bugfix, feature, refactor, improvement, migration o investigation; si no, discovery",
      "bugfix, feature, refactor, improvement, migration or investigation; else discovery",
    ),
  ),
  tests: repeated(flag(
    say("prueba COMANDO", "test COMMAND"),
    TEXT,
    say("el comando que prueba la tarea, saliendo con 0", "the command that proves the task, by exiting 0"),
  )),
  keeps: repeated(flag(
    say("conserva COMANDO", "keeps COMMAND"),
    TEXT,
    say("un comando que ya pasa, y debe seguir pasando", "a command that passes already, and must go on passing"),
  )),
  recoveries: repeated(flag(
    say("recuperacion COMANDO", "recovery COMMAND"),
    TEXT,
    say("prueba la vuelta atrás de una migración", "tests a migration's way back"),
  )),
  invariants: repeated(flag(
    say("invariante COMANDO", "invariant COMMAND"),
    TEXT,
    say("cualquier otro comando que debe pasar al final", "any other command that must pass at the end"),
  )),
  metric: flag(
    say("metrica COMANDO", "metric COMMAND"),
    TEXT,
    say("un comando cuya última línea es el número a mejorar", "a command whose last line is the number to improve"),
  ),
  better: flag(
    say("mejor lower|higher", "better lower|higher"),
    TEXT,
    say("hacia dónde mejora la métrica", "which way the metric improves"),
  ),
  gates: repeated(flag(
    say("gate TAREA.md", "gate TASK.md"),
    PATH,
    say("como --prueba, con un contrato de gate", "like --test, with a gate contract"),
  )),
  measures: repeated(flag(
    say("medida ID=COMANDO", "measure ID=COMMAND"),
    TEXT,
    say(
      "como --prueba, con una medida; el comando imprime su evidencia",
      "like --test, with a measure; the command prints its evidence",
    ),
  )),
  scope: repeated(flag(
    say("alcance GLOB", "scope GLOB"),
    TEXT,
    say("los únicos archivos que pueden cambiar, desde la raíz", "the only files that may change, from the root"),
  )),
  frozen: repeated(flag(
    say("congelar GLOB", "freeze GLOB"),
    TEXT,
    say("archivos que no pueden cambiar, desde la raíz", "files that may not change, from the root"),
  )),
  source: flag(
    say("procedencia TEXTO", "source TEXT"),
    TEXT,
    say("quién pidió el alcance y los invariantes", "who asked for the scope and the invariants"),
  ),
  conclusion: flag(
    say("conclusion ARCHIVO", "conclusion FILE"),
    PATH,
    say(
      "el archivo donde una investigación debe dar su respuesta",
      "the file in which an investigation must give its answer",
    ),
  ),
  file: flag(
    say("de ARCHIVO", "from FILE"),
    PATH,
    say("lee todas estas condiciones de un archivo YAML o JSON", "reads all these terms from a YAML or JSON file"),
  ),
};

export type Terms = InputOf<typeof TERMS>;
