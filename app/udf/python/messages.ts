import { type Diagnostic, problem, say } from "../../../core/diagnostic.ts";
import type { DeclarationRule } from "./requests.ts";

const declaration: Readonly<Record<DeclarationRule, (name: string) => Diagnostic>> = {
  bare: (name) =>
    problem(
      "@escalar lleva el nombre de la función",
      "@escalar takes the function's name",
      say(`así: @escalar("${name}")`, `like this: @escalar("${name}")`),
    ),
  name: (name) =>
    problem(
      `«${name}» no sirve como nombre de escalar`,
      `"${name}" cannot name a scalar`,
      say(
        "usá minúsculas ASCII, dígitos y _, con una letra al principio",
        "use lower-case ASCII letters, digits and _, with a letter first",
      ),
    ),
  taken: (name) =>
    problem(
      `«${name}» no sirve como nombre de escalar: ya hay una que se llama así`,
      `"${name}" cannot name a scalar: there is one of that name already`,
    ),
  unit: (name) =>
    problem(`la unidad de «${name}» debe ser un texto de una línea`, `the unit of "${name}" must be one line of text`),
  units: (name) =>
    problem(
      `unidades_argumentos de «${name}» debe ser una tupla, con un texto por parámetro posicional`,
      `unidades_argumentos of "${name}" must be a tuple, with one text for each positional parameter`,
      say(
        'con un solo parámetro lleva coma: ("cm",). Una función con *args no las declara',
        'with one parameter it takes a comma: ("cm",). A function with *args declares none',
      ),
    ),
  keyword: (name) =>
    problem(
      `«${name}» exige un argumento por nombre, y una medida los pasa por posición`,
      `"${name}" requires a keyword argument, and a measure passes them by position`,
      say("dale un valor por omisión", "give it a default"),
    ),
};

export const messages = {
  declaration,
  starting: (python: string) => say(`al iniciar «${python}» aislado`, `while starting "${python}" in the sandbox`),
  getPython: say(
    "instalá Python 3.9 o posterior, o nombrá uno con ORACLE_PYTHON",
    "install Python 3.9 or later, or name one in ORACLE_PYTHON",
  ),
  confined: say(
    "escalares.py sólo ve el proyecto y los paquetes de python3 (o de ORACLE_PYTHON); no escribe, no usa la red ni inicia programas",
    "escalares.py sees only the project and the packages of python3 (or of ORACLE_PYTHON); it cannot write, use the network or start programs",
  ),
  results: say(
    "debe devolver, sin async, un número finito, un texto, un booleano, None, o una lista o un dict de ésos",
    "it must return, without async, a finite number, a text, a boolean, None, or a list or a dict of those",
  ),
  nonFiniteArgument: (name: string) =>
    problem(
      `la escalar «${name}» recibiría un número que no es finito`,
      `the scalar "${name}" would be given a number that is not finite`,
    ),
};
