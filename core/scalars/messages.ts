import { type Message, problem, say } from "../diagnostic.ts";

export const ABOUT = {
  mas: say("a + b: suma números, o une dos textos", "a + b: adds numbers, or joins two texts"),
  menos: say("a - b: resta", "a - b: subtracts"),
  por: say("a * b: multiplica números, o repite un texto", "a * b: multiplies numbers, or repeats a text"),
  cerca: say(
    "la diferencia absoluta; cerca(a, b) <= tolerancia reemplaza a == entre flotantes",
    "the absolute difference; distance(a, b) <= tolerance stands in for == on floats",
  ),
  contiene: say(
    "si el segundo texto aparece en el primero, distinguiendo mayúsculas",
    "whether the second text occurs in the first, letter case counted",
  ),
  dividir: say("un número sobre otro, siempre un flotante", "one number over another, always a float"),
  absoluto: say("un número sin su signo", "a number without its sign"),
  largo: say("cuántos caracteres tiene un texto", "how many characters a text has"),
  minusculas: say("un texto en minúsculas", "a text in lower case"),
  empieza_con: say("si el primer texto empieza con el segundo", "whether the first text starts with the second"),
  termina_con: say("si el primer texto termina con el segundo", "whether the first text ends with the second"),
  coincide: say(
    "si en un texto aparece una expresión regular, en tiempo lineal",
    "whether a regular expression occurs in a text, in linear time",
  ),
  dias_entre: say(
    "los días de una fecha AAAA-MM-DD a otra; negativo si la segunda es anterior",
    "the days from one YYYY-MM-DD date to another; negative if the second is earlier",
  ),
  tiene: say('si un hecho trae un campo: tiene(hecho(p), "kg")', 'whether a fact has a field: has(fact(p), "kg")'),
};

export const messages = {
  badName: (name: string) =>
    problem(
      `«${name}» no sirve como nombre de escalar: es una palabra o una función fija del lenguaje`,
      `"${name}" cannot name a scalar: it is a word or a fixed function of the language`,
      say("exportala con otro nombre", "export it under another name"),
    ),
  badDeclaration: (name: string, key: string, form: string) =>
    problem(`${name}.escalar: «${key}» debe ser ${form}`, `${name}.escalar: "${key}" must be ${form}`),
  threw: (name: string, detail: string) =>
    problem(`la escalar «${name}» falló: ${detail}`, `the scalar "${name}" failed: ${detail}`),
  badResult: (name: string, found: string) =>
    problem(
      `la escalar «${name}» devolvió ${found}`,
      `the scalar "${name}" returned ${found}`,
      say(
        "debe devolver, sin async, un número finito, un texto o un booleano",
        "it must return, without async, a finite number, a text or a boolean",
      ),
    ),
  badArguments: (name: string, values: string, about: Message) =>
    problem(`«${name}» no puede operar con ${values}`, `"${name}" cannot work on ${values}`, about),
  divisionByZero: () =>
    problem(
      "división por cero",
      "division by zero",
      say("descartá antes esas filas, en un `donde` propio", "drop those rows first, in a `where` of its own"),
    ),
  notADate: (text: string) => problem(`${text} no es una fecha AAAA-MM-DD`, `${text} is no YYYY-MM-DD date`),
  badPattern: (pattern: string, position: number) =>
    problem(
      `la expresión regular «${pattern}» es inválida o demasiado grande, cerca del carácter ${position}`,
      `the regular expression "${pattern}" is invalid or too large, near character ${position}`,
      say("no hay referencias hacia atrás ni miradas alrededor", "there are no back-references and no look-around"),
    ),
  badOperands: (name: string, a: string, b: string) =>
    problem(`«${name}» no puede operar con ${a} y ${b}`, `"${name}" cannot work on ${a} and ${b}`),
  tooLargeForFloat: () =>
    problem("un entero es demasiado grande para operar como flotante", "an integer is too large to be used as a float"),
  tieneArguments: () =>
    problem(
      "«tiene» lleva un hecho y el nombre de un campo",
      '"tiene" takes a fact and the name of a field',
      say('por ejemplo: tiene(hecho(p), "kg")', 'for example: tiene(hecho(p), "kg")'),
    ),
};
