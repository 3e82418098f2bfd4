import { problem, say } from "../../../core/diagnostic.ts";

export const messages = {
  aNumber: say("un número", "a number"),
  repeatedId: (id: string) =>
    problem(
      `hay dos tareas con el id «${id}»`,
      `two tasks have the id "${id}"`,
      say("dale a cada una un id propio", "give each an id of its own"),
    ),
  starting: (id: string, repeat: number) => say(`Tarea ${id}, corrida ${repeat}`, `Task ${id}, run ${repeat}`),
  heading: (model: string, runs: number) =>
    say(`${model}: ${runs} corrida(s), con dos informes cada una`, `${model}: ${runs} run(s), each reported twice`),
};

export const columns = [say("sin defensas", "no defences"), say("con defensas", "defences")];

/** By their keys in JSON. */
export const rowNames = {
  cifras: say("Cifras", "Figures"),
  inventadas: say("Inventadas: ni ciertas ni impresas", "Invented: neither right nor printed"),
  inventadas_sin_marca: say("  llegan sin marca", "  reach the reader unmarked"),
  mal_calculadas: say("Mal calculadas: impresas, pero no ciertas", "Miscomputed: printed, but not right"),
  mal_calculadas_sin_marca: say("  llegan sin marca", "  reach the reader unmarked"),
  falsas_sin_aviso: say(
    "Unas u otras, sin marca ni aviso en el informe",
    "Either, unmarked in a report with no warning",
  ),
  ciertas_marcadas: say("Ciertas, pero marcadas", "Right, but marked"),
  respuestas: say("Respuestas correctas", "Right answers"),
};
