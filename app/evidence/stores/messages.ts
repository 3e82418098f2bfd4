import { type Message, problem, say } from "../../../core/diagnostic.ts";

export const messages = {
  damaged: (format: string, detail: string) =>
    problem(
      `no se puede leer como ${format}: está dañado, cortado o cifrado (${detail})`,
      `it cannot be read as ${format}: it is damaged, cut short or encrypted (${detail})`,
    ),
  notAWorkbook: (detail: string) =>
    problem(
      `es un zip, pero no un libro de xlsx u ods que se pueda leer (${detail})`,
      `it is a zip, but not an xlsx or ods workbook that can be read (${detail})`,
      say("un zip se descomprime antes", "unpack a zip first"),
    ),
  noSuchPart: (part: string, help?: Message) =>
    problem(`no hay una hoja o tabla «${part}»`, `there is no sheet or table "${part}"`, help),
  noParts: () =>
    problem("el archivo no tiene ninguna hoja ni tabla con datos", "the file has no sheet or table with data"),
  whichPart: (relation: string, file: string, parts: readonly string[]) =>
    problem(
      `hay varias hojas o tablas, y ninguna se llama «${relation}»: ${parts.join(", ")}`,
      `there are several sheets or tables, and none is named "${relation}": ${parts.join(", ")}`,
      say(`elegí una: --con '${relation}=${file}#${parts[0]}'`, `pick one: --with '${relation}=${file}#${parts[0]}'`),
    ),
  chosenSheet: (file: string, sheet: string, relation: string) =>
    say(
      `${file}: se leyó la hoja «${sheet}», la única con columnas de «${relation}»`,
      `${file}: the sheet "${sheet}" was read, as the only one with columns of "${relation}"`,
    ),
  sameRelation: (relation: string, first: string, second: string) =>
    problem(
      `«${first}» y «${second}» serían las dos la relación «${relation}»`,
      `"${first}" and "${second}" would both be the relation "${relation}"`,
      say("elegí una tras un #", "pick one after a #"),
    ),
  inPart: (part: string, message: Message) => say(`en «${part}», ${message.es}`, `in "${part}", ${message.en}`),
  onePart: (part: string) =>
    problem(`un Parquet es una sola tabla: sobra «#${part}»`, `a Parquet file is one table: drop "#${part}"`),
  uncomputed: (address: string) =>
    problem(
      `la fórmula de ${address} no tiene un valor guardado: el programa que escribió el libro no la calculó`,
      `the formula in ${address} has no saved value: the program that wrote the workbook did not compute it`,
      say(
        "abrí el libro en una planilla, recalculalo y guardalo",
        "open the workbook in a spreadsheet, recalculate it and save it",
      ),
    ),
  stackedHeader: (file: string, first: number, last: number) =>
    say(
      `${file}: el encabezado ocupa las filas ${first} a ${last}, que se unieron para nombrar cada columna`,
      `${file}: the header takes rows ${first} to ${last}, which were joined to name each column`,
    ),
  skippedFootnotes: (file: string, row: number) =>
    say(
      `${file}: lo que hay desde la fila ${row} se tomó por notas al pie`,
      `${file}: what stands from row ${row} on was taken for footnotes`,
    ),
  unreadType: (column: string, type: string) =>
    problem(
      `la columna «${column}» es de tipo ${type}, que no se puede leer`,
      `the column "${column}" is of type ${type}, which cannot be read`,
      say("escribila como número o como texto", "write it as a number or as text"),
    ),
  noSqlite: () => problem("este ejecutable no tiene SQLite", "this executable has no SQLite"),
  sqliteSays: (detail: string) => problem(`SQLite no puede leerla: ${detail}`, `SQLite cannot read it: ${detail}`),
};
