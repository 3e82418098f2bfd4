import { problem, say } from "../../../core/diagnostic.ts";

export const messages = {
  otherFormat: (file: string, schema: string) => ({
    ...problem(
      `no es un estado ${schema}: está dañado, o lo escribió una versión más nueva`,
      `this is no ${schema} state: it is damaged, or a newer version wrote it`,
      say("actualizá Oracle, o mové el archivo para empezar de cero", "update Oracle, or move it away to start afresh"),
    ),
    file,
  }),
  alreadyOn: (what: string) => problem(`otro proceso ya atiende ${what}`, `another process is already serving ${what}`),
};

/** For whoever receives a result. */
export const words = {
  objective: say("Objetivo", "Objective"),
  cut: (run?: number) =>
    run === undefined ? say("[… recortado]", "[… cut short]") : say(
      `[… recortado; entero: oracle agente ver ${run}]`,
      `[… cut short; in full: oracle agent show ${run}]`,
    ),
  cutShort: say(
    "✗ Interrumpida: el proceso terminó antes que la corrida. No se repite sola; mandá el pedido otra vez.",
    "✗ Interrupted: the process ended before the run did. It is not repeated; send the request again.",
  ),
  unsent: (path: string) =>
    say(`No se pudo enviar este archivo, que quedó en ${path}`, `This file could not be sent, and is kept at ${path}`),
};
