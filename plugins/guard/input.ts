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
    say(
      "la evidencia que pide el tipo; pasa si sale con 0",
      "the evidence that the type asks for; it passes by exiting 0",
    ),
  )),
  keeps: repeated(flag(
    say("conserva COMANDO", "keeps COMMAND"),
    TEXT,
    say("lo que ya andaba, y tiene que seguir", "what worked already, and must still"),
  )),
  recoveries: repeated(flag(
    say("recuperacion COMANDO", "recovery COMMAND"),
    TEXT,
    say("prueba la vuelta atrás de una migración", "tests a migration's way back"),
  )),
  invariants: repeated(flag(
    say("invariante COMANDO", "invariant COMMAND"),
    TEXT,
    say("algo más que tiene que valer al final", "anything else that must hold at the end"),
  )),
  metric: flag(
    say("metrica COMANDO", "metric COMMAND"),
    TEXT,
    say("imprime un número en su última línea", "prints a number on its last line"),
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
    say("lo único que puede cambiar, desde la raíz", "all that may change, from the root"),
  )),
  frozen: repeated(flag(
    say("congelar GLOB", "freeze GLOB"),
    TEXT,
    say("lo que no puede cambiar, desde la raíz", "what may not change, from the root"),
  )),
  source: flag(
    say("procedencia TEXTO", "source TEXT"),
    TEXT,
    say("quién pidió el alcance y los invariantes", "who asked for the scope and the invariants"),
  ),
  conclusion: flag(
    say("conclusion ARCHIVO", "conclusion FILE"),
    PATH,
    say("donde responde una investigación", "where an investigation answers"),
  ),
  file: flag(say("de ARCHIVO", "from FILE"), PATH, say("el contrato, en YAML o JSON", "the contract, in YAML or JSON")),
};

export type Terms = InputOf<typeof TERMS>;
