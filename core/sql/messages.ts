import { problem, say } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { functionInEnglish } from "../scalars/names.ts";
import type { Json } from "../value.ts";

const JUDGE_LOCALLY = say(
  "juzgá esta medida sin --motor, o calculá ese valor en una vista",
  "judge this measure without --engine, or compute that value in a view",
);

export const messages = {
  projectFunction: (name: string, engine: string) =>
    problem(
      `«${name}» es una escalar del proyecto, y ${engine} no puede ejecutarla`,
      `"${name}" is one of the project's scalars, and ${engine} cannot run it`,
      JUDGE_LOCALLY,
    ),
  unsupported: (engine: string, what: string) =>
    problem(
      `${engine} no puede calcular «${what}» con el mismo significado`,
      `${engine} cannot compute "${what}" with the same meaning`,
      JUDGE_LOCALLY,
    ),
  unsupportedRow: (engine: string, row: Json) =>
    problem(
      `${engine} no puede calcular esta expresión con el mismo significado en la fila ${brief(row)}`,
      `${engine} cannot compute this expression with the same meaning on the row ${brief(row)}`,
      JUDGE_LOCALLY,
    ),
  needsConstant: (name: string, engine: string) =>
    problem(
      `en ${engine}, el segundo argumento de «${name}» debe estar escrito en la medida`,
      `on ${engine}, the second argument of "${functionInEnglish(name)}" must be written in the measure`,
      JUDGE_LOCALLY,
    ),
  noRowOrder: (engine: string) =>
    problem(
      `en ${engine} las filas no tienen orden, así que no hay «numero_de_fila»`,
      `rows have no order in ${engine}, so there is no "row_number"`,
      say("usá una columna que las distinga", "use a column that tells them apart"),
    ),
  wholeFact: (engine: string) =>
    problem(
      `en ${engine}, «hecho» sólo sirve para preguntar por un campo escrito en la medida`,
      `on ${engine}, "fact" serves only to ask for a field that is written in the measure`,
      JUDGE_LOCALLY,
    ),
  unsupportedType: (column: string, type: string) =>
    problem(
      `la columna «${column}» es de tipo ${type}, que una medida no puede leer`,
      `the column "${column}" is of type ${type}, which a measure cannot read`,
      say("convertila a texto o a número en una vista", "cast it to text or to a number in a view"),
    ),
  unwritableText: (engine: string, text: string) =>
    problem(`${engine} no puede guardar el texto ${brief(text)}`, `${engine} cannot hold the text ${brief(text)}`),
  tooManyDigits: (engine: string, digits: number) =>
    problem(
      `${engine} no tiene enteros de más de ${digits} cifras`,
      `${engine} has no integers of more than ${digits} digits`,
      JUDGE_LOCALLY,
    ),
  tooLong: () => problem("la expresión es demasiado larga en SQL", "the expression is too long in SQL", JUDGE_LOCALLY),
  cannotAggregate: () =>
    problem(
      "un agregado recibió tipos incompatibles, o dio un flotante no finito",
      "an aggregate got incompatible types, or gave a float that is not finite",
    ),
  keyMissing: (relation: string, key: string, field: string, fact: Json) =>
    problem(
      `la relación «${relation}» declara la clave (${key}) y la fila ${brief(fact)} no trae un escalar en ${field}`,
      `the relation "${relation}" declares the key (${key}) and the row ${brief(fact)} has no scalar in ${field}`,
    ),
  keyRepeated: (relation: string, key: string, values: Json) =>
    problem(
      `la relación «${relation}» declara la clave (${key}) y varias filas repiten ${brief(values)}`,
      `the relation "${relation}" declares the key (${key}) and several rows repeat ${brief(values)}`,
    ),
};
