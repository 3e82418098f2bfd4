import { problem, say } from "../../../../core/diagnostic.ts";

export const messages = {
  notText: (name: string) => problem(`el contenido de ${name} no es un texto`, `the content of ${name} is not a text`),
  noPage: (path: string) =>
    problem(
      `no hay una página ${path}: ni un archivo, ni una carpeta con index.html`,
      `there is no page ${path}: neither a file, nor a folder with index.html`,
    ),
  noTunnel: () =>
    problem(
      "el operador no dio --tunel, así que no hay dirección pública; no se inició nada",
      "the operator did not give --tunnel, so there is no public address; nothing was started",
      say("servila sin public", "serve it without public"),
    ),
  noTunnelProgram: () =>
    problem(
      "un túnel necesita cloudflared, que no está en el PATH; no se inició nada",
      "a tunnel needs cloudflared, which is not on the PATH; nothing was started",
    ),
  tunnelFailed: (detail: string) =>
    problem(
      `el túnel no dio una dirección, y el servidor se detuvo: ${detail}`,
      `the tunnel gave no address, and the server was stopped: ${detail}`,
    ),
  notStarted: (detail: string) => problem(`el servidor no arrancó: ${detail}`, `the server did not start: ${detail}`),
  tooMany: (most: number) =>
    problem(
      `ya hay ${most} servidores, que es el tope; detené alguno`,
      `there are ${most} servers already, which is the cap; stop one`,
    ),
  badTtl: () => problem("ttl_seconds debe ser mayor que cero", "ttl_seconds must be more than zero"),
  noSuchServer: (id: string, others: string) =>
    problem(
      `no hay un servidor ${id} en marcha`,
      `no server ${id} is running`,
      others ? say(`están: ${others}`, `these are: ${others}`) : undefined,
    ),
};

export const replies = {
  none: say("No hay servidores en marcha.", "No server is running."),
  until: (time: string) => say(`hasta ${time}`, `until ${time}`),
  earlier: say("(de otra corrida)", "(of another run)"),
  copied: (files: string) =>
    say(
      `Sirve una copia de: ${files}. Para mostrar un cambio, servila de nuevo.`,
      `It serves a copy of: ${files}. To show a change, serve it again.`,
    ),
  stopped: (id: string) => say(`${id} se detuvo.`, `${id} was stopped.`),
};
