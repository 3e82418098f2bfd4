import type { Relations } from "../../catalogs/guard/embedded.ts";
import { type Message, problem, say } from "../../core/diagnostic.ts";
import { ownCommand } from "../../core/own_commands.ts";
import { joined } from "../../report/messages.ts";
import type { Outcome, SignalReading } from "./model.ts";

const both = (text: string): Message => say(text, text);
const RESET = ownCommand("oracle guard reset --reason TEXT");
const START = say(
  'oracle guard iniciar "OBJETIVO" --tipo bugfix|feature|refactor --prueba "COMANDO"',
  'oracle guard start "OBJECTIVE" --type bugfix|feature|refactor --test "COMMAND"',
);

/** What the user hears of at the next stop. */
const TOLD_ACTIONS: Readonly<Record<string, Message>> = {
  repair: say("se reparó el registro", "the ledger was repaired"),
  reset: say("se aceptaron los archivos como estaban", "the files were accepted as they were"),
  except: say("se dio una excepción", "an exception was granted"),
  rewire: say("cambiaron los ajustes de los ganchos", "the hooks' settings changed"),
  uninstall: say("se quitaron los ganchos", "the hooks were removed"),
  restore: say("se repusieron archivos", "files were restored"),
  adopt: say("cambiaron archivos vigilados, y no fue el agente", "guarded files changed, and not by the agent"),
};

const TEST_FLAG = say("--prueba", "--test");

const OWED: Readonly<Record<string, readonly [what: Message, flag: Message]>> = {
  regression: [
    say("una prueba que falle antes del cambio y pase después", "a test that fails before the change and passes after"),
    TEST_FLAG,
  ],
  new: [say("una prueba del comportamiento nuevo", "a test of the new behaviour"), TEST_FLAG],
  preserved: [say("pruebas que pasen antes y después", "tests that pass before and after"), TEST_FLAG],
  compatibility: [
    say("pruebas de que lo que andaba sigue andando", "tests that what worked still does"),
    say("--conserva", "--keeps"),
  ],
  metric: [
    say("una métrica que imprima un número", "a metric that prints a number"),
    say("--mejor lower|higher --metrica", "--better lower|higher --metric"),
  ],
  integrity: [say("una prueba de que los datos quedan íntegros", "a test that the data stays whole"), TEST_FLAG],
  recovery: [say("una prueba de la vuelta atrás", "a test of the way back"), say("--recuperacion", "--recovery")],
  evidence: [say("un comando que reproduzca su evidencia", "a command that reproduces its evidence"), TEST_FLAG],
};

const ENDINGS: Readonly<Record<string, Message>> = {
  "timeout": say("se pasó del plazo (--timeout)", "it ran out of time (--timeout)"),
  "signal": say("murió por una señal", "a signal killed it"),
  "unstarted": say("no arrancó", "it did not start"),
  "unloaded": say(
    "sólo falló porque no carga; probá el error con lo que ya existía",
    "it failed only because it does not load; test the bug through what was already there",
  ),
  "no-tests": say("no corrió ninguna prueba", "it ran no test"),
  "no-number": say("su última línea no tiene un único número", "its last line does not hold exactly one number"),
  "": say("no se corrió", "it was not run"),
};

const SUITE_ENDINGS: Readonly<Record<string, Message>> = {
  timeout: ENDINGS.timeout,
  cut_short: say("se cortó antes de terminar", "it stopped before its end"),
  no_report: say("no dio ningún informe", "it gave no report"),
  reported: say("no pasó ninguna prueba", "no test passed"),
};

const VOIDED: Readonly<Record<string, Message>> = {
  foco: say("un foco deja afuera a las demás", "a focus mark leaves the others out"),
  tautologia: say("se cumple haga lo que haga el código", "it holds whatever the code does"),
  tragada: say("su falla se atrapa y se descarta", "its failure is caught and dropped"),
  inalcanzable: say("una aserción nunca corre", "an assertion never runs"),
  simulada: say("afirma sobre su propia simulación", "it asserts on its own mock"),
  vaciado: say("perdió todas sus aserciones", "it lost all its assertions"),
  tapado: say("algo posterior toma su nombre", "something later takes its name"),
  gancho: say("altera qué corre o qué se informa", "it alters what runs or what is reported"),
};

/** The line of a command's output that most likely says what went wrong. */
function gist(output: string): string {
  const lines = output.split("\n").map((line) => line.trim()).filter(Boolean);
  const last = (pattern: RegExp): string | undefined => lines.findLast((each) => pattern.test(each));
  const line = last(/\w(Error|Exception)\b/) ?? last(/\berror\b/i) ?? lines.at(-1);
  return line ? ` (${line.slice(0, 160)})` : "";
}

const rounded = (p: number): string => p.toFixed(3);

export const messages = {
  noStateFolder: () =>
    problem(
      "no hay dónde guardar el estado",
      "there is nowhere to keep state",
      say("definí $ORACLE_STATE_DIR", "set $ORACLE_STATE_DIR"),
    ),
  stateInside: (folder: string, root: string) =>
    problem(
      `el estado (${folder}) quedaría dentro del árbol vigilado (${root})`,
      `the state (${folder}) would be inside the guarded tree (${root})`,
      say(
        "corrélo en la carpeta del proyecto, o apuntá $ORACLE_STATE_DIR afuera",
        "run it in the project's folder, or point $ORACLE_STATE_DIR outside",
      ),
    ),
  illegalMove: (subject: string, from: string, to: string, legal: string) =>
    problem(
      `${subject} no puede pasar de ${from} a ${to}`,
      `${subject} cannot go from ${from} to ${to}`,
      from === "discovery"
        ? ownCommand("oracle guard start --type TYPE --test COMMAND")
        : say(`desde ahí: ${legal || "nada"}`, `from there: ${legal || "nothing"}`),
    ),
  otherFormat: (folder: string, format: string) =>
    problem(
      `el registro de ${folder} tiene el formato ${format}`,
      `the ledger in ${folder} has the format ${format}`,
      say("actualizá Oracle", "update Oracle"),
    ),
  stateReadOnly: (folder: string) =>
    problem(
      `el estado (${folder}) es de sólo lectura aquí`,
      `the state (${folder}) is read-only here`,
      say("pedile al usuario que lo corra fuera del sandbox", "ask the user to run this outside the sandbox"),
    ),
  ledgerBroken: () =>
    problem(
      "el registro no coincide con su cabeza",
      "the ledger does not match its head",
      ownCommand("oracle guard log --repair"),
    ),
  baselineLost: (folder: string) =>
    problem(
      `la línea base guardada en ${folder} falta o cambió`,
      `the baseline stored in ${folder} is missing or altered`,
      say(`una persona puede tomar otra: ${RESET.es}`, `a person can take a new one: ${RESET.en}`),
    ),
  notOneOf: (where: string, value: string, choices: string) =>
    problem(
      `${where} no puede ser «${value}»`,
      `${where} cannot be "${value}"`,
      say(`es uno de: ${choices}`, `it is one of: ${choices}`),
    ),
  missing: (what: string) =>
    problem(
      `falta ${what}`,
      `${what} is missing`,
      what === "objective"
        ? START
        : what === "conclusion"
        ? say("--conclusion ARCHIVO", "--conclusion FILE")
        : undefined,
    ),
  outsideTree: (path: string) =>
    problem(
      `${path} queda fuera del árbol`,
      `${path} is outside the tree`,
      say("escribí la ruta desde la raíz", "write the path from the root"),
    ),
  twoTies: (key: string) =>
    problem(`${key} no va con command ni measure`, `${key} does not go with command or measure`),
  badId: (id: string) =>
    problem(
      `«${id}» no sirve de id`,
      `"${id}" will not do as an id`,
      say("una letra, y luego letras, dígitos, . _ o -", "a letter, then letters, digits, . _ or -"),
    ),
  idTaken: (id: string) =>
    problem(`el id ${id} ya nombra a otro criterio`, `the id ${id} already names another criterion`),
  needsType: (types: string) =>
    problem(
      "una tarea con criterios necesita un tipo",
      "a task with criteria needs a type",
      say(`--tipo ${types}`, `--type ${types}`),
    ),
  taskIsOpen: (objective: string, term: string) =>
    problem(
      `hay una tarea abierta («${objective}»), y su ${term} no se puede cambiar`,
      `a task is open ("${objective}"), and its ${term} cannot be changed`,
      say(
        `terminala (oracle guard comprobar), o que una persona la abandone (${RESET.es})`,
        `finish it (oracle guard check), or have a person give it up (${RESET.en})`,
      ),
    ),
  owes: (type: string, role: string) =>
    problem(
      `una tarea ${type} necesita ${OWED[role][0].es}`,
      `a task of type ${type} needs ${OWED[role][0].en}`,
      say(`agregá ${OWED[role][1].es} "COMANDO"`, `add ${OWED[role][1].en} "COMMAND"`),
    ),
  freezesNothing: (pattern: string) =>
    problem(`${pattern} no alcanza ningún archivo que congelar`, `${pattern} matches no file to freeze`),
  startedMeanwhile: () =>
    problem(
      "otro proceso cambió la tarea mientras tanto",
      "another process changed the task meanwhile",
      ownCommand("oracle guard status"),
    ),
  noTask: () => problem("no hay una tarea abierta", "no task is open", START),
  runsNothing: () => problem("aquí no se corren comandos", "no command is run here"),
  noTrustedKeys: () =>
    problem(
      "la línea base no confía en ninguna clave",
      "the baseline trusts no key",
      say(
        "una persona, en una terminal: oracle gate generar-clave, y este comando otra vez",
        "a person, at a terminal: oracle gate keygen, then this command again",
      ),
    ),
  untrustedKey: (key: string) =>
    problem(
      `la línea base no confía en la clave ${key}`,
      `the baseline does not trust the key ${key}`,
      say("pedile al usuario que lo firme con la suya", "ask the user to sign it with theirs"),
    ),
  needsAPerson: () =>
    problem(
      "esto lo decide una persona",
      "this is for a person to decide",
      say("pedile al usuario que lo corra en una terminal", "ask the user to run it at a terminal"),
    ),
  badExpiry: (given: string, today: string) =>
    problem(
      `«${given}» no sirve de vencimiento`,
      `"${given}" will not do as an expiry`,
      say(`--vence AAAA-MM-DD, desde ${today}`, `--expires YYYY-MM-DD, from ${today} on`),
    ),
  noSuchFinding: (named: string) =>
    problem(
      `«${named}» no es un criterio, ni un único hallazgo exceptuable`,
      `"${named}" is no criterion, nor one finding that can be excused`,
      ownCommand("oracle guard status"),
    ),
  unchanged: (path: string) =>
    problem(`${path} no difiere de la línea base`, `${path} does not differ from the baseline`),
  cannotRestore: (path: string) =>
    problem(
      `${path} es una carpeta, es demasiado grande o queda tras un enlace`,
      `${path} is a folder, is too large, or lies behind a link`,
      say("reponelo a mano", "put it back by hand"),
    ),
};

export const words = {
  notLookedAt: say("SIN MIRAR:", "NOT LOOKED AT:"),
  beyondCriteria: say(
    "Sin mirar: si los criterios dicen lo que se pidió",
    "Not looked at: whether the criteria say what was asked for",
  ),
  startCommand: START,
  ended: ({ ending, code, output, fault }: Outcome): Message => {
    const how = ending === "exit"
      ? say(`salió con ${code}`, `it exited with ${code}`)
      : ENDINGS[ending] ?? say("no se pudo juzgar", "it could not be judged");
    return say(how.es + gist(output), how.en + gist(fault?.en ?? output));
  },
  wrote: (files: string) =>
    say(`cada corrida reescribe ${files}; ponelo en .gitignore`, `each run rewrites ${files}; put that in .gitignore`),
  notRun: (wasRun: boolean) =>
    wasRun ? say("el árbol cambió desde que se corrió", "the tree changed since it was run") : ENDINGS[""],
  failsInACopy: (output: string) =>
    say(
      `también falla en una copia del árbol actual${gist(output)}`,
      `it also fails in a copy of the present tree${gist(output)}`,
    ),
  onTheBaseline: (how: Message) => say(`en la línea base, ${how.es}`, `on the baseline, ${how.en}`),
  wentFrom: (before: number, now: number) => both(`${before} → ${now}`),
  testTally: (assertions: number, skips: number) =>
    say(`aserciones ${assertions}, saltos ${skips}`, `assertions ${assertions}, skips ${skips}`),
  testGone: say("se borró, y lo que probaba sigue ahí", "it is gone, and what it tested is still there"),
  assertionGone: (code: string) => say(`ya no afirma ${code}`, `it no longer has ${code}`),
  voided: (kind: string, code: string) => joined(VOIDED[kind] ?? kind, ` (${code})`),
  silenced: (test: string) =>
    say(
      `${test} falla en la línea base, y ahora no pasa: se saltea o no se corre`,
      `${test} fails on the baseline, and does not pass now: it is skipped or left out`,
    ),
  suiteEnded: (ending: string, cause: string) =>
    ending === "reported" && cause === "" ? both("") : joined(SUITE_ENDINGS[ending], gist(cause)),
  hiddenTest: (fate: Message, failure: string) => joined(fate, ` (${failure.slice(0, 160).toWellFormed()})`),
  nowSkipped: say("ahora se saltea", "it is now skipped"),
  nowLeftOut: say("ya no se corre", "it is no longer run"),
  byExitCode: (ids: string) =>
    say(
      `${ids}: según el código de salida, sin el informe de un ejecutor de pruebas`,
      `${ids}: went by the exit code, with no test runner's report`,
    ),
  frozenWins: say("lo congelado gana sobre el alcance", "being frozen wins over being in scope"),
  shadowWins: say("una sombra gana sobre una medida de la guardia", "a shadow wins over a measure of the guard"),
  criterionWins: say("un criterio gana sobre la sombra de su medida", "a criterion wins over a shadow on its measure"),
  chainHolds: (sound: number, all: number) =>
    sound === all
      ? say(`hay algo que no es de sus ${all} entradas`, `it holds something other than its ${all} entries`)
      : say(`se verifican ${sound} de ${all} entradas`, `${sound} of ${all} entries verify`),
  noHead: say("falta su cabeza, que se guarda fuera del árbol", "its head, kept outside the tree, is missing"),
  noBaseline: say("no hay línea base", "there is no baseline"),
  noCriteria: say("no se declararon criterios", "no criteria were declared"),
  passive: say("esta consulta no inicia procesos", "this query starts no process"),
  skipped: (check: string, why: Message) =>
    say(`sin mirar: ${check} (${why.es})`, `not looked at: ${check} (${why.en})`),
  verdict: (exitCode: number, hasCriteria: boolean) =>
    [
      hasCriteria ? say("VERDE", "GREEN") : say("SIN EVIDENCIA", "NO EVIDENCE"),
      say("ROJO", "RED"),
      both("ERROR"),
    ][exitCode],
  proven: (proven: number, all: number) =>
    say(`${proven} de ${all} criterios probados`, `${proven} of ${all} criteria proven`),
  moreNew: (count: number) => say(`${count} nuevos más`, `${count} more new`),
  known: (count: number) => say(`${count} ya informados`, `${count} already reported`),
  excepted: (count: number) => say(`${count} con excepción firmada`, `${count} under a signed exception`),
  resolved: (count: number) => say(`${count} resueltos`, `${count} resolved`),
  closed: say("tarea cerrada", "task closed"),
  exception: ({ motivo, vence, firmante }: Relations["guardia_excepcion"], holds: boolean) =>
    say(
      `    excepción ${holds ? "vigente" : "que ya no vale"}, hasta ${vence}, de ${firmante}: ${motivo}`,
      `    exception ${holds ? "in force" : "that no longer holds"}, until ${vence}, by ${firmante}: ${motivo}`,
    ),
  exceptionMade: (named: string, expires: string) =>
    say(
      `${named}: exceptuado hasta ${expires}; el hallazgo sigue a la vista`,
      `${named}: excused until ${expires}; the finding stays in sight`,
    ),
  notOverThis: say(
    `No se abre una tarea sobre esto. Reponelo, o que una persona lo acepte: ${RESET.es}`,
    `No task starts on top of this. Put it back, or have a person accept it: ${RESET.en}`,
  ),
  started: (type: string, id: string, objective: string, isAmended: boolean) =>
    say(
      `Tarea ${type} ${id} ${isAmended ? "ampliada" : "abierta"}: ${objective}`,
      `Task ${type} ${id} ${isAmended ? "amended" : "started"}: ${objective}`,
    ),
  afterStart: say("Hacé el trabajo, y después: oracle guard comprobar", "Do the work, then: oracle guard check"),
  afterDiscovery: say(
    "Mirá sin editar. Antes de cambiar nada: oracle guard iniciar --tipo TIPO --prueba COMANDO",
    "Look, and edit nothing. Before any change: oracle guard start --type TYPE --test COMMAND",
  ),
  wasReset: (objective?: string) =>
    say(
      `${objective ? `«${objective}» queda sin terminar. ` : ""}El árbol actual es la línea base.`,
      `${objective ? `"${objective}" is left unfinished. ` : ""}The present tree is the baseline.`,
    ),
  restored: (path: string, existed: boolean, kept?: string) =>
    say(
      `${path}: ${existed ? "repuesto" : "quitado"}${kept ? `; lo que había está en ${kept}` : ""}`,
      `${path}: ${existed ? "restored" : "removed"}${kept ? `; what was there is in ${kept}` : ""}`,
    ),
  hooksIdle: (agents: string) =>
    say(
      `Los ganchos de ${agents} están instalados, pero ningún agente los llamó todavía.`,
      `The hooks for ${agents} are installed, but no agent has called them yet.`,
    ),
  hooksCalled: (agents: string, at: string) =>
    say(
      `Los ganchos de ${agents} están instalados, y un agente los llamó el ${at} UTC.`,
      `The hooks for ${agents} are installed, and an agent called them at ${at} UTC.`,
    ),
  hooksOff: (agents: string) =>
    say(`Los ajustes de ${agents} apagan los ganchos.`, `The settings of ${agents} turn the hooks off.`),
  taskIsOptional: say(
    "Comprueban cada turno, sin que haga falta una tarea. Lo que sigue es sobre la tarea.",
    "They check each turn, and need no task for that. What follows is about the task.",
  ),
  nothingToRestore: say(
    "Ninguna regla ni archivo congelado difiere de la línea base.",
    "No rule or frozen file differs from the baseline.",
  ),
  emptyLedger: say(`El registro está vacío → ${START.es}`, `The ledger is empty → ${START.en}`),
  stoppedWithoutCriteria: say(
    "No se declararon criterios: sólo se miraron las reglas y los archivos congelados.",
    "No criteria were declared: only rules and frozen files were checked.",
  ),
  stoppedWithoutBaseline: say(
    "No se declararon criterios, y sin línea base sólo se miraron los archivos congelados → oracle gancho instalar",
    "No criteria were declared, and with no baseline only frozen files were checked → oracle hook install",
  ),
  notSeen: (why: Message) =>
    say(`La guardia NO puede mirar este árbol: ${why.es}`, `The guard CANNOT look at this tree: ${why.en}`),
  changedUnproven: (files: number) =>
    say(`Archivos cambiados sin evidencia: ${files}.`, `Files changed with no evidence: ${files}.`),
  noLedger: say(
    "Los ganchos están instalados y no hay registro. Si había una tarea, se borró con él.",
    "The hooks are installed and there is no ledger. If there was a task, it was deleted with it.",
  ),
  taskDone: (objective: string, criteria: readonly string[]) =>
    say(`«${objective}»: ${criteria.join("; ")}`, `"${objective}": ${criteria.join("; ")}`),
  meanwhile: (events: Message) => joined(say("Desde la última vez: ", "Since last time: "), events),
  told: (action: string): Message => TOLD_ACTIONS[action] ?? both(action),
  unusual: ({ value, p, n }: SignalReading) =>
    say(
      `${value} es inusual entre ${n} commits (p = ${rounded(p)})`,
      `${value} is unusual among ${n} commits (p = ${rounded(p)})`,
    ),
  placebo: say(
    "aviso de rutina, que no dice nada de este cambio",
    "a routine notice, which says nothing of this change",
  ),
  signalLine: ({ sujeto, estado, valor, p, muestra }: Relations["guardia_senal"]) =>
    say(
      `  señal ${sujeto} (${estado}): ${valor}, p = ${rounded(p)} entre ${muestra} commits`,
      `  signal ${sujeto} (${estado}): ${valor}, p = ${rounded(p)} among ${muestra} commits`,
    ),
  calibration: ({ referencia, apartados, inusuales, p_exceso }: Relations["guardia_calibracion"]) =>
    say(
      `  calibración: ${inusuales} inusuales de ${apartados} apartados, contra ${referencia} de referencia (p del exceso = ${
        rounded(p_exceso)
      })`,
      `  calibration: ${inusuales} unusual of ${apartados} held out, against ${referencia} for reference (p of the excess = ${
        rounded(p_exceso)
      })`,
    ),
  trial: ({ con_senal, bien_con_senal, con_placebo, bien_con_placebo, p }: Relations["guardia_ensayo"]) =>
    say(
      `  ensayo: salieron bien ${bien_con_senal} de ${con_senal} con señal y ${bien_con_placebo} de ${con_placebo} con placebo (p = ${
        rounded(p)
      })`,
      `  trial: ${bien_con_senal} of ${con_senal} went well with the signal, ${bien_con_placebo} of ${con_placebo} with the placebo (p = ${
        rounded(p)
      })`,
    ),
};
