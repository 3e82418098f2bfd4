import { problem, say } from "../../../core/diagnostic.ts";

/** For the operator. */
export const messages = {
  noToken: () =>
    problem(
      "falta el token, y sin él no arranca: quien llega al agente ejecuta código",
      "there is no token, and it does not start without one: whoever reaches the agent runs code",
      say(
        "export ORACLE_API_TOKEN=$(openssl rand -hex 32); MOYTER_API_TOKEN también sirve",
        "export ORACLE_API_TOKEN=$(openssl rand -hex 32); MOYTER_API_TOKEN works too",
      ),
    ),
  badToken: (name: string) =>
    problem(
      `${name} tiene caracteres que no caben en una cabecera HTTP`,
      `${name} holds characters that an HTTP header cannot carry`,
      say("usá sólo ASCII, sin saltos de línea", "use ASCII alone, with no line breaks"),
    ),
  badHost: (name: string) =>
    problem(
      `«${name}» no es un nombre de máquina ni una dirección IP`,
      `"${name}" is neither a host's name nor an IP address`,
      say("va sin http:// ni puerto", "it goes with no http:// and no port"),
    ),
  portTaken: (address: string) =>
    problem(
      `otro programa ya escucha en ${address}`,
      `another program is already listening on ${address}`,
      say("cerralo, o elegí otro --puerto", "close it, or choose another --port"),
    ),
  cannotListen: (address: string, detail: string) =>
    problem(
      `no se puede escuchar en ${address}: ${detail}`,
      `cannot listen on ${address}: ${detail}`,
      say("revisá --host y --puerto", "check --host and --port"),
    ),
};

export const announcements = {
  listening: (url: string) => say(`El agente escucha en ${url}`, `The agent is listening on ${url}`),
  link: (url: string) => say(`Para entrar a la página: ${url}`, `To sign in to the page: ${url}`),
  exposed: (host: string) =>
    say(
      `⚠ ATENCIÓN: ${host} NO es loopback. Quien alcance este puerto y tenga el token EJECUTA CÓDIGO aquí, y el token viaja sin cifrar. Ponelo detrás de un proxy con TLS.`,
      `⚠ WARNING: ${host} is NOT loopback. Whoever reaches this port with the token RUNS CODE here, and the token travels unencrypted. Put it behind a proxy with TLS.`,
    ),
  shortToken: (least: number) =>
    say(
      `⚠ El token tiene menos de ${least} caracteres, y se puede adivinar.`,
      `⚠ The token has under ${least} characters, and can be guessed.`,
    ),
  noModel: say(
    "⚠ No se nombró un modelo, así que toda corrida va a fallar. Nombralo con --modelo u ORACLE_MODEL.",
    "⚠ No model was named, so every run will fail. Name one with --model or ORACLE_MODEL.",
  ),
  failed: (detail: string) => say(`⚠ Falló un pedido: ${detail}`, `⚠ A request failed: ${detail}`),
};

/** For a caller, as the `error` of a reply. */
export const refusals = {
  noRoute: say(
    "no existe esa ruta; /openapi.json las describe",
    "there is no such route; /openapi.json describes them",
  ),
  noMethod: say("sólo se atienden GET y POST", "only GET and POST are served"),
  unauthorized: say(
    "no autorizado: mandá Authorization: Bearer TOKEN",
    "not authorized: send Authorization: Bearer TOKEN",
  ),
  foreignHost: say(
    "este servidor no atiende con ese nombre; si es suyo, arrancalo con --permitir-host NOMBRE",
    "this server does not answer to that name; if it is its own, start it with --allow-host NAME",
  ),
  foreignOrigin: say("otro sitio no puede llamar a este servidor", "another site cannot call this server"),
  tooLarge: (bytes: number) => say(`el cuerpo pasa de ${bytes} bytes`, `the body is over ${bytes} bytes`),
  overQuota: (mebibytes: number) =>
    say(`los adjuntos pasan de la cuota de ${mebibytes} MiB`, `the attachments are over the quota of ${mebibytes} MiB`),
  longObjective: (bytes: number) =>
    say(
      `el objetivo pasa de ${bytes} bytes; mandá los datos como adjuntos`,
      `the objective is over ${bytes} bytes; send data as attachments`,
    ),
  notJson: (example: string) =>
    say(`el cuerpo debe ser JSON, como ${example}`, `the body must be JSON, such as ${example}`),
  notForm: say("el formulario multipart no se puede leer", "the multipart form cannot be read"),
  notFile: say(
    "adjuntos trae un texto y no un archivo; en curl, poné @ antes del nombre: -F adjuntos=@ventas.csv",
    "adjuntos holds text and not a file; in curl, put @ before its name: -F adjuntos=@sales.csv",
  ),
  fieldTwice: (name: string) => say(`el campo «${name}» viene dos veces`, `the field "${name}" comes twice`),
  oneContent: (name: string) =>
    say(
      `el adjunto «${name}» lleva «texto» o «base64», y uno solo`,
      `the attachment "${name}" takes "texto" or "base64", and only one`,
    ),
  badBase64: (name: string) => say(`el adjunto «${name}» no es base64`, `the attachment "${name}" is not base64`),
  badName: (name: string) =>
    say(
      `«${name}» no sirve como nombre de un adjunto: va sin carpetas, y en 255 bytes como mucho`,
      `"${name}" cannot name an attachment: it has no folders, and 255 bytes at most`,
    ),
  notCount: (name: string) =>
    say(`«${name}» debe ser un entero, de 0 en adelante`, `"${name}" must be an integer, 0 or more`),
  notRunning: (id: number) => say(`la corrida ${id} no está en curso aquí`, `run ${id} is not in progress here`),
  noArtifact: (name: string) => say(`la corrida no entregó «${name}»`, `the run did not deliver "${name}"`),
  artifactGone: (name: string) =>
    say(`«${name}» se borró o cambió después de entregarse`, `"${name}" was removed or changed after it was delivered`),
  broke: say("el servidor falló; su salida de errores dice por qué", "the server failed; its error output says why"),
};
