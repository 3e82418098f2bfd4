import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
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
};
