import { problem, say } from "../../../../core/diagnostic.ts";

export const messages = {
  noPassword: () =>
    problem(
      "falta la contraseña de la cuenta",
      "the account's password is missing",
      say(
        "exportá ORACLE_MAIL_PASSWORD (o MOYTER_CORREO_PASSWORD) con una contraseña de aplicación",
        "export ORACLE_MAIL_PASSWORD with an app password",
      ),
    ),
  noSecret: () =>
    problem(
      "falta el secreto del asunto, y sin él cualquiera que escriba tu dirección en From: ejecutaría código",
      "the subject's secret is missing, and without it anybody who writes your address in From: could run code",
      say(
        "exportá ORACLE_MAIL_SECRET=$(openssl rand -hex 8), o MOYTER_CORREO_SECRETO",
        "export ORACLE_MAIL_SECRET=$(openssl rand -hex 8)",
      ),
    ),
  nobodyAllowed: () =>
    problem(
      "no hay ningún remitente autorizado",
      "no sender is allowed",
      say("nombrá cada uno con --permitir DIRECCION", "name each with --allow ADDRESS"),
    ),
  badAddress: (flag: string, written: string) =>
    problem(
      `${flag} necesita una dirección entera, y «${written}» no lo es`,
      `${flag} needs a whole address, and "${written}" is none`,
    ),
  noSender: (user: string) =>
    problem(
      `la cuenta ${user} no es una dirección`,
      `the account ${user} is no address`,
      say("decí de quién salen las respuestas con --remitente", "say whom the replies are from with --from"),
    ),
  noServer: (protocol: string, user: string) =>
    problem(
      `no se sabe cuál es el servidor de ${user}`,
      `the server of ${user} is not known`,
      say(`nombralo con --${protocol} HOST[:PUERTO]`, `name it with --${protocol} HOST[:PORT]`),
    ),
  badServer: (protocol: string) =>
    problem(
      `--${protocol} lleva HOST[:PUERTO], solo o tras ${protocol}s:// o ${protocol}://, y sin contraseña`,
      `--${protocol} takes HOST[:PORT], alone or after ${protocol}s:// or ${protocol}://, and with no password`,
    ),
  loginRefused: (server: string, cause: string) =>
    problem(
      `${server} rechazó la cuenta o su contraseña: ${cause}`,
      `${server} refused the account or its password: ${cause}`,
      say("muchos proveedores piden una contraseña de aplicación", "many providers want an app password"),
    ),
  unread: (server: string, cause: string) =>
    problem(`no se pudo leer el buzón en ${server}: ${cause}`, `the mailbox at ${server} could not be read: ${cause}`),
  unsent: (server: string, to: string, cause: string) =>
    problem(
      `${server} no envió la respuesta para ${to}: ${cause}`,
      `${server} did not send the reply to ${to}: ${cause}`,
      say(
        "quedó guardada, y se reintenta en cada pasada sin repetir la tarea",
        "it is kept, and tried again at each pass with no second run",
      ),
    ),
};

/** For the operator. */
export const words = {
  listening: (user: string, seconds: number) =>
    say(`Mira el buzón de ${user} cada ${seconds} s`, `Looking at the mailbox of ${user} every ${seconds} s`),
  shortSecret: say(
    "⚠ Un secreto de menos de 8 caracteres se puede adivinar; probá openssl rand -hex 8",
    "⚠ A secret of fewer than 8 characters can be guessed; try openssl rand -hex 8",
  ),
  ignored: {
    stranger: (from: string) =>
      say(
        `⚠ Sin respuesta para ${from}: tiene el secreto, pero no está autorizado`,
        `⚠ No reply to ${from}: it has the secret, but is not allowed`,
      ),
    secretless: (from: string) =>
      say(
        `Sin respuesta para ${from}: el asunto no tiene el secreto`,
        `No reply to ${from}: the subject lacks the secret`,
      ),
    automatic: (from: string) =>
      say(`Sin respuesta para ${from}: es un correo automático`, `No reply to ${from}: the mail is automatic`),
  },
  request: (from: string) => say(`Pedido de ${from}`, `A request from ${from}`),
  answered: (to: string, verdict: string) => say(`Respondido a ${to}: ${verdict}`, `Answered ${to}: ${verdict}`),
  done: (count: number) => say(`Respuestas enviadas: ${count}`, `Replies sent: ${count}`),
};

/** For the sender. */
export const replies = {
  noObjective: say(
    "✗ No se hizo nada: el correo no trae un objetivo. Escribilo en el cuerpo, o en el asunto junto al secreto.",
    "✗ Nothing was done: the mail has no objective. Write it in the body, or in the subject beside the secret.",
  ),
  tooLarge: (mebibytes: number) =>
    say(
      `✗ No se hizo nada: el correo pasa de ${mebibytes} MiB.`,
      `✗ Nothing was done: the mail is over ${mebibytes} MiB.`,
    ),
  unreadable: say("✗ No se hizo nada: no se pudo leer el correo.", "✗ Nothing was done: the mail could not be read."),
  leftOut: (names: string) =>
    say(
      `⚠ Estos adjuntos no son texto, y quedaron afuera: ${names}`,
      `⚠ These attachments are not text, and were left out: ${names}`,
    ),
  subject: say("tu pedido", "your request"),
};
