import { type Message, problem, say } from "../core/diagnostic.ts";

export const messages = {
  tagline: say(
    "Oracle — los sensores exportan hechos, las medidas los juzgan y la mutación pone a prueba las medidas.",
    "Oracle — sensors export facts, measures judge them, and mutation tests the measures.",
  ),
  usage: say("Uso:", "Usage:"),
  verbs: say("Verbos:", "Verbs:"),
  options: say("Opciones:", "Options:"),
  moreHelp: say("Las opciones de cada uno: oracle <verbo> --help", "The options of each: oracle <verb> --help"),
  seeHelp: (verb: string) => say(`mirá \`oracle ${verb}--help\``, `see \`oracle ${verb}--help\``),
  unknownVerb: (verb: string, help: Message) =>
    problem(`no existe el verbo «${verb}»`, `there is no verb "${verb}"`, help),
  unknownFlag: (flag: string, help: Message) =>
    problem(`no existe la opción ${flag}`, `there is no option ${flag}`, help),
  flagNeedsValue: (flag: string) => problem(`a ${flag} le falta su valor`, `${flag} lacks its value`),
  flagTwice: (flag: string) => problem(`${flag} va una sola vez`, `${flag} can be given only once`),
  missing: (what: Message, usage: Message) => problem(`falta ${what.es}`, `${what.en} is missing`, usage),
  extraOperand: (operand: string, usage: Message) =>
    problem(`sobra «${operand}»`, `"${operand}" is one argument too many`, usage),
  badValue: (flag: string, value: string, allowed: string) =>
    problem(`${flag} no admite «${value}»: va ${allowed}`, `${flag} does not take "${value}": it takes ${allowed}`),
  watching: say("— vigilando; Ctrl-C termina —", "— watching; Ctrl-C ends it —"),
  cannotWatchStdin: () =>
    problem("--vigilar no puede volver a leer la entrada estándar", "--watch cannot read standard input again"),
  exclusive: (a: string, b: string) => problem(`${a} y ${b} no van juntas`, `${a} and ${b} do not go together`),
  notGranted: (detail: string) => problem("a Deno le falta un permiso", "Deno lacks a permission", say(detail, detail)),
  internal: (detail: string) =>
    problem(
      detail,
      detail,
      say(
        "es un defecto de Oracle; ORACLE_DEBUG=1 muestra la traza, para reportarlo",
        "this is a bug in Oracle; ORACLE_DEBUG=1 shows the trace, to report it",
      ),
    ),
  version: (version: string, algebra: string, syntax: string, location: string) => [
    `oracle ${version}`,
    say(`  álgebra:  ${algebra}   (qué SIGNIFICA una medida)`, `  algebra:  ${algebra}   (what a measure MEANS)`),
    say(`  sintaxis: ${syntax}   (cómo se ESCRIBE)`, `  syntax:   ${syntax}   (how it is WRITTEN)`),
    say(`  corriendo desde: ${location}`, `  running from: ${location}`),
  ],
};
