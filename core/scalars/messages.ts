import { problem, say } from "../diagnostic.ts";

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
