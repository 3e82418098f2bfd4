/** The flags of the channels. Where Moyter has the flag, one of its two names is Moyter's. */
import { flag, operand, repeated, required, toggle } from "../../../app/plugin/params.ts";
import { AS_JSON } from "../../../app/plugin/shared_params.ts";
import { oneOf, PATH, TEXT, type ValueType } from "../../../app/plugin/values.ts";
import { say } from "../../../core/diagnostic.ts";
import { RUN, SERVICE } from "../input.ts";

const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };

/** In whole seconds. A number with no unit is taken only where `bareUnit` says what it counts. */
function interval(bareUnit = ""): ValueType<number> {
  return {
    schema: { type: "string" },
    allowed: () => "30s, 15m, 2h, 1d",
    fromWord(word) {
      const [, count, unit] = /^(\d{1,8}(?:\.\d+)?) ?(s|m|min|h|d)?$/.exec(word.trim().toLowerCase()) ?? [];
      const seconds = Math.round(Number(count) * UNIT_SECONDS[unit?.[0] ?? bareUnit]);
      return seconds >= 1 ? seconds : undefined;
    },
  };
}

export const WEBHOOK = {
  webhook: flag(
    say("webhook URL", "webhook URL"),
    TEXT,
    say(
      "envía ahí cada resultado; si no, $ORACLE_AGENT_WEBHOOK",
      "posts each result there; else $ORACLE_AGENT_WEBHOOK",
    ),
  ),
  shape: flag(
    say("formato moyter|discord|slack|google_chat|teams", "format moyter|discord|slack|google_chat|teams"),
    oneOf({ moyter: [], discord: [], slack: [], google_chat: ["google-chat"], teams: [] }),
    say("la forma de lo que envía; moyter si no se dice", "the shape of what it posts; moyter unless given"),
  ),
};

const NORMALISE = toggle(
  say("normalizar-notacion", "normalize-notation"),
  say("no hace nada; se acepta por compatibilidad con Moyter", "does nothing; accepted for compatibility with Moyter"),
);

export const MAIL = {
  user: required(flag(
    say("usuario CUENTA", "user ACCOUNT"),
    TEXT,
    say("la cuenta, para IMAP y SMTP", "the account, for IMAP and SMTP"),
  )),
  allowed: repeated(flag(
    say("permitir DIRECCION", "allow ADDRESS"),
    TEXT,
    say("un remitente autorizado; también necesita el secreto", "an allowed sender, who needs the secret too"),
  )),
  imap: flag(
    say("imap SERVIDOR", "imap SERVER"),
    TEXT,
    say("HOST[:PUERTO]; se deduce para Gmail y Outlook", "HOST[:PORT]; known for Gmail and Outlook"),
  ),
  smtp: flag(
    say("smtp SERVIDOR", "smtp SERVER"),
    TEXT,
    say("HOST[:PUERTO]; se deduce para Gmail y Outlook", "HOST[:PORT]; known for Gmail and Outlook"),
  ),
  from: flag(
    say("remitente DIRECCION", "from ADDRESS"),
    TEXT,
    say("de quién salen las respuestas, si no es la cuenta", "whom the replies are from, if not the account"),
  ),
  mailbox: flag(
    say("buzon NOMBRE", "mailbox NAME"),
    TEXT,
    say("la carpeta que lee; INBOX si no se dice", "the folder that it reads; INBOX unless given"),
  ),
  every: flag(
    say("cada SEGUNDOS", "every SECONDS"),
    interval("s"),
    say("entre una mirada al buzón y otra; 60 si no se dice", "between looks at the mailbox; 60 unless given"),
  ),
  once: toggle(say("una-vez", "once"), say("atiende lo que haya, y termina", "answers what there is, and ends")),
  ...WEBHOOK,
  ...SERVICE,
};

export const TELEGRAM = {
  allowed: repeated(flag(
    say("permitir CHAT", "allow CHAT"),
    TEXT,
    say(
      "el número de un chat autorizado; si no, $ORACLE_TELEGRAM_ALLOWED",
      "an allowed chat's number; else $ORACLE_TELEGRAM_ALLOWED",
    ),
  )),
  apiUrl: flag(
    say("url-de-la-api URL", "api-url URL"),
    TEXT,
    say("otro servidor de la API de bots", "another server of the Bot API"),
  ),
  once: MAIL.once,
  ...WEBHOOK,
  normalise: NORMALISE,
  noDiagnosis: toggle(
    say("sin-diagnostico", "no-diagnosis"),
    say(
      "no hace nada; se acepta por compatibilidad con Moyter",
      "does nothing; accepted for compatibility with Moyter",
    ),
  ),
  servePublic: toggle(
    say("servir-en-publico", "serve-public"),
    say(
      "con --tunel, toda página servida tiene dirección pública",
      "with --tunnel, every served page gets a public address",
    ),
  ),
  ...SERVICE,
};

/** What an installed timer passes on to each of its runs. */
export const SCHEDULED = { attach: RUN.attach, shape: WEBHOOK.shape, ...SERVICE };

export const SCHEDULE = {
  objective: operand(say("OBJETIVO", "OBJECTIVE"), TEXT),
  every: flag(
    say("cada INTERVALO", "every INTERVAL"),
    interval(),
    say("entre corridas: 30s, 15m, 2h, 1d; 1h si no se dice", "between runs: 30s, 15m, 2h, 1d; 1h unless given"),
  ),
  once: toggle(say("una-vez", "once"), say("hace una corrida, y termina", "makes one run, and ends")),
  logFile: flag(
    say("registro ARCHIVO", "log-file FILE"),
    PATH,
    say(
      "le agrega cada informe; moyter_schedule.log si no se dice",
      "appends each report to it; moyter_schedule.log unless given",
    ),
  ),
  status: toggle(say("estado", "status"), say("cómo fueron las corridas de ese registro", "how that log's runs went")),
  install: flag(
    say("instalar NOMBRE", "install NAME"),
    TEXT,
    say("lo instala como timer de systemd del usuario", "installs it as a systemd user timer"),
  ),
  list: toggle(say("listar", "list"), say("los timers instalados", "the installed timers")),
  remove: flag(
    say("desinstalar NOMBRE", "remove NAME"),
    TEXT,
    say("detiene y borra un timer", "stops and deletes a timer"),
  ),
  json: AS_JSON,
  webhook: WEBHOOK.webhook,
  normalise: NORMALISE,
  ...SCHEDULED,
};
