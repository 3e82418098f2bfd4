/** What each word of the language means. The types tie it to the word lists, so a word with no meaning does not compile. */
import { type Message, say } from "../core/diagnostic.ts";
import type * as words from "../core/vocabulary.ts";

type Meanings<Words extends readonly string[]> = Readonly<Record<Words[number], Message>>;

const UNSAID = say("no se dijo nada; el catálogo base lo señala", "nothing was said; the base catalog points that out");

export const VOCABULARIES: Readonly<Record<string, Readonly<Record<string, Message>>>> = {
  segun: {
    medicion: say("el número se midió sobre la cosa real", "the number was measured on the real thing"),
    contrato: say(
      "lo impone algo de afuera: una norma, un cliente, un formato",
      "something outside imposes it: a standard, a customer, a format",
    ),
    convencion: say("lo eligió el equipo, y podría ser otro", "the team chose it, and it could be another"),
    tanteo: say("es provisorio, y su porque dice hasta cuándo", "it is provisional, and its because says until when"),
    sin_declarar: UNSAID,
  } satisfies Meanings<typeof words.BASES>,
  ambito: {
    universal: say("obliga a todo proyecto que cargue su catálogo", "it binds every project that loads its catalog"),
    del_origen: say(
      "obliga sólo al proyecto que la escribió; no se hereda",
      "it binds only the project that wrote it, and is not inherited",
    ),
    sin_declarar: UNSAID,
  } satisfies Meanings<typeof words.SCOPES>,
  etiqueta: {
    falso_verde: say(
      "la evidencia trae un defecto, y la medida debe dar rojo",
      "the evidence holds a fault, and the measure must go red",
    ),
    falso_rojo: say(
      "registra una queja sobre algo sano; igual se espera un rojo medido",
      "it records a complaint about something sound; a measured red is still expected",
    ),
    deuda_de_diseño: say(
      "un defecto real que el lenguaje todavía no sabe decir",
      "a real fault that the language cannot state yet",
    ),
    medida_correcta_conclusion_errada: say(
      "la medida anduvo, pero se midió lo que no era",
      "the measure worked, but the wrong thing was measured",
    ),
    verde_correcto: say(
      "la evidencia es sana, y la medida debe dar verde",
      "the evidence is sound, and the measure must go green",
    ),
  } satisfies Meanings<typeof words.LABELS>,
  procedencia: {
    observada: say(
      "salió de una corrida real, que su origen permite repetir",
      "it came out of a real run, which its origin lets one repeat",
    ),
    construida: say("alguien escribió las filas para probar la medida", "someone wrote the rows to try the measure"),
    generada: say(
      "la hizo un programa, como `oracle caso generar`",
      "a program made it, such as `oracle case generate`",
    ),
  } satisfies Meanings<typeof words.PROVENANCES>,
  como_se_detecto: {
    mutacion: say("un mutante sobrevivió y mostró lo que faltaba", "a mutant survived, and showed what was missing"),
    persona: say(
      "alguien lo notó leyendo o usando el producto",
      "someone noticed it while reading or using the product",
    ),
    accidente: say("apareció mientras se buscaba alguna otra cosa", "it turned up during a search for something else"),
    herramienta_ajena: say(
      "lo señaló un programa que no es de este proyecto",
      "a program from outside this project pointed at it",
    ),
    observacion: say(
      "se miró a propósito lo que dio una corrida real",
      "the output of a real run was looked at on purpose",
    ),
  } satisfies Meanings<typeof words.DETECTIONS>,
  espera: {
    sin_evidencia: say(
      "la medida debe negarse a juzgar, por falta de filas",
      "the measure must decline to judge, for want of rows",
    ),
  } satisfies Meanings<typeof words.EXPECTATIONS>,
  estado_sin_medida: {
    abierto: say("un hueco conocido, que todavía nada mide", "a known gap, which nothing measures yet"),
    resuelto: say(
      "un cambio de diseño lo hizo imposible; queda como registro",
      "a change of design made it impossible; it stays as a record",
    ),
    limite_humano: say(
      "no se puede automatizar: lo tiene que mirar alguien",
      "it cannot be automated: someone has to look",
    ),
  } satisfies Record<keyof typeof words.GAP_STATES, Message>,
  agregado: {
    contar: say(
      "cuántas filas hay; su argumento no se evalúa",
      "how many rows there are; its argument is not evaluated",
    ),
    suma: say("el total; un booleano vale 1 o 0", "the total; a boolean is worth 1 or 0"),
    promedio: say("el total sobre la cantidad, siempre un flotante", "the total over the count, always a float"),
    min: say("el menor valor, o 0 si no hay filas", "the least value, or 0 with no rows"),
    max: say("el mayor valor, o 0 si no hay filas", "the greatest value, or 0 with no rows"),
    contar_distintos: say("cuántos valores distintos hay entre las filas", "how many different values the rows have"),
    mediana: say("el valor del medio, siempre un flotante", "the middle value, always a float"),
    percentil: say(
      "percentil(E, 95): el valor que deja debajo ese porcentaje, interpolado",
      "percentile(E, 95): the value with that percentage below it, interpolated",
    ),
    proporcion: say(
      "qué parte de las filas cumple una condición; sus testigos son las que van contra el umbral",
      "the part of the rows that meets a condition; its witnesses are those that count against the threshold",
    ),
  } satisfies Meanings<typeof words.AGGREGATES>,
};

export const MEMBERSHIP_MEANING: Message = say(
  'x en ["a", "b"], x no en […]: si un valor está en una lista, o entre las claves de un objeto',
  'x in ["a", "b"], x not in […]: whether a value is in a list, or among the keys of an object',
);

export const OPERATORS: Readonly<Record<string, Message>> = {
  de: say("una fila por cada hecho de la relación", "one row for each fact of the relation"),
  unir: say("cada fila junto a cada hecho de otra relación", "each row beside each fact of another relation"),
  donde: say("deja las filas que cumplen la condición", "keeps the rows that meet the condition"),
  sin: say(
    "deja las filas que no tienen pareja en otra relación",
    "keeps the rows that have no match in another relation",
  ),
  agrupar: say(
    "una fila por clave, con sus agregados; los alias desaparecen",
    "one row for each key, with its aggregates; the aliases are gone",
  ),
  resumen: say(
    "reduce las filas que quedan, los testigos, a un valor",
    "reduces the rows that remain, the witnesses, to one value",
  ),
};

export const OTHER_CLAUSES: Readonly<Record<string, Message>> = {
  umbral: say(
    "compara el valor con un límite, y dice de dónde sale el número",
    "compares the value with a limit, and says where the number comes from",
  ),
  requiere: say(
    "sin filas de esa relación, la medida no juzga: SIN EVIDENCIA",
    "with no rows of that relation, the measure does not judge: NO EVIDENCE",
  ),
  ambito: say("a qué proyectos obliga", "which projects it binds"),
  alcance: say("qué NO ve; cada verde lo imprime", "what it does NOT see; every green prints it"),
};

export const CASE_FIELD_MEANINGS: Readonly<Record<string, Message>> = {
  origen: say("de dónde salió: repo, commit, comando, registro", "where it came from: repo, commit, command, record"),
  etiqueta: say("el resultado que la medida le debe", "the outcome that the measure owes it"),
  sintoma: say("qué pasó, en prosa", "what happened, in prose"),
  medida: say("el id de la medida, o null si todavía no hay", "the measure's id, or null if there is none yet"),
  evidencia: say("cada relación como tabla, o fila por fila", "each relation as a table, or row by row"),
  leccion: say("qué enseña, en prosa", "what it teaches, in prose"),
};
