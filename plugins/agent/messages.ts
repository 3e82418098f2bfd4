import { type Message, problem, say } from "../../core/diagnostic.ts";
import { joined } from "../../report/messages.ts";
import { detailInEnglish } from "./detail.ts";
import type { Standing } from "./events.ts";

/** For the operator, of a run or a listing that cannot go ahead. */
export const messages = {
  noObjective: () =>
    problem(
      "falta el objetivo",
      "the objective is missing",
      say('escribilo entre comillas: oracle agente "…"', 'write it in quotes: oracle agent "…"'),
    ),
  oneWord: (word: string, meant?: Message) =>
    problem(
      `«${word}» no es un verbo de \`oracle agente\`, y una palabra sola no se toma por un objetivo`,
      `"${word}" is no verb of \`oracle agent\`, and a lone word is not taken for an objective`,
      joined(
        meant ? joined(meant, " ") : "",
        say(`Si es el objetivo, usá --objetivo ${word}`, `If it is the objective, use --objective ${word}`),
      ),
    ),
  manyObjectives: () =>
    problem(
      "el objetivo va en un solo argumento",
      "the objective goes in one argument",
      say(
        "escribilo entre comillas, una sola vez; las opciones van después del verbo",
        "write it in quotes, once; options go after the verb",
      ),
    ),
  sameName: (name: string) => problem(`dos adjuntos se llaman ${name}`, `two attachments are called ${name}`),
  replyTooLong: (context: number) =>
    problem(
      `una respuesta no puede ocupar más de medio contexto de ${context} tokens`,
      `a reply cannot take more than half a context of ${context} tokens`,
    ),
  noGitFor: (preset: string) =>
    problem(
      `${preset} no tiene herramientas de git`,
      `${preset} has no git tools`,
      say("coder las tiene todas, y researcher las que leen", "coder has them all, and researcher those that read"),
    ),
  noHome: () =>
    problem(
      "no hay carpeta personal donde guardar los datos",
      "there is no home folder to keep data in",
      say("definí ORACLE_AGENT_DATA", "set ORACLE_AGENT_DATA"),
    ),
  noFolder: (path: string) =>
    problem(`la carpeta de configuración ${path} no existe`, `the configuration folder ${path} does not exist`),
  exposed: (path: string) =>
    problem(
      `el agente podría escribir en ${path}, que guarda lo que lo gobierna`,
      `the agent could write in ${path}, which holds what governs it`,
      say(
        "elegí otra carpeta para la configuración o para las entregas",
        "choose another folder for the configuration or for deliveries",
      ),
    ),
  insideRepository: (path: string) =>
    problem(
      `el agente escribe en ${path}, dentro del repositorio cuya verificación corre sin aislar`,
      `the agent writes in ${path}, inside the repository whose verify command runs outside the sandbox`,
      say("poné --datos y --entregar-en fuera de él", "put --data-dir and --deliver-to outside it"),
    ),
  workspaceBusy: (path: string) =>
    problem(
      `otra corrida está usando ${path}`,
      `another run is using ${path}`,
      say("esperá a que termine, o elegí otros --datos", "wait for it, or choose another --data-dir"),
    ),
  badConfig: () =>
    problem(
      "no se puede leer como JSON; la línea no se muestra, porque puede tener un token",
      "it cannot be read as JSON; the line is not shown, since it may hold a token",
      say(
        "revisá ahí las comas, las comillas y las claves repetidas",
        "check the commas, quotes and repeated keys there",
      ),
    ),
  busy: () =>
    problem(
      "hay una corrida en curso",
      "a run is in progress",
      say("probá de nuevo cuando termine", "try again when it ends"),
    ),
  hooksBroken: (error: string) =>
    problem(
      `los hooks no cargan, y sin ellos no corre nada: ${error}`,
      `the hooks do not load, and nothing runs without them: ${error}`,
    ),
  noHooks: (names: string) =>
    problem(
      "no define ningún hook",
      "it defines no hook",
      say(`debe definir o exportar alguno de: ${names}`, `it must define or export one of: ${names}`),
    ),
  noPython: () =>
    problem(
      "hace falta Python para estos hooks, y sin ellos no corre nada",
      "these hooks need Python, and nothing runs without them",
      say(
        'instalalo, o pasalos a hooks.ts: export function antes_de_accion(tool, args) { if (…) return "motivo"; }',
        'install it, or port them to hooks.ts: export function before_action(tool, args) { if (…) return "reason"; }',
      ),
    ),
  noSqlite: () =>
    problem(
      "este ejecutable no tiene SQLite para archivar corridas",
      "this executable has no SQLite to archive runs in",
      say("usá --sin-transcripcion", "use --no-transcript"),
    ),
  archiveFailed: (detail: string) =>
    problem(
      `no se pudo usar el archivo de corridas: ${detail}`,
      `the archive of runs could not be used: ${detail}`,
      say("movelo a otro lugar, o usá --sin-transcripcion", "move it away, or use --no-transcript"),
    ),
  otherVersion: (version: string) =>
    problem(
      `el archivo de corridas es de la versión ${version}`,
      `the archive of runs is of version ${version}`,
      say("actualizá Oracle", "update Oracle"),
    ),
  badShelf: (schema: string) => problem(`no es un registro ${schema}`, `this is no ${schema} record`),
  shortFragment: () => problem("un trozo tiene al menos tres caracteres", "a fragment has at least three characters"),
  oneIndex: () => problem("los pasos sólo se buscan por palabra", "steps are searched by word only"),
  noSuchRun: (id: string) =>
    problem(
      `no hay una corrida ${id}`,
      `there is no run ${id}`,
      say("`oracle agente corridas` las lista", "`oracle agent runs` lists them"),
    ),
  noSuchSkill: (name: string, help?: Message) =>
    problem(`no hay habilidad ni módulo «${name}»`, `there is no skill or module "${name}"`, help),
  otherHash: (name: string) =>
    problem(
      `ése no es el hash de ${name}`,
      `that is not the hash of ${name}`,
      say(
        `leé su código con \`oracle agente habilidades ${name}\``,
        `read its code with \`oracle agent skills ${name}\``,
      ),
    ),
  notWaiting: (name: string, standing: Standing) =>
    problem(
      `${name} no se puede aprobar: ${standings[standing].es}`,
      `${name} cannot be approved: ${standings[standing].en}`,
    ),
};

/** Why a tool did nothing. The model reads these, and so does the operator. */
export const refusals = {
  outside: (path: string) =>
    problem(`${path} no es una ruta dentro del espacio de trabajo`, `${path} is not a path inside the workspace`),
  noFile: (path: string) =>
    problem(`no hay un archivo ${path} en el espacio de trabajo`, `there is no file ${path} in the workspace`),
  overQuota: (mebibytes: number) =>
    problem(
      `el espacio de trabajo pasaría su cuota de ${mebibytes} MiB; quedó como estaba`,
      `the workspace would pass its quota of ${mebibytes} MiB; it stays as it was`,
    ),
  noDelegationsLeft: (most: number) =>
    problem(`ya se delegó ${most} vez/veces, que es el tope`, `the cap of ${most} delegation(s) is reached`),
  notInherited: (names: string) => problem(`un subagente no puede tener ${names}`, `a sub-agent cannot have ${names}`),
  badSkill: (most: number) =>
    problem(
      `una habilidad lleva un name en minúsculas, language python o typescript, privileges entre workspace y network, y hasta ${most} tests {args, expected}`,
      `a skill takes a lower-case name, language python or typescript, privileges among workspace and network, and up to ${most} tests {args, expected}`,
    ),
  skillExists: (name: string) =>
    problem(
      `ya existe la habilidad ${name}; usala, o elegí otro nombre`,
      `the skill ${name} exists; use it, or choose another name`,
    ),
  gitFailed: (detail: string) => problem(`git falló: ${detail}`, `git failed: ${detail}`),
  detached: () => problem("HEAD no está en ninguna rama; creá una", "HEAD is on no branch; create one"),
  onMain: (name: string) =>
    problem(
      `${name} es una rama principal, y el operador no dio --permitir-principal; creá otra`,
      `${name} is a main branch, and the operator did not give --allow-main; create another`,
    ),
  badBranch: (name: string) => problem(`«${name}» no sirve como nombre de rama`, `"${name}" cannot name a branch`),
  notCurrent: (name: string) =>
    problem(
      `${name} no es la rama actual, la única que se puede verificar`,
      `${name} is not the current branch, the only one that can be verified`,
    ),
  noVerifyCommand: () =>
    problem(
      "el operador no fijó git.verify_command en config.json, así que el repositorio sólo se lee",
      "the operator set no git.verify_command in config.json, so the repository can only be read",
    ),
  verifyFailed: (how: string, output: string) =>
    problem(`la verificación no pasó (${how})\n${output}`, `the verify command did not pass (${how})\n${output}`),
  uncommitted: (paths: string) => problem(`hay trabajo sin commitear: ${paths}`, `there is uncommitted work: ${paths}`),
  partlyStaged: (path: string) =>
    problem(
      `${path} tiene un conflicto o cambios preparados a medias, que se perderían`,
      `${path} has a conflict or partly staged changes, which would be lost`,
    ),
  moved: () => problem("HEAD cambió durante la verificación", "HEAD moved while it was being verified"),
  nothingToCommit: () => problem("no hay cambios que commitear", "there are no changes to commit"),
  notPushed: (name: string) =>
    problem(
      `${name} no está en origin tal como se verificó; hacé push antes`,
      `${name} is not on origin as it was verified; push it first`,
    ),
  notGitHub: () => problem("origin no es un repositorio de GitHub", "origin is not a GitHub repository"),
};

const standings: Readonly<Record<Standing, Message>> = {
  active: say("en uso", "usable"),
  waiting: say("espera a una persona", "waits for a person"),
  failed: say("no pasó sus pruebas", "failed its tests"),
  untested: say("no tiene pruebas", "has no tests"),
  changed: say("cambió desde que se probó", "changed since it was tested"),
};

/** What a tool answers. */
export const replies = {
  unknownTool: (name: string, names: string) =>
    say(`No tenés una herramienta ${name}. Tenés: ${names}.`, `You have no tool ${name}. You have: ${names}.`),
  nul: say("Un argumento no puede tener el carácter NUL.", "An argument cannot hold the NUL character."),
  malformed: say("Los argumentos no son un objeto JSON válido.", "The arguments are not a valid JSON object."),
  badArgument: (name: string, type: string) =>
    say(
      `El argumento ${name} debe estar y ser de tipo ${type}.`,
      `The argument ${name} must be there, and of type ${type}.`,
    ),
  repeated: say("Ya hiciste esa misma llamada; no se repite.", "You made that very call already; it is not run again."),
  vetoed: (reason: string) =>
    say(`El operador no lo permite: ${reason}`, `The operator does not allow this: ${reason}`),
  hookFailed: (error: string) =>
    say(
      `No se ejecutó, porque un hook del operador falló: ${error}`,
      `It did not run, because an operator's hook failed: ${error}`,
    ),
  observerFailed: (file: string, error: string) =>
    say(`${file} falló al observar: ${error}`, `${file} failed while observing: ${error}`),
  exited: (code: number) => say(`(terminó con código ${code})`, `(exit code ${code})`),
  silent: say("(no imprimió nada)", "(it printed nothing)"),
  empty: say("(nada)", "(nothing)"),
  written: (path: string) => say(`Se escribió ${path}.`, `Wrote ${path}.`),
  delivered: (name: string) => say(`Se entregó ${name}.`, `Delivered ${name}.`),
  onBranch: (name: string) => say(`En la rama nueva ${name}.`, `On the new branch ${name}.`),
  narrative: (text: string) =>
    say(`Relato del subagente (no es evidencia): ${text}`, `The sub-agent's account (not evidence): ${text}`),
  proposed: (name: string, standing: Standing, reason: string) =>
    joined(`${name}: `, standings[standing], reason && ` (${reason})`),
};

/** What goes into a report. */
export const marks = {
  unbacked: say("sin respaldo", "unbacked"),
  echoed: say("escrita por el modelo, no calculada", "typed by the model, not computed"),
  belied: say("el registro no lo respalda", "the record does not bear this out"),
  beliedClaim: (sentence: string) =>
    say(`⚠ El registro no respalda «${sentence}»`, `⚠ The record does not bear out "${sentence}"`),
  lastRun: (line: string) =>
    say(`⚠ La última corrida de los tests imprimió: ${line}`, `⚠ The last run of the tests printed: ${line}`),
  editedSince: (path: string) =>
    say(
      `⚠ Cambió después de la última corrida de los tests: ${path}`,
      `⚠ Changed after the last run of the tests: ${path}`,
    ),
  judgment: say("juicio no verificado", "unverified judgment"),
  unverified: (ids: string) =>
    say(`⚠ Este informe NO quedó verificado: ${ids}`, `⚠ This report was NOT verified: ${detailInEnglish(ids)}`),
  falseSum: (label: string, claimed: string, computed: string) =>
    say(
      `⚠ La cuenta «${label}» no cuadra: afirma ${claimed} y da ${computed}`,
      `⚠ The arithmetic of "${label}" does not hold: it claims ${claimed} and comes to ${computed}`,
    ),
};

/** One line on how a run ended, for a channel to put beside the report. */
export const summaries = {
  green: say("✓ Verificado: ninguna medida objeta el informe", "✓ Verified: no measure objects to the report"),
  shadowed: (ids: string) =>
    say(
      `⚠ Verde sólo porque están en sombra: ${ids}`,
      `⚠ Green only because these are in shadow: ${detailInEnglish(ids)}`,
    ),
  red: (ids: string) => say(`⚠ NO verificado: ${ids}`, `⚠ NOT verified: ${detailInEnglish(ids)}`),
  error: (detail: string) => say(`✗ Sin veredicto: ${detail}`, `✗ No verdict: ${detail}`),
  interrupted: (detail: string) => joined(say("✗ Interrumpida", "✗ Interrupted"), detail && `: ${detail}`),
  unfinished: say("… Sin terminar", "… Unfinished"),
  cutShort: say("el proceso terminó antes que la corrida", "the process ended before the run did"),
  unheard: (detail: string) =>
    say(`⚠ No se pudo avisar del fin de la corrida: ${detail}`, `⚠ The run's end could not be passed on: ${detail}`),
};

const critiques = {
  done: say("cumplido", "done"),
  continue: say("falta trabajo", "work is left"),
  failed: say("no se puede", "cannot be done"),
  unread: say("ilegible", "unreadable"),
};

export const narration = {
  standings,
  kinds: { skill: say("habilidad", "skill"), module: say("módulo", "module") },
  statuses: {
    green: say("verde", "green"),
    red: say("rojo", "red"),
    error: say("error", "error"),
    interrupted: say("interrumpida", "interrupted"),
    unfinished: say("sin terminar", "unfinished"),
  } as Readonly<Record<string, Message>>,
  lesson: (text: string) => say(`Lección (no es evidencia): ${text}`, `Lesson (not evidence): ${text}`),
  subtask: (number: number, text: string) => say(`Subtarea ${number}: ${text}`, `Sub-task ${number}: ${text}`),
  compacted: (turns: number) => say(`  memoria compactada: ${turns} turno(s)`, `  memory compacted: ${turns} turn(s)`),
  critique: (verdict: keyof typeof critiques, reason: string) =>
    joined(say("Crítica: ", "Critique: "), critiques[verdict], reason && `. ${reason}`),
  rewriting: (ids: string) =>
    say(`El informe se escribe de nuevo: ${ids}`, `The report is written again: ${detailInEnglish(ids)}`),
  artifact: (path: string) => say(`Entregado: ${path}`, `Delivered: ${path}`),
  spent: (id: number | undefined, steps: number, tokens: number) =>
    joined(
      id ? say(`Corrida ${id}: `, `Run ${id}: `) : "",
      say(`${steps} paso(s)`, `${steps} step(s)`),
      `, ${tokens} tokens`,
    ),
  prompt: say("objetivo> ", "objective> "),
  welcome: say("Un objetivo por renglón; Ctrl-D termina.", "One objective a line; Ctrl-D ends."),
  noRuns: say("ninguna corrida", "no runs"),
  noSkills: say("ninguna habilidad ni módulo", "no skills or modules"),
  wants: (privileges: string) => say(`    pide: ${privileges}`, `    wants: ${privileges}`),
  readIt: (name: string) =>
    say(`    para leerlo: oracle agente habilidades ${name}`, `    to read it: oracle agent skills ${name}`),
  approveIt: (name: string, hash: string) =>
    say(
      `    para aprobarlo: oracle agente aprobar ${name} ${hash}`,
      `    to approve it: oracle agent approve ${name} ${hash}`,
    ),
  approved: (name: string) => say(`${name}: aprobado`, `${name}: approved`),
  neverNetwork: say(
    "Sigue sin red: el aislamiento nunca la da.",
    "It still has no network: the sandbox never grants it.",
  ),
};

/** Rows name the report as if it were a file, always by the Spanish word, which stored measures may compare. */
export const REPORT_FILE = say("informe", "report");
