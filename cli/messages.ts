import { type Message, problem, say } from "../core/diagnostic.ts";

export const messages = {
  seeGeneralHelp: say("mirá `oracle --help`", "see `oracle --help`"),
  seeHelp: (verb: Message) => say(`mirá \`oracle ${verb.es} --help\``, `see \`oracle ${verb.en} --help\``),
  unknownVerb: (verb: string, help: Message) =>
    problem(`no existe el verbo «${verb}»`, `there is no verb "${verb}"`, help),
  unknownFlag: (flag: string, help: Message) =>
    problem(`no existe la opción ${flag}`, `there is no option ${flag}`, help),
  flagNeedsValue: (flag: string) => problem(`a ${flag} le falta su valor`, `${flag} lacks its value`),
  flagTwice: (flag: string) => problem(`${flag} va una sola vez`, `${flag} can be given only once`),
  unknownLanguage: (value: string) =>
    say(`⚠ se ignora ORACLE_LANG=${value}: va es o en`, `⚠ ORACLE_LANG=${value} is ignored: it takes es or en`),
  watching: say("— vigilando; Ctrl-C termina —", "— watching; Ctrl-C ends it —"),
  cannotWatchStdin: () =>
    problem("--vigilar no puede volver a leer la entrada estándar", "--watch cannot read standard input again"),
  notGranted: (detail: string) => problem("a Deno le falta un permiso", "Deno lacks a permission", say(detail, detail)),
  systemRefused: (detail: string) =>
    problem(
      `el sistema rechazó una operación: ${detail}`,
      `the system refused an operation: ${detail}`,
      say(
        "revisá el espacio libre y los permisos, también los de $TMPDIR",
        "see to free space and permissions, those of $TMPDIR too",
      ),
    ),
  internal: (detail: string) =>
    problem(
      detail,
      detail,
      say(
        "es un defecto de Oracle; ORACLE_DEBUG=1 muestra la traza, para reportarlo",
        "this is a bug in Oracle; ORACLE_DEBUG=1 shows the trace, to report it",
      ),
    ),
};
