import { type Message, problem, say } from "../core/diagnostic.ts";
import { spell } from "./keywords.ts";

export const wanted = {
  name: say("un nombre", "a name"),
  expression: say("una expresión", "an expression"),
  text: say("un texto entre comillas dobles", "text in double quotes"),
  literal: say("un número, un texto, true o false", "a number, a text, true or false"),
  comparator: say("un comparador (== != < <= > >=)", "a comparator (== != < <= > >=)"),
  endOfLine: say("el fin de la línea", "the end of the line"),
  endOfFile: say("el fin del archivo", "the end of the file"),
  unit: say("una unidad (sin_unidad si no tiene)", "a unit (unitless if it has none)"),
  fact: say("un objeto JSON", "a JSON object"),
  indentedLine: say("al menos una línea con 8 espacios de sangría", "at least one line indented by 8 spaces"),
  tableRow: say("al menos una fila con 12 espacios de sangría", "at least one row indented by 12 spaces"),
  words: (...words: string[]) =>
    say(words.map((word) => `«${word}»`).join(" o "), words.map((word) => `"${word}"`).join(" or ")),
};

const SLIPS: ReadonlyArray<readonly [RegExp, Message]> = [
  [/^=(?!=)/, say("la igualdad se escribe ==", "equality is written ==")],
  [/^['‘’“”]/, say("un texto va entre comillas dobles rectas", "text goes in straight double quotes")],
  [
    /^(&&|\|\||!|and\b|or\b|y\b|o\b)/,
    say(
      "los lógicos son y, o, no; en un archivo en inglés, and, or, not",
      "logic is y, o, no in a Spanish file, and and, or, not in an English one",
    ),
  ],
  [/^[/%^]/, say("los operadores aritméticos son + - *", "the arithmetic operators are + - *")],
  [/^#/, say("un comentario ocupa una línea entera", "a comment takes a whole line")],
  [
    /^[\u00c0-\u1fff]/,
    say(
      "un nombre con acentos o espacios va entre acentos graves: p.`año`",
      "a name with accents or spaces goes in backticks: p.`unit price`",
    ),
  ],
];

export const messages = {
  expected: (what: Message, found: string, help?: Message) =>
    problem(
      `se esperaba ${what.es} y llegó ${found === "" ? wanted.endOfLine.es : `«${found}»`}`,
      `expected ${what.en} and found ${found === "" ? wanted.endOfLine.en : `"${found}"`}`,
      help ?? SLIPS.find(([slip]) => slip.test(found))?.[1],
    ),
  headingHelp: (heading: string, field: string) =>
    say(`si «${heading}» es una columna, se escribe ${field}`, `if "${heading}" is a column, write it ${field}`),
  dateHelp: (date: string) =>
    say(
      `una fecha va entre comillas, como año-mes-día: "${date}"`,
      `a date goes in quotes, as year-month-day: "${date}"`,
    ),
  amountHelp: (number: string) =>
    say(`un importe va sin su símbolo: ${number}`, `an amount goes without its symbol: ${number}`),
  numberHelp: (readings: readonly string[]) =>
    say(
      `un número lleva punto decimal, y ningún separador de miles: ${readings.join(" o ")}`,
      `a number has a decimal point, and nothing between its thousands: ${readings.join(" or ")}`,
    ),
  missing: (what: Message) => problem(`falta ${what.es}`, `${what.en} is missing`),
  emptyFile: () => problem("el archivo está vacío", "the file is empty"),
  indentation: (spaces: number) =>
    problem(
      `esta línea lleva ${spaces} espacios de sangría`,
      `this line takes ${spaces} spaces of indentation`,
      say("la sangría son espacios, no tabulaciones", "indentation is spaces, not tabs"),
    ),
  order: (clauses: string) => say(`el orden es: ${clauses}`, `the order is: ${clauses}`),
  notAShare: () =>
    problem(
      "una proporción va de 0 a menos de 1",
      "a share goes from 0 to less than 1",
      say("el 2 % se escribe 0.02", "2% is written 0.02"),
    ),
  hyphenInKey: (key: string) =>
    problem(
      `una clave con guiones va entre acentos graves: \`${key}\``,
      `a key with hyphens goes in backticks: \`${key}\``,
    ),
  eachItemHelp: () =>
    say(
      "para juzgar cada elemento, hacelo una fila: --con 'r=ARCHIVO#$.lista[*]'",
      "to judge each item, make it a row: --with 'r=FILE#$.list[*]'",
    ),
  listHelp: () => say('una lista va entre corchetes: ["a", "b"]', 'a list goes in brackets: ["a", "b"]'),
  severalFieldsHelp: () =>
    say("varios campos van entre corchetes: [p.orden, p.linea]", "several fields go in brackets: [p.order, p.line]"),
  percentHelp: () => say("por ejemplo: percentil(p.ms, 95)", "for example: percentile(p.ms, 95)"),
  secondComparator: () =>
    problem(
      "una comparación lleva un solo comparador",
      "a comparison takes one comparator",
      say("partila en dos: a < b y b < c", "split it in two: a < b and b < c"),
    ),
  tooDeep: () => problem("el anidamiento es demasiado profundo", "the nesting is too deep"),
  strayHole: () =>
    problem("un `$parametro` sólo va dentro de un defmacro", "a `$parameter` belongs inside a defmacro alone"),
  undefendedThreshold: (segun: string, porque: string) =>
    problem(
      `el umbral necesita \`${segun}\`, \`${porque}\` o ambos`,
      `the threshold needs \`${segun}\`, \`${porque}\` or both`,
      say("decí de dónde sale el número", "say where the number comes from"),
    ),
  version: (kind: string, asked: string, ours: string) =>
    problem(
      `se pide ${kind} ${asked}, y esta versión de Oracle implementa ${ours}`,
      `${spell("clause", kind, "en")} ${asked} is asked for, and this version of Oracle implements ${ours}`,
      say(
        'va "MAYOR.MENOR"; si el archivo es más nuevo, actualizá Oracle',
        'it is "MAJOR.MINOR"; if the file is newer, upgrade Oracle',
      ),
    ),
  repeated: (name: string) => problem(`«${name}» aparece dos veces`, `"${name}" appears twice`),
  cellCount: (fields: number, cells: number) =>
    problem(
      `la tabla tiene ${fields} campo(s) y esta fila trae ${cells}`,
      `the table has ${fields} field(s) and this row has ${cells}`,
    ),
  unprintable: (what: string) => problem(`no tiene forma escrita: ${what}`, `this has no written form: ${what}`),
  changedByPrinting: () =>
    problem(
      "al imprimirlo y volver a leerlo no queda igual",
      "printing it and reading it back does not give the same thing",
      say(
        "la superficie no admite claves de más, prosa que empiece con #, ni un `requiere` con condición antes de uno simple",
        "the surface allows no extra keys, no prose that starts with #, and no conditional `requires` before a plain one",
      ),
    ),

  unknownMacro: (name: string, help?: Message) =>
    problem(`no existe la macro «${name}»`, `there is no macro "${name}"`, help),
  badMacroName: (name: string) =>
    problem(
      `${name} no sirve como nombre de macro: va en minúsculas y no puede ser una palabra del lenguaje`,
      `${name} is not a valid macro name: it is lower case and cannot be a word of the language`,
    ),
  macroExists: (name: string) => problem(`ya existe una macro «${name}»`, `there is a macro "${name}" already`),
  macroOutOfPlace: () => problem("un defmacro va en la carpeta macros/", "a defmacro belongs in the macros/ folder"),
  unusedParameter: (name: string) =>
    problem(`el parámetro «${name}» no se usa`, `the parameter "${name}" is never used`),
  unknownParameter: (name: string, help?: Message) =>
    problem(`«${name}» no es un parámetro`, `"${name}" is not a parameter`, help),
  macroArity: (name: string, wanted: number, given: number) =>
    problem(
      `la macro ${name} lleva ${wanted} argumento(s) y recibió ${given}`,
      `the macro ${name} takes ${wanted} argument(s) and got ${given}`,
    ),
  guardFailed: (name: string, text: string) =>
    problem(`la macro ${name} no admite esto: ${text}`, `the macro ${name} refuses this: ${text}`),
  macroLine: (name: string, line: string) =>
    say(`aquí la macro ${name} lleva: ${line}`, `here the macro ${name} takes: ${line}`),
  noRoomForStep: (name: string, measure: string, summary: string) =>
    say(
      `en la macro ${name} no cabe otro paso: cambiá «${name}» por «${measure}» y agregá una línea «${summary}» tras los pasos`,
      `the macro ${name} has no room for another step: change "${name}" to "${measure}", and add a "${summary}" line after the steps`,
    ),
  macroBody: (name: string, clauses: string) =>
    say(`la macro ${name} lleva sólo: ${clauses}`, `the macro ${name} takes only: ${clauses}`),
  offTemplate: (name: string, line: string) =>
    problem(
      `esto no coincide con la plantilla de la macro ${name}: ${line}`,
      `this does not match the template of the macro ${name}: ${line}`,
      say("para otra forma, escribí la medida entera", "for another shape, write the measure in full"),
    ),
  parameterDiffers: (parameter: string, name: string, earlier?: string) =>
    problem(
      `la macro ${name} usa «${parameter}» más de una vez, y aquí no vale lo mismo que antes`,
      `the macro ${name} uses "${parameter}" more than once, and here it differs from before`,
      earlier === undefined ? undefined : say(
        `arriba dice «${earlier}»: escribí lo mismo en los dos lugares`,
        `above it is "${earlier}": write the same in both places`,
      ),
    ),
};
