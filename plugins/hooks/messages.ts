import { quoted } from "../../app/system/quote.ts";
import { type Message, problem, say } from "../../core/diagnostic.ts";
import type { Protection } from "../guard/mod.ts";

const more = (count: number): Message => count > 0 ? say(`Y ${count} más. `, `And ${count} more. `) : say("", "");

export const messages = {
  noEvent: () =>
    problem(
      "la entrada estándar no trae un evento de un agente",
      "standard input holds no event of a coding agent",
      say(
        "este verbo lo llama el agente; para eso: oracle gancho instalar",
        "the agent is what calls this verb; for that: oracle hook install",
      ),
    ),
  agentOrGit: () =>
    problem(
      "--agente y --git no van juntos",
      "--agent and --git do not go together",
      say("corré el comando una vez con cada uno", "run the command once with each"),
    ),
  noLocalSettings: (agent: string) =>
    problem(
      `--local es sólo para claude, no para ${agent}`,
      `--local is only for claude, not for ${agent}`,
      say(
        "para no versionar los ganchos, poné su archivo en .git/info/exclude",
        "to keep the hooks out of git, list their file in .git/info/exclude",
      ),
    ),
  notOurs: () =>
    problem(
      "este archivo no lo escribió Oracle",
      "Oracle did not write this file",
      say("no se cambió nada; ponele otro nombre y repetí", "nothing was changed; rename it and try again"),
    ),
  badSettings: (why: string) =>
    problem(
      `los ajustes no se entienden: ${why}`,
      `the settings cannot be understood: ${why}`,
      say("no se cambió nada; corregilos y repetí", "nothing was changed; correct them and try again"),
    ),
};

export const DENIALS: Readonly<Record<Protection, (file: string) => Message>> = {
  congelado: (file) =>
    say(
      `${file} está congelado. Cambiá el código, y corré: oracle guard comprobar. Si ya lo cambiaste: oracle guard reponer. Si el archivo está mal, decíselo al usuario.`,
      `${file} is frozen. Change the code instead, then run: oracle guard check. If you changed it already: oracle guard restore. If the file is wrong, tell the user.`,
    ),
  contrato: (file) =>
    say(
      `${file} es parte de un contrato firmado. Cumplilo como está, y corré: oracle gate ci --todo. Sólo el usuario puede cambiarlo.`,
      `${file} is part of a signed contract. Meet it as it is, then run: oracle gate ci --all. Only the user can change it.`,
    ),
  registro: (file) =>
    say(
      `${file} guarda el registro, que sólo escribe Oracle. Para verlo: oracle guard registro. Si está dañado: oracle guard registro --reparar.`,
      `${file} holds the ledger, which only Oracle writes. To see it: oracle guard log. If it is damaged: oracle guard log --repair.`,
    ),
  ganchos: (file) =>
    say(
      `Eso podría quitar o apagar los ganchos de ${file}. Editá sus otras claves con la herramienta Edit; para quitarlos, el usuario corre: oracle gancho desinstalar.`,
      `That could remove or turn off the hooks in ${file}. Change its other keys with the Edit tool; to remove them, the user runs: oracle hook uninstall.`,
    ),
  persona: (command) =>
    say(
      `«${command}» no es para el agente. Explicale al usuario por qué hace falta; lo pendiente está en: oracle guard estado.`,
      `"${command}" is not for the agent to run. Tell the user why it is needed; for what is pending: oracle guard status.`,
    ),
};

export const ADVICE = {
  codex: say(
    "Codex los saltea sin avisar hasta que confíes en ellos: abrí codex aquí, confiá en la carpeta y aprobalos en /hooks. Repetilo si cambian.",
    "Codex skips them in silence until you trust them: start codex here, trust the folder, and approve them in /hooks. Do so again if they change.",
  ),
  gemini: say(
    "Gemini CLI los corre sólo en una carpeta de confianza. Reinicialo, y miralos con /hooks.",
    "Gemini CLI runs them only in a trusted folder. Restart it, and see them with /hooks.",
  ),
  cursor: say(
    "Cursor los corre sólo en un espacio de trabajo de confianza. Los avisos de Oracle quedan en su canal de salida Hooks.",
    "Cursor runs them only in a trusted workspace. Oracle's notes to you are in its Hooks output channel.",
  ),
  copilot: say(
    "Copilot CLI los corre sólo en una carpeta de confianza. Reinicialo.",
    "Copilot CLI runs them only in a trusted folder. Restart it.",
  ),
  opencode: say(
    "Reiniciá OpenCode. «opencode run» termina sin esperar un rechazo; después de usarlo, corré: oracle comprobar",
    'Restart OpenCode. "opencode run" exits without waiting for a refusal; after it, run: oracle check',
  ),
};

export const words = {
  otherEvent: (event: string) => say(`oracle gancho no atiende ${event}`, `oracle hook does nothing on ${event}`),
  broken: (event: string, why: string) =>
    say(`el gancho ${event} no pudo mirar: ${why}`, `the ${event} hook could not look: ${why}`),
  noProfile: (file: string) =>
    say(`${file} no se midió: su lenguaje no tiene perfil`, `${file} was not measured: its language has no profile`),
  notMeasured: (place: string, why: Message) =>
    say(`Oracle no pudo medir ${place}: ${why.es}`, `Oracle could not measure ${place}: ${why.en}`),
  split: (overflow: number, file: string) =>
    say(
      `${more(overflow).es}Partí cada función en otras más chicas, y corré: oracle gate complejidad ${quoted(file)}`,
      `${more(overflow).en}Split each function into smaller ones, then run: oracle gate complexity ${quoted(file)}`,
    ),
  stillInDiscovery: say(
    "La tarea sigue en discovery. Antes de editar, declará sus criterios: oracle guard iniciar --tipo TIPO --prueba COMANDO",
    "The task is still in discovery. Before you edit, declare its criteria: oracle guard start --type TYPE --test COMMAND",
  ),
  howToStart: say(
    'Si vas a cambiar código, declará antes cómo se probará: oracle guard iniciar "OBJETIVO" --tipo bugfix|feature|refactor --prueba "COMANDO". Al terminar: oracle guard comprobar.',
    'If you are going to change code, first declare how it will be proven: oracle guard start "OBJECTIVE" --type bugfix|feature|refactor --test "COMMAND". When done: oracle guard check.',
  ),
  taskIsOpen: say(
    "Hay una tarea abierta. Sus criterios: oracle guard estado. Al terminar: oracle guard comprobar.",
    "A task is open. For its criteria: oracle guard status. When done: oracle guard check.",
  ),
  notDone: (overflow: number, refusals: number, most: number) =>
    say(
      `${
        more(overflow).es
      }No está terminado (rechazo ${refusals} de ${most}). Todo el detalle: oracle guard estado. Si no se puede, decile al usuario por qué.`,
      `${
        more(overflow).en
      }It is not done (refusal ${refusals} of ${most}). In full: oracle guard status. If it cannot be done, tell the user why.`,
    ),
  stillRed: (count: number) =>
    say(
      `el agente se detuvo, y SIGUE EN ROJO con ${count} hallazgos. Para aceptarlo así: oracle guard reiniciar --motivo TEXTO`,
      `the agent has stopped, and it is STILL RED with ${count} findings. To accept it as it is: oracle guard reset --reason TEXT`,
    ),
  settingsKept: say(
    "Los ganchos de Oracle no cambian en medio de un turno.",
    "Oracle's hooks do not change in the middle of a turn.",
  ),
  installed: (file: string) => say(`Ganchos instalados en ${file}.`, `Hooks installed in ${file}.`),
  howToTell: say(
    "Usá el agente como siempre. Después de su primer turno, mirá si los llamó: oracle guard estado",
    "Use the agent as usual. After its first turn, see whether it called them: oracle guard status",
  ),
  agentFlag: (agent: string) => say(` --agente ${agent}`, ` --agent ${agent}`),
  afterInstall: (flags: Message = say("", "")) =>
    say(`Para deshacerlo: oracle gancho desinstalar${flags.es}`, `To undo it: oracle hook uninstall${flags.en}`),
  // It goes inside a shell's quotes, so it has none of its own.
  notRun: say(
    "Oracle: este turno no se comprueba, porque oracle no está instalado o falló.",
    "Oracle: this turn is not checked, because oracle is not installed or it failed.",
  ),
  hooksAreOff: say(
    "No van a correr mientras los ajustes apaguen los ganchos (disableAllHooks, hooksConfig o features.hooks).",
    "They will not run while the settings turn hooks off (disableAllHooks, hooksConfig or features.hooks).",
  ),
  thisMachineOnly: (hasLocal: boolean) =>
    say(
      `oracle no está en el PATH, así que el comando nombra rutas de esta máquina${
        hasLocal ? "; con --local no se versiona" : ""
      }.`,
      `oracle is not on the PATH, so the command names paths of this machine${
        hasLocal ? "; with --local it is not committed" : ""
      }.`,
    ),
  uninstalled: (file: string) => say(`Ganchos quitados de ${file}.`, `Hooks removed from ${file}.`),
  notInstalled: say("Los ganchos no estaban instalados.", "The hooks were not installed."),
  notCommitted: (overflow: number) =>
    say(
      `${more(overflow).es}No se hizo el commit. Una persona puede saltear esto con git commit --no-verify.`,
      `${more(overflow).en}Nothing was committed. A person can skip this with git commit --no-verify.`,
    ),
};
