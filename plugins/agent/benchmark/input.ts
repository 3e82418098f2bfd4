import { flag, operand } from "../../../app/plugin/params.ts";
import { OBSERVING } from "../../../app/plugin/shared_params.ts";
import { integer, oneOf, PATH } from "../../../app/plugin/values.ts";
import { say } from "../../../core/diagnostic.ts";
import { WORKING } from "../input.ts";

export const BENCHMARK = {
  tasksFile: operand(
    say("TAREAS", "TASKS"),
    PATH,
    say("tareas propias, en JSON; si no, las incluidas", "your own tasks, as JSON; else the built-in ones"),
  ),
  suite: flag(
    say("serie e2e", "suite e2e"),
    oneOf({ e2e: [] }),
    say("la única serie, por su nombre en Moyter", "the only suite, by its name in Moyter"),
  ),
  repeats: flag(
    say("repeticiones N", "repeats N"),
    integer(1),
    say("corridas de cada tarea; 1 si no se dice", "runs of each task; 1 unless given"),
  ),
  ...WORKING,
  ...OBSERVING,
};
