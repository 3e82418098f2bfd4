import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  operatorChooses: (asked: string) =>
    problem(
      `el servidor no se inició con el proveedor «${asked}»`,
      `the server was not started with the provider "${asked}"`,
      say("omití el argumento", "leave the argument out"),
    ),
  noLanguage: (given: string) => problem(`no hay perfil para «${given}»`, `there is no profile for "${given}"`),
  unparsed: (line: number, detail: string) => problem(`línea ${line}: ${detail}`, `line ${line}: ${detail}`),
};
