import { type Message, problem, say } from "../diagnostic.ts";
import { functionInEnglish } from "../scalars/names.ts";

export const messages = {
  malformed: (form: string, found: string) =>
    problem(`se esperaba ${form} y llegó ${found}`, `expected ${form} and found ${found}`),
  badId: (id: string) =>
    problem(
      `${id} no sirve como id de medida`,
      `${id} is not a valid measure id`,
      say(
        "va dominio.nombre, en minúsculas ASCII, dígitos y _: envio.peso_valido",
        "it is domain.name, in lower-case ASCII, digits and _: shipping.valid_weight",
      ),
    ),
  unknownWord: (vocabulary: string, word: string, help?: Message) =>
    problem(`«${word}» no es un valor de ${vocabulary}`, `"${word}" is not a value of ${vocabulary}`, help),
  unknownScalar: (name: string, help?: Message) =>
    problem(`no existe la función escalar «${name}»`, `there is no scalar function "${name}"`, help),
  aggregateInExpression: () =>
    say("un agregado sólo va en `resumen` o en `agregado`", "an aggregate belongs in `summary` or `aggregate` alone"),
  arity: (name: string, wanted: string, given: number) =>
    problem(
      `«${name}» lleva ${wanted} argumento(s) y recibió ${given}`,
      `"${functionInEnglish(name)}" takes ${wanted} argument(s) and got ${given}`,
    ),
  listIsNeverMissing: () =>
    problem(
      "acá va un solo campo, no una lista",
      "one field goes here, not a list",
      say(
        "escribí una medida por campo; sólo `unico` acepta una lista, de dos campos o más",
        "write a measure for each field; only `unique` takes a list, of two fields or more",
      ),
    ),
  rowNeedsAlias: () =>
    problem("«numero_de_fila» lleva un alias: numero_de_fila(p)", '"row_number" takes an alias: row_number(p)'),
  badPercent: (found: string) =>
    problem(
      `el percentil es un número de 0 a 100, y no una fracción: llegó ${found}`,
      `the percentile is a number from 0 to 100, and no fraction of 1: found ${found}`,
      say("por ejemplo: percentil(p.ms, 95)", "for example: percentile(p.ms, 95)"),
    ),
  countsNoValues: (argument: string) =>
    problem(
      `contar(${argument}) cuenta todas las filas: no mira su argumento`,
      `count(${argument}) counts every row: it ignores its argument`,
      say(
        `para las que tienen valor, suma(no falta(${argument})); para los valores distintos, contar_distintos(${argument}); para todas, contar(1)`,
        `for those with a value write sum(not missing(${argument})); for the different values, count_distinct(${argument}); for all, count(1)`,
      ),
    ),
  countsNoCondition: (argument: string) =>
    problem(
      `contar(${argument}) cuenta todas las filas: no mira su argumento`,
      `count(${argument}) counts every row: it ignores its argument`,
      say(
        `para las que lo cumplen, suma(${argument}); para todas, contar(1)`,
        `for those where it holds write sum(${argument}); for all, count(1)`,
      ),
    ),
  notAField: (written: string, help?: Message) =>
    problem(
      `${written} no es un campo, ni una columna de un agrupar`,
      `${written} is no field, nor a column of a group`,
      help,
    ),
  withAlias: (alias: string, name: string) =>
    say(`un campo se escribe con su alias: ${alias}.${name}`, `a field is written with its alias: ${alias}.${name}`),
  calledHere: (es: string, en: string) => say(`aquí se escribe ${es}`, `here it is written ${en}`),
  badLimit: (found: string) =>
    problem(
      `el umbral debe ser un número finito, un texto o un booleano, no ${found}`,
      `the threshold must be a finite number, a text or a boolean, not ${found}`,
    ),
  blankAlcance: () =>
    problem(
      "el alcance está vacío",
      "the blind spot is blank",
      say("decí qué NO ve esta medida", "say what this measure does NOT see"),
    ),
  sinAliasTaken: (alias: string) =>
    problem(
      `el alias «${alias}» de \`sin\` ya nombra a una relación de la fuente`,
      `the alias "${alias}" of \`without\` already names a relation of the source`,
      say("elegí otro alias", "pick another alias"),
    ),
  requiredTwice: (relation: string) =>
    problem(`\`requiere\` nombra dos veces a «${relation}»`, `\`requires\` names "${relation}" twice`),
  conditionNames: () =>
    problem(
      "en un `requiere` con condición, la relación y el alias van en minúsculas ASCII, dígitos y _",
      "in a conditional `requires`, the relation and the alias are lower-case ASCII, digits and _",
    ),
  conditionReach: (alias: string) =>
    problem(
      `la condición de \`requiere\` sólo puede leer campos de «${alias}»`,
      `the condition of \`requires\` may read only fields of "${alias}"`,
    ),
  conditionShape: () =>
    problem(
      "la condición de `requiere` debe ser una comparación, o y/o/no sobre comparaciones",
      "the condition of `requires` must be a comparison, or and/or/not over comparisons",
      say("un campo o una función booleanos se comparan: … == true", "compare a boolean field or function: … == true"),
    ),
};
