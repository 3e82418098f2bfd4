import { flag, operand, repeated, required, toggle } from "../../app/plugin/params.ts";
import { JOBS, OBSERVING, SUMMARY } from "../../app/plugin/shared_params.ts";
import { decimal, oneOf, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const BASE = flag(
  say("base REF", "base REF"),
  TEXT,
  say(
    "la rama o el commit con el que comparar; si no, la rama principal",
    "the branch or commit to compare with; else the default branch",
  ),
);

export const TEST = flag(
  say("test COMANDO", "test COMMAND"),
  TEXT,
  say(
    "cómo correr los tests; si no, se deduce del repositorio",
    "how to run the tests; else it is worked out from the repository",
  ),
);

export const CHECK_INPUT = {
  base: BASE,
  test: TEST,
  isQuick: toggle(
    say("rapido", "quick"),
    say("solo lee el cambio: no corre nada de su código", "only reads the change, and runs none of its code"),
  ),
  budget: flag(
    say("presupuesto SEGUNDOS", "budget SECONDS"),
    decimal(0),
    say(
      "cuánto tiempo dedicar a romper las líneas cambiadas; si no, según lo que tardan los tests",
      "how long to spend breaking the changed lines; else it follows from the tests' own time",
    ),
  ),
  jobs: JOBS,
  summary: SUMMARY,
  ...OBSERVING,
};

export const REPLAY_INPUT = {
  version: required(operand(
    say("now|base|old-tests|old-code", "now|base|old-tests|old-code"),
    oneOf({ "now": ["ahora"], "base": [], "old-tests": ["tests-de-antes"], "old-code": ["codigo-de-antes"] }),
  )),
  tests: repeated(operand(say("TEST", "TEST"), TEXT)),
  mutant: flag(
    say("mutante ID", "mutant ID"),
    TEXT,
    say(
      "corre con esta rotura puesta, por su id en el informe",
      "runs with this break in the code, by its id in the report",
    ),
  ),
  base: BASE,
  test: TEST,
};
