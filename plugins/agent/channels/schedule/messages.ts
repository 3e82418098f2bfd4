import { type Message, problem, say } from "../../../../core/diagnostic.ts";
import { detailInEnglish } from "../../detail.ts";

const EXAMPLE = say(
  'por ejemplo: oracle agente programar --cada 1h "…"',
  'for example: oracle agent schedule --every 1h "…"',
);

export const messages = {
  noObjective: () => problem("falta el objetivo", "the objective is missing", EXAMPLE),
  verbAsObjective: (word: string) =>
    problem(
      `«${word}» no se toma por un objetivo`,
      `"${word}" is not taken for an objective`,
      say(`¿quisiste decir --${word}?`, `did you mean --${word}?`),
    ),
  oneJob: (flags: Message) => problem(`no van juntas: ${flags.es}`, `these do not go together: ${flags.en}`),
  jsonAlone: () => problem("--json va con --estado o con --listar", "--json goes with --status or --list"),
  overlap: (log: string) =>
    problem(
      `sigue en marcha otra corrida de ${log}, así que esta no se hizo`,
      `another run of ${log} is still on, so this one was not made`,
    ),
  badName: (name: string) =>
    problem(
      `«${name}» no sirve de nombre para un timer`,
      `"${name}" cannot be a timer's name`,
      say("usá hasta 64 letras sin acento, cifras, - y _", "use up to 64 unaccented letters, digits, - and _"),
    ),
  badFolder: (folder: string) =>
    problem(
      `systemd no puede leer el nombre de la carpeta ${JSON.stringify(folder)}`,
      `systemd cannot read the name of the folder ${JSON.stringify(folder)}`,
      say("instalalo desde otra", "install it from another"),
    ),
  holdsSecret: () =>
    problem(
      "el objetivo o una opción contiene una clave del entorno, que quedaría escrita en la unidad",
      "the objective or a flag holds a key of the environment, which would be written in the unit",
    ),
  sharedLog: (name: string, log: string) =>
    problem(
      `el timer ${name} ya escribe en ${log}`,
      `the timer ${name} already writes to ${log}`,
      say("dale a este otro --registro", "give this one another --log-file"),
    ),
  noTimer: (name: string) =>
    problem(
      `no hay un timer llamado ${name}`,
      `there is no timer called ${name}`,
      say("mirá oracle agente programar --listar", "see oracle agent schedule --list"),
    ),
  noHome: () => problem("no hay HOME ni XDG_CONFIG_HOME", "there is neither HOME nor XDG_CONFIG_HOME"),
  systemctl: (words: string, cause: Message) =>
    problem(
      `falló systemctl --user ${words}: ${cause.es}`,
      `systemctl --user ${words} failed: ${cause.en}`,
      say(
        "hace falta una sesión de usuario de systemd; sin ella, usá --cada, o --una-vez desde cron",
        "it needs a systemd user session; with none, use --every, or --once from cron",
      ),
    ),
};

export const words = {
  objective: (text: string) => say(`Objetivo: ${text}`, `Objective: ${text}`),
  runs: (runs: number, errors: number, unverified: number) =>
    say(
      `Corridas: ${runs}  (errores: ${errors}${unverified ? `, sin verificar: ${unverified}` : ""})`,
      `Runs:      ${runs}  (errors: ${errors}${unverified ? `, not verified: ${unverified}` : ""})`,
    ),
  last: say("Última:   ", "Last:      "),
  lastHeld: (at?: string) => say(`Última verificada: ${at ?? "ninguna"}`, `Last verified: ${at ?? "none"}`),
  outcomes: {
    green: () => say("ok: corrió, y sus cifras cuadran", "ok: it ran, and its figures held"),
    red: (ids: string) =>
      say(`corrió, pero NO quedó verificada: ${ids}`, `it ran, but was NOT verified: ${detailInEnglish(ids)}`),
    error: (detail: string) => say(`error: ${detail}`, `error: ${detail}`),
    interrupted: () => say("interrumpida", "interrupted"),
    unfinished: () => say("el proceso terminó antes que la corrida", "the process ended before the run did"),
    running: () => say("en marcha", "running"),
  },
  neverRan: (log: string) => say(`No hay corridas anotadas para ${log}`, `No run is recorded for ${log}`),
  started: (every: string, log: string) =>
    say(
      `Corre cada ${every} y anota en ${log}. Ctrl-C para parar.`,
      `Runs every ${every} and writes to ${log}. Ctrl-C stops it.`,
    ),
  installed: (name: string, every: string, log: string) =>
    say(
      `Instalado ${name}: corre cada ${every} y anota en ${log}`,
      `Installed ${name}: it runs every ${every} and writes to ${log}`,
    ),
  offCalendar: (every: string) =>
    say(
      `⚠ ${every} no divide el día: se cuenta desde la última corrida, y hay una un minuto después de cada arranque`,
      `⚠ ${every} does not divide the day: it is counted from the last run, and there is one a minute after each start`,
    ),
  keysGoIn: (names: string, file: string) =>
    say(
      `⚠ El timer no ve ${names}, y las claves no se copian. Si hace falta, agregá NOMBRE=valor a ${file}`,
      `⚠ The timer does not see ${names}, and keys are not copied. If it is needed, add NAME=value to ${file}`,
    ),
  linger: say(
    "Para que corra también con la sesión cerrada: loginctl enable-linger",
    "To have it run while you are logged out too: loginctl enable-linger",
  ),
  removed: (name: string, log: string) =>
    say(`Desinstalado ${name}; su registro sigue en ${log}`, `Removed ${name}; its log is still at ${log}`),
  noTimers: say("No hay timers instalados", "No timer is installed"),
  timer: (name: string, every: string, state: string) =>
    say(`${name} · cada ${every} · ${state}`, `${name} · every ${every} · ${state}`),
  log: (path: string) => say(`Registro: ${path}`, `Log:       ${path}`),
};
