import { problem, say } from "../../core/diagnostic.ts";

export const policyMessages = {
  inputAlone: () =>
    problem(
      "la entrada estándar se escanea sola, sin otras rutas ni --deriva",
      "standard input is scanned alone, with no other path and no --drift",
    ),
  languageOfInput: () =>
    problem(
      "--lenguaje es para la entrada estándar (-); el de un archivo sale de su extensión",
      "--language is for standard input (-); a file's comes from its extension",
    ),
  signOrCheck: () => problem("firmar y verificar son dos pasos aparte", "signing and checking are two separate steps"),
  signed: (path: string) => say(`firmada: ${path}`, `signed: ${path}`),
  digest: (sha256: string) =>
    say(
      `sha256 ${sha256}; acá no se miró ninguna firma: eso lo hace --verificar`,
      `sha256 ${sha256}; no signature was looked at here: --check does that`,
    ),
};
