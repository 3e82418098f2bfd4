import { flag, operand, repeated, required, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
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
      about: say("abre una tarea, o le agrega términos a la abierta", "opens a task, or adds terms to the open one"),
      input: { ...TERMS, ...PLACE },
      load: onGuard(async () => (await import("./terms.ts")).startWithTerms),
    }),
    command({
      name: say("guard comprobar", "guard check"),
      about: say(
        "corre los criterios sin probar, y dice lo nuevo",
        "runs the unproven criteria, and tells what is new",
      ),
      input: CHECKING,
      load: onGuard(async () => (await import("./check.ts")).check),
    }),
    command({
      name: say("guard estado", "guard status"),
      about: say(
        "la tarea y todos sus hallazgos, sin correr nada",
        "the task and all its findings, without running anything",
      ),
      input: JUDGING,
      load: onGuard(async () => (await import("./status.ts")).status),
    }),
    command({
      name: say("guard cerrar", "guard close"),
      about: say(
        "comprueba, y cierra la tarea si tiene su evidencia",
        "checks, and closes the task if it has its evidence",
      ),
      input: CHECKING,
      load: onGuard(async () => (await import("./check.ts")).close),
    }),
    command({
      name: say("guard reponer", "guard restore"),
      about: say("repone archivos como están en la línea base", "puts files back as the baseline has them"),
      input: { files: repeated(operand(FILE, PATH)), ...PLACE },
      load: onGuard(async () => (await import("./restore.ts")).restore),
    }),
    command({
      name: say("guard exceptuar", "guard except"),
      about: say("firma una excepción a un hallazgo o a un criterio", "signs an exception to a finding or a criterion"),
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
        "una persona abandona la tarea y acepta el árbol como está",
        "a person gives up the task and accepts the tree as it is",
      ),
      input: { ...APPROVAL, ...PLACE },
      load: onGuard(async () => (await import("./authority.ts")).reset),
    }),
    command({
      name: say("guard registro", "guard log"),
      about: say("el registro, y si su cadena se sostiene", "the ledger, and whether its chain holds"),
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
        "la calibración y el ensayo de las señales estadísticas",
        "the calibration and the trial of the statistical signals",
      ),
      input: {
        calibrate: toggle(
          say("calibrar", "calibrate"),
          say("mueve cada señal hasta donde llega su evidencia", "moves each signal as far as its evidence goes"),
        ),
        activate: flag(
          say("activar SEÑAL", "activate SIGNAL"),
          TEXT,
          say("deja bloquear a una que superó su ensayo", "lets one that passed its trial block"),
        ),
        ...APPROVAL,
        ...JUDGING,
      },
      load: onGuard(async () => (await import("./signals/calibrate.ts")).showSignals),
    }),
  ],
  tools: async () => [(await import("./tool.ts")).GUARD_STATUS],
};
