import { type Message, problem, say } from "../../core/diagnostic.ts";

export const messages = {
  unknownTool: (name: string) => say(`herramienta desconocida: ${name}`, `unknown tool: ${name}`),
  unknownSet: (name: string, sets: readonly string[], help?: Message) =>
    problem(
      `«${name}» no es una herramienta ni un juego: ${sets.join(", ")}`,
      `"${name}" is neither a tool nor a set: ${sets.join(", ")}`,
      help,
    ),
  needsCommands: (name: string) =>
    problem(
      `${name} corre comandos del proyecto`,
      `${name} runs the project's commands`,
      say(
        "una persona tiene que iniciar el servidor con --permitir-comandos",
        "a person must start the server with --allow-commands",
      ),
    ),
  badArguments: (detail: string, names: readonly string[]) =>
    problem(
      detail,
      detail,
      say(`los argumentos son: ${names.join(", ") || "ninguno"}`, `the arguments are: ${names.join(", ") || "none"}`),
    ),
  outside: (path: string) =>
    problem(
      `«${path}» queda fuera del proyecto`,
      `"${path}" is outside the project`,
      say("la raíz se fija al iniciar el servidor", "the root is fixed when the server starts"),
    ),
  internal: (detail: string) => problem(`defecto de Oracle: ${detail}`, `a bug of Oracle's: ${detail}`),
  operatorChooses: (asked: string) =>
    problem(
      `el servidor no se inició con el proveedor «${asked}»`,
      `the server was not started with the provider "${asked}"`,
      say("omití el argumento", "leave the argument out"),
    ),
  repeatedCase: (id: string) => problem(`el caso «${id}» está repetido`, `the case "${id}" is repeated`),
  noLanguage: (given: string) => problem(`no hay perfil para «${given}»`, `there is no profile for "${given}"`),
  unparsed: (line: number, detail: string) => problem(`línea ${line}: ${detail}`, `line ${line}: ${detail}`),
  nothingApplies: say(
    "ninguna medida del catálogo aplica a esta evidencia",
    "no measure of the catalog applies to this evidence",
  ),
  noStoredCase: say(
    "ningún caso viene del corpus: quien escribe una medida y su evidencia repite el error en las dos",
    "no case comes from the corpus: whoever writes a measure and its evidence makes the same mistake in both",
  ),
  unread: (relation: string, fields: string) =>
    say(`    de \`${relation}\` NO lee: ${fields}`, `    of \`${relation}\` it does NOT read: ${fields}`),
  undeclared: (relation: string) =>
    say(
      `    de \`${relation}\` no se sabe: no está declarada`,
      `    of \`${relation}\` nothing is known: it is not declared`,
    ),
  requested: (file: string) =>
    say(
      `El pedido quedó en ${file} y no concede nada. Pedile a una persona que lo revise y firme con \`oracle gate attest\`.`,
      `The request is in ${file}, and grants nothing. Ask a person to review it, and to sign with \`oracle gate attest\`.`,
    ),
};
