import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  noLanguage: (given: string) => problem(`no hay perfil para «${given}»`, `there is no profile for "${given}"`),
  unparsed: (line: number, detail: string) => problem(`línea ${line}: ${detail}`, `line ${line}: ${detail}`),
};
