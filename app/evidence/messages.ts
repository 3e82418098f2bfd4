import { type Message, problem, say } from "../../core/diagnostic.ts";
import { brief } from "../../core/display.ts";

export const messages = {
  noDataNamed: () =>
    problem(
      "falta --con: no hay datos que leer",
      "--with is missing: there is no data to read",
      say(
        "agregá --con ARCHIVO, o anotá el archivo en el proyecto, una sola vez: oracle init --desde ARCHIVO",
        "add --with FILE, or note the file in the project, once: oracle init --from FILE",
      ),
    ),
  guessedEncoding: (file: string) =>
    say(
      `${file} no es UTF-8 y se leyó como Windows-1252; sólo si las letras se ven mal, nombrá otra codificación: --codificacion NOMBRE`,
      `${file} is not UTF-8 and was read as Windows-1252; only if its letters look wrong, name another encoding: --encoding NAME`,
    ),
  textForOneCell: (field: string, cell: string, place: string) =>
    say(
      `la columna «${field}» se leyó como texto, porque ${brief(cell)}, en ${place}, no es un número`,
      `the column "${field}" was read as text, because ${brief(cell)}, at ${place}, is no number`,
    ),
  givenTwice: (file: string) => problem(`«${file}» se pasó dos veces`, `"${file}" was given twice`),
  relationTwice: (relation: string, file: string) =>
    problem(
      `la relación «${relation}» ya vino en ${file}`,
      `the relation "${relation}" came in ${file} already`,
      say(
        `para juntar sus filas, usá un glob o nombrala en cada archivo: --con ${relation}=archivo`,
        `to join their rows, use a glob or name it for each file: --with ${relation}=file`,
      ),
    ),
  otherKey: (relation: string, file: string) =>
    problem(
      `la clave de la relación «${relation}» no es la que trajo ${file}`,
      `the key of the relation "${relation}" is not the one that ${file} gave`,
    ),
  noMatch: (glob: string) =>
    problem(
      `ningún archivo coincide con «${glob}», así que no hay nada que juzgar`,
      `no file matches "${glob}", so there is nothing to judge`,
      say(
        "* no pasa de una carpeta a otra, y ** sí; varias terminaciones se escriben *.{yml,yaml}",
        "* stays within a folder and ** does not; several endings are written *.{yml,yaml}",
      ),
    ),
  emptyFolder: (folder: string) =>
    problem(
      `la carpeta «${folder}» no tiene ningún archivo de un formato conocido`,
      `the folder "${folder}" holds no file of a known format`,
      say("si su nombre no dice el formato, usá --leer-como", "if their names do not say the format, use --read-as"),
    ),
  leftOut: (folder: string, files: readonly string[]) => {
    const some = files.slice(0, 5).join(", ") + (files.length > 5 ? ", …" : "");
    return say(
      `${folder}: no se leyeron ${files.length} archivo(s) cuyo nombre no dice un formato conocido: ${some}`,
      `${folder}: ${files.length} file(s) were not read, as their names say no known format: ${some}`,
    );
  },
  noSuchFormat: (name: string, help?: Message) =>
    problem(`no existe el formato «${name}»`, `there is no format "${name}"`, help),
  notOfFormat: (format: string) =>
    problem(`el archivo no empieza como uno de ${format}`, `the file does not start as ${format} does`),
  unreadable: (format: string) =>
    problem(
      `el archivo es ${format}, un formato que Oracle no lee`,
      `the file is ${format}, a format that Oracle does not read`,
      say(
        "convertilo a JSON o CSV; si es de otro formato, decilo con --leer-como",
        "convert it to JSON or CSV; if it is of another format, say so with --read-as",
      ),
    ),
  unknownFormat: (names: readonly string[]) =>
    problem(
      "ni el nombre ni el comienzo del archivo dicen un formato que Oracle lea",
      "neither the file's name nor its start says a format that Oracle reads",
      say(
        `si es uno de éstos, decilo con --leer-como: ${names.join(", ")}`,
        `if it is one of these, say so with --read-as: ${names.join(", ")}`,
      ),
    ),
  eitherFormat: (a: string, b: string) =>
    problem(
      `el archivo parece ${a} o ${b}, y su nombre no dice cuál`,
      `the file looks like ${a} or ${b}, and its name does not say which`,
      say(`decilo con --leer-como ${a} o --leer-como ${b}`, `say so with --read-as ${a} or --read-as ${b}`),
    ),
  noSuchPart: (part: string, help?: Message) =>
    problem(`el informe no tiene la parte «${part}»`, `the report has no part "${part}"`, help),
  noSelectors: (format: string) =>
    problem(
      `un JSONPath elige filas de un documento, y este archivo es una tabla (${format})`,
      `a JSONPath picks rows from a document, and this file is a table (${format})`,
      say("quitá lo que sigue al #, y filtrá en la medida", "drop what follows the #, and filter in the measure"),
    ),
  notAJsonPath: (selector: string) =>
    problem(
      `«${selector}» no es un JSONPath, que empieza con $`,
      `"${selector}" is no JSONPath, which starts with $`,
      say(
        "ponelo entre comillas simples, o el shell se come el $: 'ci.yml#$.jobs.*'",
        "put it in single quotes, or the shell eats the $: 'ci.yml#$.jobs.*'",
      ),
    ),
  saidTwice: (es: string, en: string) =>
    problem(`«${es}» y «${en}» son la misma clave; dejá una`, `"${es}" and "${en}" are the same key; keep one`),
  needsPaths: () => problem("a esta fuente le falta «rutas»", 'this source lacks "paths"'),
  noStandardInput: () =>
    problem(
      "una fuente de oracle.json no puede ser la entrada estándar",
      "a source in oracle.json cannot be standard input",
      say("pasala en la llamada: --con nombre=-", "give it in the call: --with name=-"),
    ),
  oneSelector: () =>
    problem(
      "las rutas de una fuente comparten un selector",
      "the paths of one source share one selector",
      say("dale a la relación una lista de fuentes", "give the relation a list of sources"),
    ),
  empty: () =>
    problem(
      "el archivo está vacío: puede que el sensor no haya corrido",
      "the file is empty: the sensor may not have run",
      say(
        "con cero filas, un CSV trae su encabezado, y un JSON, []",
        "with no rows, a CSV has its heading, and JSON has []",
      ),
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
      say(
        `quitá «${name}=», o elegí las filas con un selector: #$ da una por documento`,
        `drop "${name}=", or pick the rows with a selector: #$ gives one for each document`,
      ),
    ),
  notRows: say(
    "si el archivo es una sola fila, nombrala con --con nombre=archivo; si es la respuesta de una API, usá --aplanar, o elegí sus filas: --con 'nombre=archivo#$.items[*]'",
    "if the file is a single row, name it with --with name=file; if it is an API's reply, use --flatten, or pick its rows: --with 'name=file#$.items[*]'",
  ),
  changedWhileJudged: (file: string) =>
    problem(
      `${file} cambió mientras se lo juzgaba`,
      `${file} changed while it was being judged`,
      say("juzgá una copia, o esperá a que termine de escribirse", "judge a copy, or wait until it is written"),
    ),
  cutShort: () => problem("el archivo termina a mitad del JSON", "the file ends in the middle of the JSON"),
  badGzip: (detail: string) =>
    problem(`el gzip está dañado o cortado (${detail})`, `the gzip is damaged or cut short (${detail})`),
  flattenedTwice: (field: string) =>
    problem(
      `al aplanar, dos campos de una fila quedan con el nombre «${field}»`,
      `flattening gives two fields of one row the name "${field}"`,
    ),
  reading: say("leyendo", "reading"),
};
