import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  noFrontMatter: () =>
    problem(
      "el archivo no empieza con una cabecera YAML",
      "the file does not start with YAML front matter",
      say("la primera línea es ---, y otra igual cierra la cabecera", "the first line is ---, and another closes it"),
    ),
  unclosed: () => problem("a la cabecera le falta el --- que la cierra", "the front matter lacks its closing ---"),
  badYaml: (detail: string) =>
    problem(
      `la cabecera no es YAML válido: ${detail}`,
      `the front matter is not valid YAML: ${detail}`,
      say("un valor que lleva «: » va entre comillas", 'a value that holds ": " goes in quotes'),
    ),
  notMapping: () =>
    problem("la cabecera no es una lista de «clave: valor»", 'the front matter is not "key: value" lines'),
  cannotSet: (key: string, value: string) =>
    problem(
      `no se puede escribir «${key}» sin cambiar el resto de la cabecera`,
      `"${key}" cannot be written without changing the rest of the front matter`,
      say(`agregalo a mano: ${key}: ${value}`, `add it yourself: ${key}: ${value}`),
    ),
  notUtf8: () =>
    problem(
      "el archivo no está en UTF-8, y reescribirlo cambiaría sus otros bytes",
      "the file is not UTF-8, and rewriting it would change its other bytes",
      say("guardalo como UTF-8", "save it as UTF-8"),
    ),
};
