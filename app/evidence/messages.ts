import { problem, say } from "../../core/diagnostic.ts";

const declareText = (relation: string, field: string) =>
  say(
    `declará «${field}: texto» en relaciones/${relation}.relacion`,
    `declare "${field}: text" in relations/${relation}.relacion`,
  );

export const messages = {
  guessedEncoding: (file: string) =>
    say(
      `${file} no es UTF-8 y se leyó como Windows-1252; si está en otra codificación, nombrala: --codificacion windows-1251`,
      `${file} is not UTF-8 and was read as Windows-1252; if it is in another encoding, name it: --encoding windows-1251`,
    ),
  givenTwice: (file: string) => problem(`«${file}» se pasó dos veces`, `"${file}" was given twice`),
  relationTwice: (relation: string, file: string) =>
    problem(
      `la relación «${relation}» ya vino en ${file}`,
      `the relation "${relation}" came in ${file} already`,
      say(
        "juntá sus filas en un solo archivo, o dale otro nombre: --con nombre=archivo",
        "put its rows in one file, or give it another name: --with name=file",
      ),
    ),
  empty: () =>
    problem(
      "el archivo está vacío: puede que el sensor no haya corrido",
      "the file is empty: the sensor may not have run",
      say("una relación sin filas se escribe []", "a relation with no rows is written []"),
    ),
  needsName: () =>
    problem(
      "estas filas llegan sin nombre de relación",
      "these rows come with no relation name",
      say("nombrala: --con pedido=-", "name it: --with order=-"),
    ),
  namesItsOwn: (name: string) =>
    problem(
      `el archivo trae varias relaciones con nombre propio, y no pueden llamarse todas «${name}»`,
      `the file has several relations with names of their own, and they cannot all be "${name}"`,
      say(`quitá «${name}=»`, `drop "${name}="`),
    ),
  notRows: say(
    "si el archivo es una sola fila, nombrala con --con nombre=archivo; si es la respuesta de una API, usá --aplanar",
    "if the file is a single row, name it with --with name=file; if it is an API's reply, use --flatten",
  ),
  cutShort: () => problem("el archivo termina a mitad del JSON", "the file ends in the middle of the JSON"),
  badGzip: (detail: string) =>
    problem(`el gzip está dañado o cortado (${detail})`, `the gzip is damaged or cut short (${detail})`),
  flattenedTwice: (field: string) =>
    problem(
      `al aplanar, dos campos de una fila quedan con el nombre «${field}»`,
      `flattening gives two fields of one row the name "${field}"`,
    ),
  badYaml: (detail: string) => problem(`YAML inválido: ${detail}`, `invalid YAML: ${detail}`),
  yamlValue: () =>
    problem("este valor de YAML no tiene equivalente en JSON", "this YAML value has no JSON counterpart"),
  badQuotes: () =>
    problem(
      "hay una comilla suelta o sin cerrar",
      "there is a stray or unclosed quote",
      say(
        'una celda con comillas va entera entre comillas, y cada una de adentro se duplica: "5"" de ancho"',
        'a cell with quotes goes in quotes as a whole, with each inner one doubled: "5"" wide"',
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
  notOfType: (relation: string, field: string, cell: string, type: string) =>
    problem(
      `la celda «${cell}» de la columna «${field}» no es un ${type}, como declara la relación «${relation}»`,
      `the cell "${cell}" of the column "${field}" is not of type ${type}, which the relation "${relation}" declares`,
      say(
        "corregí la celda, dejala vacía, o cambiá el tipo en el .relacion",
        "fix the cell, leave it empty, or change the type in the .relacion",
      ),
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
  strayCell: (relation: string, field: string, cell: string) =>
    problem(
      `la columna «${field}» es de números, pero la celda «${cell}» no se lee como los demás`,
      `the column "${field}" holds numbers, but the cell "${cell}" does not read like the others`,
      say(
        `corregila o dejala vacía; si la columna es texto, ${declareText(relation, field).es}`,
        `fix it or leave it empty; if the column is text, ${declareText(relation, field).en}`,
      ),
    ),
  reading: say("leyendo", "reading"),
};
