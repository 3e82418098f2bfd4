import { problem, say } from "../diagnostic.ts";

export const messages = {
  notAnObject: () =>
    problem(
      "la evidencia debe ser un objeto: relación → lista de filas",
      "evidence must be an object: relation → list of rows",
    ),
  tooMuchText: () =>
    problem(
      "los textos distintos de la evidencia ocupan más de 4 GiB",
      "the distinct texts of the evidence take more than 4 GiB",
      say("juzgala por partes, o en una base de datos", "judge it in parts, or in a database"),
    ),
  blankRelation: () => problem("hay una relación sin nombre", "a relation has a blank name"),
  notAList: (relation: string) =>
    problem(
      `el valor de la relación «${relation}» debe ser una lista de filas`,
      `the value of the relation "${relation}" must be a list of rows`,
    ),
  notAFact: (relation: string, row: number) =>
    problem(
      `la fila ${row} de la relación «${relation}» debe ser un objeto`,
      `row ${row} of the relation "${relation}" must be an object`,
    ),
  badHeader: (relation: string, header: string) =>
    problem(
      `la cabecera de la relación «${relation}» está mal formada: ${header}`,
      `the header of the relation "${relation}" is malformed: ${header}`,
      say(
        'va ["clave", ["campo", …]], con uno o más campos distintos',
        'it is ["clave", ["field", …]], with one or more distinct fields',
      ),
    ),
  explicitNull: (relation: string, row: number, field: string) =>
    problem(
      `la relación «${relation}» trae null explícito en la fila ${row}, campo «${field}»`,
      `the relation "${relation}" has an explicit null in row ${row}, field "${field}"`,
      messages.reshapingFlags(),
    ),
  reshapingFlags: () =>
    say(
      "en `juzgar`, --null-ausente lee null como un campo ausente, y --aplanar convierte objetos y listas anidados en campos y relaciones",
      "in `judge`, --null-absent reads null as an absent field, and --flatten turns nested objects and lists into fields and relations",
    ),
  keyMissing: (relation: string, key: string, row: number, field: string) =>
    problem(
      `la relación «${relation}» declara la clave (${key}) y la fila ${row} no trae un valor escalar en el campo ${field}`,
      `the relation "${relation}" declares the key (${key}) and row ${row} has no scalar in the field ${field}`,
    ),
  keyRepeated: (relation: string, key: string, row: number, earlier: number, fact: string) =>
    problem(
      `la relación «${relation}» declara la clave (${key}) y la fila ${row} la repite: ya la traía la fila ${earlier} — ${fact}`,
      `the relation "${relation}" declares the key (${key}) and row ${row} repeats it: row ${earlier} had it already — ${fact}`,
    ),
};
