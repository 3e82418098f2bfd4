import { type Message, problem, say } from "../core/diagnostic.ts";

/** A name that was probably meant, and the spelling of it that the typed word is near. */
export interface Guess {
  readonly name: Message;
  readonly spelling: string;
}

function alternatives(items: readonly string[], or: string): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${or} ${items.at(-1)}` : items[0];
}

/** A pipe gets Spanish whoever types, so whoever typed in English is also given that name. */
function inSpanish({ name, spelling }: Guess): string {
  return spelling !== name.es && spelling === name.en ? `«${name.es}» (${name.en})` : `«${name.es}»`;
}

export const messages = {
  didYouMean: (guesses: readonly Guess[]) =>
    say(
      `¿quisiste decir ${alternatives(guesses.map(inSpanish), "o")}?`,
      `did you mean ${alternatives(guesses.map(({ name }) => `"${name.en}"`), "or")}?`,
    ),
  flagsGoAfter: say("las opciones van después del verbo", "options go after the verb"),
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
