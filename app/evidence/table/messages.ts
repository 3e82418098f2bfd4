import { type Diagnostic, type Message, problem, say } from "../../../core/diagnostic.ts";
import { spell } from "../../../dsl/keywords.ts";
import { WORD, writtenName } from "../../../dsl/line.ts";

const LISTED = 12;

const declareText = (relation: string, field: string) =>
  say(
    `declará «${field}: texto» en relaciones/${relation}.relacion`,
    `declare "${field}: text" in relations/${relation}.relation`,
  );

/** As one word of a shell's command line. */
const word = (text: string): string => /^[\w/.=]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

const nameMarker = (cell: string): Message =>
  say(
    `si significa que falta el dato, decilo con --marca-nula ${word(cell)}`,
    `if it means that the value is missing, say so with --null-marker ${word(cell)}`,
  );

const listing = (names: readonly string[]): string =>
  names.slice(0, LISTED).join(", ") + (names.length > LISTED ? ` (+${names.length - LISTED})` : "");

/** A text in a field that a measure compares, and `other`, one that it does not compare rightly with. */
export interface Misorder {
  readonly kind: "amount" | "date" | "time" | "instant" | "stray";
  readonly measure: string;
  readonly relation: string;
  readonly field: string;
  readonly text: string;
  readonly other?: string;
}

const AS_INSTANT = { type: say("instante", "instant"), call: say("fecha(…)", "date(…)") };
const MISORDERS = {
  amount: {
    cause: (text: string) =>
      say(
        `«${text}» es una cantidad: como texto, 9 es más que 10`,
        `"${text}" is an amount: as text, 9 is more than 10`,
      ),
    type: say("dinero USD", "money USD"),
    call: say("numero(…)", "number(…)"),
  },
  date: {
    cause: (text: string) =>
      say(
        `«${text}» es una fecha que no está en ISO (2025-10-02); con el mes primero, su patrón es "MM/DD/AAAA"`,
        `"${text}" is a date that is not in ISO (2025-10-02); with the month first, its pattern is "MM/DD/YYYY"`,
      ),
    type: say('fecha "DD/MM/AAAA"', 'date "DD/MM/YYYY"'),
    call: say('fecha(…, "DD/MM/AAAA")', 'date(…, "DD/MM/YYYY")'),
  },
  instant: {
    cause: (text: string, other?: string) =>
      say(
        `«${text}» y «${other}» difieren en su huso o en su forma`,
        `"${text}" and "${other}" differ in their offset or their form`,
      ),
    ...AS_INSTANT,
  },
  time: {
    cause: (text: string) =>
      say(`«${text}» es una hora que no está escrita como 09:05`, `"${text}" is a time that is not written like 09:05`),
    type: say('instante "DD/MM/AAAA h:mm A"', 'instant "DD/MM/YYYY h:mm A"'),
    call: say("fecha(dia + hora, …)", "date(day + time, …)"),
  },
  stray: {
    cause: (text: string) =>
      say(
        `«${text}» está entre fechas y no lo es (${nameMarker(text).es})`,
        `"${text}" stands among dates and is not one (${nameMarker(text).en})`,
      ),
    ...AS_INSTANT,
  },
};

export const messages = {
  badQuotes: () =>
    problem(
      "hay una comilla suelta o sin cerrar",
      "there is a stray or unclosed quote",
      say(
        'una celda con comillas va entera entre comillas, y cada una de adentro se duplica: "5"" de ancho"; si en este archivo las comillas no encierran nada, usá --comillas no',
        'a cell with quotes goes in quotes as a whole, with each inner one doubled: "5"" wide"; if quotes enclose nothing in this file, use --quotes none',
      ),
    ),
  noHeader: () =>
    problem(
      "la tabla no tiene una fila de encabezado",
      "the table has no header row",
      say("la primera fila debe nombrar las columnas", "the first row must name the columns"),
    ),
  repeatedColumn: (name: string) => problem(`dos columnas se llaman «${name}»`, `two columns are named "${name}"`),
  footnoteRow: (relation: string, field: string) =>
    problem(
      "la última fila parece una nota al pie, no un hecho",
      "the last row looks like a footnote, not a fact",
      say(
        `borrala; si es un hecho, ${declareText(relation, field).es}`,
        `delete it; if it is a fact, ${declareText(relation, field).en}`,
      ),
    ),
  totalsRow: (relation: string, field: string) =>
    problem(
      "la última fila parece un total, no un hecho",
      "the last row looks like a total, not a fact",
      say(
        `borrala; si es un hecho, ${declareText(relation, field).es}`,
        `delete it; if it is a fact, ${declareText(relation, field).en}`,
      ),
    ),
  repeatedHeader: () =>
    problem("el encabezado se repite aquí", "the header is repeated here", say("borrá esta línea", "delete this line")),
  cellCount: (cells: number, columns: number, delimiter: string) =>
    problem(
      `esta fila tiene ${cells} celda(s) y el encabezado, ${columns}`,
      `this row has ${cells} cell(s) and the header has ${columns}`,
      say(
        `una celda que contiene «${delimiter}» va entre comillas; un pie de tabla se borra`,
        `a cell that holds "${delimiter}" goes in quotes; delete any footer`,
      ),
    ),
  skippedTitle: (file: string, line: number) =>
    say(
      `${file}: el encabezado está en la línea ${line}; lo de arriba se tomó por un título`,
      `${file}: the header is on line ${line}; what is above it was taken for a title`,
    ),
  ambiguousNumber: (relation: string, field: string, cell: string) =>
    problem(
      `la celda «${cell}» de la columna «${field}» es ambigua: el separador puede ser decimal o de miles`,
      `the cell "${cell}" of the column "${field}" is ambiguous: the separator may mark decimals or thousands`,
      say(
        `decí cuál es el decimal con --decimal coma o --decimal punto, o al declararla: \`${field}: numero sin_unidad "."\`, \`${field}: dinero USD "."\`; si no es un número, ${
          declareText(relation, field).es
        }`,
        `say which marks decimals with --decimal comma or --decimal point, or in its declaration: \`${field}: number unitless "."\`, \`${field}: money USD "."\`; if it is no number, ${
          declareText(relation, field).en
        }`,
      ),
    ),
  swallowedRows: () =>
    problem(
      "una comilla abre aquí una celda que se traga las líneas siguientes, y cada una parece una fila entera",
      "a quote here opens a cell that swallows the next lines, and each of them looks like a whole row",
      say(
        "si las comillas son parte del texto, usá --comillas no; si de verdad es una sola celda, --comillas csv",
        "if the quotes are part of the text, use --quotes none; if it really is one cell, --quotes csv",
      ),
    ),
  keptEmptyRows: (file: string, count: number, line: number) =>
    say(
      `${file}: ${count} fila(s) de celdas vacías, desde la línea ${line}, cuentan como filas sin ningún campo; si son sólo espacio, usá --filas-vacias omitir`,
      `${file}: ${count} row(s) of empty cells, from line ${line}, count as rows with no field; if they are only spacing, use --empty-rows skip`,
    ),
  skippedEmptyRows: (file: string, count: number, line: number) =>
    say(
      `${file}: se omitieron ${count} fila(s) de celdas vacías, desde la línea ${line}; si son hechos, usá --filas-vacias conservar`,
      `${file}: ${count} row(s) of empty cells were skipped, from line ${line}; if they are facts, use --empty-rows keep`,
    ),
  emptyRowsDecide: (measure: string) =>
    problem(
      `${measure} pasa o no según si las filas de celdas vacías son hechos, y nada lo dice`,
      `whether ${measure} passes depends on whether the rows of empty cells are facts, and nothing says so`,
      say(
        "si son hechos, usá --filas-vacias conservar; si son sólo espacio, --filas-vacias omitir",
        "if they are facts, use --empty-rows keep; if they are only spacing, --empty-rows skip",
      ),
    ),
  unnamedMarker: (_relation: string, field: string, cell: string) =>
    problem(
      `la celda «${cell}» de la columna «${field}» suele marcar un dato que falta, y nada dice si aquí es así`,
      `the cell "${cell}" of the column "${field}" is a usual marker of a missing value, and nothing says whether it is one here`,
      say(
        `${nameMarker(cell).es}; si es un valor, con --no-falta ${word(`${field}=${cell}`)}`,
        `${nameMarker(cell).en}; if it is a value, with --not-missing ${word(`${field}=${cell}`)}`,
      ),
    ),
  notOfType: (relation: string, field: string, cell: string, type: string) =>
    problem(
      `la celda «${cell}» de la columna «${field}» no es un ${type}, como declara la relación «${relation}»`,
      `the cell "${cell}" of the column "${field}" is not of type ${
        spell("value", type, "en")
      }, which the relation "${relation}" declares`,
      say(
        `corregí la celda, o cambiá el tipo en el .relacion; ${nameMarker(cell).es}`,
        `fix the cell, or change the type in the .relation; ${nameMarker(cell).en}`,
      ),
    ),
  strayCell: (relation: string, field: string, cell: string) =>
    problem(
      `la columna «${field}» es de números, pero la celda «${cell}» no se lee como los demás`,
      `the column "${field}" holds numbers, but the cell "${cell}" does not read like the others`,
      say(
        `corregila; ${nameMarker(cell).es}; si la columna es texto, ${declareText(relation, field).es}`,
        `fix it; ${nameMarker(cell).en}; if the column is text, ${declareText(relation, field).en}`,
      ),
    ),
  notADate: (relation: string, field: string, cell: string, pattern: string | undefined) =>
    problem(
      `«${cell}», en «${field}», no es una fecha ${pattern ?? "ISO"}, como declara la relación «${relation}»`,
      `"${cell}", in "${field}", is not a date in the form ${
        pattern ?? "of ISO 8601"
      }, which the relation "${relation}" declares`,
      say(
        `corregila, o declará cómo se escribe, como en «${field}: fecha "DD/MM/AAAA"»; ${nameMarker(cell).es}`,
        `fix it, or declare how it is written, as in: ${field}: date "DD/MM/YYYY"; ${nameMarker(cell).en}`,
      ),
    ),
  notADay: (relation: string, field: string, cell: string) =>
    problem(
      `«${cell}», en «${field}», tiene una hora, y la relación «${relation}» declara un día`,
      `"${cell}", in "${field}", has a time of day, and the relation "${relation}" declares a day`,
      say(`declará «${field}: instante»`, `declare "${field}: instant"`),
    ),
  mixedSigns: (_relation: string, field: string, cell: string, sign: string) =>
    problem(
      `«${field}» tiene cantidades en ${sign}, y «${cell}» no es una de ellas`,
      `"${field}" holds amounts in ${sign}, and "${cell}" is not one of them`,
      say("llevá todas a una misma unidad", "bring them all to one unit"),
    ),
  misordered: ({ relation, field, text, other, measure, kind }: Misorder): Diagnostic => ({
    message: say(
      `${measure} compara «${field}» como texto, y ${MISORDERS[kind].cause(text, other).es}`,
      `${measure} compares "${field}" as text, and ${MISORDERS[kind].cause(text, other).en}`,
    ),
    help: say(
      `decí su tipo en relaciones/${relation}.relacion, como en «${field}: ${
        MISORDERS[kind].type.es
      }», o convertila en la medida con ${
        MISORDERS[kind].call.es
      }; si el orden del texto es el buscado, declará «${field}: texto»`,
      `give its type in relations/${relation}.relation, as in \`${field}: ${
        MISORDERS[kind].type.en
      }\`, or convert it in the measure with ${
        MISORDERS[kind].call.en
      }; if the order of text is what you want, declare \`${field}: text\``,
    ),
  }),
  misorderedLiteral: (measure: string, field: string, text: string) =>
    problem(
      `${measure} compara las fechas de «${field}» con el texto «${text}», que no está escrito como ellas`,
      `${measure} compares the dates of "${field}" with the text "${text}", which is not written as they are`,
      say(
        'escribilo como fecha("2025-10-02T15:00:00Z"), o con su patrón: fecha("2/10/2025", "D/M/AAAA")',
        'write it as date("2025-10-02T15:00:00Z"), or with its pattern: date("2/10/2025", "D/M/YYYY")',
      ),
    ),
  misspeltKey: (relation: string, field: string, near: string) =>
    say(
      `una medida pregunta por «${field}», que ninguna fila de «${relation}» tiene; ¿quisiste decir «${near}»?`,
      `a measure asks for "${field}", which no row of "${relation}" has; did you mean "${near}"?`,
    ),
  lacksDeclared: (relation: string, field: string, near: string | undefined, fields: readonly string[]) =>
    problem(
      `la tabla no tiene la columna «${field}», que la relación «${relation}» declara y por la que una medida pregunta`,
      `the table has no column "${field}", which the relation "${relation}" declares and a measure asks for`,
      near === undefined
        ? say(`¿cambió de nombre? Hay: ${listing(fields)}`, `was it renamed? There is: ${listing(fields)}`)
        : say(`¿ahora se llama «${near}»?`, `is it now called "${near}"?`),
    ),
  lacksNear: (relation: string, field: string, near: string) =>
    problem(
      `una medida pregunta por «${field}», y la tabla no tiene esa columna, pero sí «${near}»`,
      `a measure asks for "${field}", and the table has no such column, but it has "${near}"`,
      say(
        `corregí el nombre; si son dos cosas distintas, declará «${near}» en relaciones/${relation}.relacion`,
        `fix the name; if they are two different things, declare "${near}" in relations/${relation}.relation`,
      ),
    ),
  declaredOtherwise: (relation: string, field: string, declared: string) =>
    say(
      `«${field}» se declara como ${
        writtenName(declared, WORD)
      } en la relación ${relation}: escribilo así en la regla, como pide oracle test`,
      `"${field}" is declared as ${
        writtenName(declared, WORD)
      } in the relation ${relation}: write it so in the rule, as oracle test requires`,
    ),
  lacksColumn: (file: string, field: string, fields: readonly string[]) =>
    say(
      `${file} no tiene la columna «${field}», por la que una medida pregunta: falta en todas las filas. Hay: ${
        listing(fields)
      }`,
      `${file} has no column "${field}", which a measure asks for: every row lacks it. There is: ${listing(fields)}`,
    ),
};
