import { type Message, problem, say } from "../../../core/diagnostic.ts";

const LISTED = 12;

const declareText = (relation: string, field: string) =>
  say(
    `declará «${field}: texto» en relaciones/${relation}.relacion`,
    `declare "${field}: text" in relations/${relation}.relacion`,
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
        `decí cuál es el decimal con --decimal coma o --decimal punto; si no es un número, ${
          declareText(relation, field).es
        }`,
        `say which marks decimals with --decimal comma or --decimal point; if it is no number, ${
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
      `the cell "${cell}" of the column "${field}" is not of type ${type}, which the relation "${relation}" declares`,
      say(
        `corregí la celda, o cambiá el tipo en el .relacion; ${nameMarker(cell).es}`,
        `fix the cell, or change the type in the .relacion; ${nameMarker(cell).en}`,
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
        `fix the name; if they are two different things, declare "${near}" in relations/${relation}.relacion`,
      ),
    ),
  lacksColumn: (file: string, field: string, fields: readonly string[]) =>
    say(
      `${file} no tiene la columna «${field}», por la que una medida pregunta: falta en todas las filas. Hay: ${
        listing(fields)
      }`,
      `${file} has no column "${field}", which a measure asks for: every row lacks it. There is: ${listing(fields)}`,
    ),
};
