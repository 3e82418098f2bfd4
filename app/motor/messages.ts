import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  notData: (found: string) =>
    problem(
      `un valor de tipo ${found} no es un dato`,
      `a value of type ${found} is not data`,
      say(
        "usá textos, números, booleanos, listas y objetos simples",
        "use text, numbers, booleans, lists and plain objects",
      ),
    ),
  repeatedId: (id: string) => problem(`la medida «${id}» aparece dos veces`, `the measure "${id}" appears twice`),
};

export const simulationWords = {
  count: say("debe ser un entero desde 0", "must be an integer from 0"),
  id: say(
    "cada corrida necesita un id propio, de un texto o un entero",
    "each run needs an id of its own, from a text or an integer",
  ),
  reason: say("`razon` debe decir por qué terminó", "`razon` must say why it stopped"),
  events: say(
    "cada evento es una fila plana con `t` y `que`, y sin `corrida`",
    "each event is a flat row with `t` and `que`, and no `corrida`",
  ),
  summary: say(
    "`resumen` es una fila plana que no repite los campos de la corrida",
    "`resumen` is a flat row that repeats no field of the run",
  ),
};

export const fixtureWords = {
  noDefects: () => problem("un dominio sin defectos no distingue nada", "a domain with no defects tells nothing apart"),
  noProject: () =>
    problem(
      "un fixture se genera con un motor hecho con desdeProyecto",
      "a fixture is generated with a motor made by desdeProyecto",
    ),
};
