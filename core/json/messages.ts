import { problem, say } from "../diagnostic.ts";

const found = (text: string) => text === "" ? say("el final", "the end") : say(`«${text}»`, `"${text}"`);

export const messages = {
  expectedValue: (text: string) =>
    problem(
      `se esperaba un valor JSON y llegó ${found(text).es}`,
      `expected a JSON value and found ${found(text).en}`,
      /^['a-z\u00c0-\u1fff\u201c\u201d]/i.test(text)
        ? say(
          "un texto va entre comillas dobles rectas; true y false, en minúsculas",
          "text goes in straight double quotes; true and false are lower case",
        )
        : undefined,
    ),
  expected: (wanted: string, text: string) =>
    problem(`se esperaba ${wanted} y llegó ${found(text).es}`, `expected ${wanted} and found ${found(text).en}`),
  trailingComma: () =>
    problem("sobra una coma antes del cierre", "there is a comma too many before the closing bracket"),
  trailingText: (text: string) =>
    problem(`sobra «${text}» después del valor JSON`, `"${text}" is left over after the JSON value`),
  unclosedText: () => problem("falta la comilla que cierra el texto", "the text has no closing quote"),
  rawControl: () =>
    problem(
      "hay un carácter de control sin escapar dentro de un texto",
      "a text holds an unescaped control character",
      say("escribilo como \\n, \\t o \\u00XX", "write it as \\n, \\t or \\u00XX"),
    ),
  badEscape: () =>
    problem(
      "escape inválido dentro de un texto",
      "a text holds an invalid escape",
      say("una barra invertida se escribe \\\\", "a backslash is written \\\\"),
    ),
  repeatedKey: (key: string) =>
    problem(
      `la clave «${key}» aparece dos veces en el mismo objeto`,
      `the key "${key}" appears twice in one object`,
      say("dejá una sola: no hay forma de saber cuál vale", "keep one: there is no telling which is meant"),
    ),
};
