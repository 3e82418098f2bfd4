import { flag, operand, repeated, required, toggle } from "../../app/plugin/params.ts";
import { BARE, command, type Plugin } from "../../app/plugin/plugin.ts";
import { FACTS, FILE, FORMATS } from "../../app/plugin/shared_params.ts";
import { integer, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { EXPIRES, KEY, REASON, TIMEOUT } from "../gate/input.ts";
import { onGuard, PLACE, TERMS } from "./input.ts";

const JUDGING = { ...FORMATS, facts: FACTS, ...PLACE };
const APPROVAL = { reason: REASON, key: KEY };
const CHECKING = {
  again: toggle(
    say("de-nuevo", "again"),
    say("corre también lo que ya está probado", "also runs what is proven already"),
  ),
  seconds: TIMEOUT,
  ...JUDGING,
};

export const guard: Plugin = {
  name: "guard",
  commands: [
    command({
      name: say("guard iniciar", "guard start"),
      about: say(
        "abre una tarea para un agente: qué hacer, qué comando lo prueba y qué no puede cambiar; si hay una abierta, le agrega esas condiciones",
        "opens a task for an agent: what to do, which command proves it, and what may not change; if one is open, it adds those terms to it",
      ),
      group: "guard",
      headline: {
        rank: 2,
        text: say("dale una tarea, y el test que la prueba", "give it a task, and the test that proves it"),
      },
      examples: [
        say(
          '"arreglar el redondeo" --tipo bugfix --prueba "pytest -q"',
          '"fix the rounding" --type bugfix --test "pytest -q"',
        ),
      ],
      page: "guard",
      input: { ...TERMS, ...PLACE },
      load: onGuard(async () => (await import("./terms.ts")).startWithTerms),
    }),
    command({
      name: say("guard comprobar", "guard check"),
      about: say(
        "corre los comandos de la tarea que todavía no pasaron, y dice qué problemas son nuevos",
        "runs the task's commands that have not passed yet, and says which problems are new",
      ),
      group: "guard",
      examples: [BARE],
      page: "guard",
      input: CHECKING,
      load: onGuard(async () => (await import("./check.ts")).check),
    }),
    command({
      name: say("guard estado", "guard status"),
      about: say(
        "muestra si los ganchos corren, y la tarea abierta con todos sus problemas, sin correr nada",
        "shows whether the hooks run, and the open task with all its problems, without running anything",
      ),
      group: "guard",
      examples: [BARE],
      page: "guard",
      soughtAs: ["gancho estado", "hook status"],
      input: JUDGING,
      load: onGuard(async () => (await import("./status.ts")).status),
    }),
    command({
      name: say("guard cerrar", "guard close"),
      about: say(
        "comprueba la tarea, y la cierra si todo lo que pide está probado",
        "checks the task, and closes it if all that it asks for is proven",
      ),
      group: "guard",
      examples: [BARE],
      page: "guard",
      soughtAs: ["done", "stop", "finish", "terminar"],
      input: CHECKING,
      load: onGuard(async () => (await import("./check.ts")).close),
    }),
    command({
      name: say("guard reponer", "guard restore"),
      about: say(
        "repone las reglas y los archivos congelados como estaban antes de que el agente los cambiara",
        "puts rules and frozen files back as they were before the agent changed them",
      ),
      group: "guard",
      examples: [BARE, say("tests/test_precio.py", "tests/test_price.py")],
      page: "guard",
      soughtAs: ["undo", "revert", "deshacer"],
      input: { files: repeated(operand(FILE, PATH)), ...PLACE },
      load: onGuard(async () => (await import("./restore.ts")).restore),
    }),
    command({
      name: say("guard exceptuar", "guard except"),
      about: say(
        "deja pasar un problema o un criterio de la tarea hasta una fecha, con tu firma",
        "lets a problem or a criterion of the task pass until a date, with your signature",
      ),
      group: "guard",
      examples: [
        say(
          '3f9a1c2b7d4e --motivo "lo pedí yo" --vence 2030-03-31',
          '3f9a1c2b7d4e --reason "I asked for it" --expires 2030-03-31',
        ),
      ],
      page: "guard",
      input: {
        named: required(operand(say("HUELLA|CRITERIO", "FINGERPRINT|CRITERION"), TEXT)),
        expires: EXPIRES,
        ...APPROVAL,
        ...PLACE,
      },
      load: onGuard(async () => (await import("./authority.ts")).except),
    }),
    command({
      name: say("guard reiniciar", "guard reset"),
      about: say(
        "abandona la tarea y acepta los archivos como están; sólo puede correrlo una persona",
        "gives up the task and accepts the files as they are; only a person may run it",
      ),
      group: "guard",
      examples: [say('--motivo "cambió el plan"', '--reason "the plan changed"')],
      page: "guard",
      input: { ...APPROVAL, ...PLACE },
      load: onGuard(async () => (await import("./authority.ts")).reset),
    }),
    command({
      name: say("guard registro", "guard log"),
      about: say(
        "muestra lo que registró el guardián, y si alguien alteró ese registro",
        "shows what the guard recorded, and whether that record was altered",
      ),
      group: "guard",
      examples: [say("--ultimas 5", "--last 5")],
      page: "guard",
      input: {
        last: flag(
          say("ultimas N", "last N"),
          integer(1),
          say("cuántas entradas; 20 si no se dice", "how many entries; 20 unless given"),
        ),
        repair: toggle(
          say("reparar", "repair"),
          say("reconstruye un registro dañado, y lo anota", "rebuilds a damaged ledger, and records that"),
        ),
        ...JUDGING,
      },
      load: onGuard(async () => (await import("./log.ts")).showLog),
    }),
    command({
      name: say("guard senales", "guard signals"),
      about: say(
        "muestra las estadísticas que marcan un diff inusual, y cuánto se puede confiar en cada una",
        "shows the statistics that flag an unusual diff, and how far each can be trusted",
      ),
      group: "guard",
      examples: [say("--calibrar", "--calibrate")],
      page: "guard",
      input: {
        calibrate: toggle(
          say("calibrar", "calibrate"),
          say(
            "calibra y ensaya cada señal con lo que hay registrado",
            "calibrates and tries each signal on what has been recorded",
          ),
        ),
        activate: flag(
          say("activar SEÑAL", "activate SIGNAL"),
          TEXT,
          say(
            "deja que una señal que superó su ensayo frene al agente",
            "lets a signal that passed its trial stop the agent",
          ),
        ),
        ...APPROVAL,
        ...JUDGING,
      },
      load: onGuard(async () => (await import("./signals/calibrate.ts")).showSignals),
    }),
  ],
  tools: async () => [(await import("./tool.ts")).GUARD_STATUS],
};
