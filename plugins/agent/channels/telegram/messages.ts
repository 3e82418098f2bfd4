import { problem, say } from "../../../../core/diagnostic.ts";

export const messages = {
  noToken: () =>
    problem(
      "falta el token del bot",
      "the bot's token is missing",
      say(
        "exportá ORACLE_TELEGRAM_TOKEN (o MOYTER_TELEGRAM_TOKEN) con el que da @BotFather",
        "export ORACLE_TELEGRAM_TOKEN (or MOYTER_TELEGRAM_TOKEN) with the one that @BotFather gives",
      ),
    ),
  badToken: () =>
    problem(
      "el token del bot tiene espacios u otros caracteres que un token no lleva",
      "the bot's token has spaces or other characters that no token has",
      say(
        "copialo otra vez de @BotFather; es como 123456:ABC-DEF",
        "copy it again from @BotFather; it is like 123456:ABC-DEF",
      ),
    ),
  nobodyAllowed: () =>
    problem(
      "no hay ningún chat autorizado, y un bot abierto ejecutaría código para cualquiera",
      "no chat is allowed, and an open bot would run code for anybody",
      say(
        "usá --permitir CHAT, o exportá ORACLE_TELEGRAM_ALLOWED (o MOYTER_TELEGRAM_ALLOWED)",
        "use --allow CHAT, or export ORACLE_TELEGRAM_ALLOWED (or MOYTER_TELEGRAM_ALLOWED)",
      ),
    ),
  badChat: (written: string) =>
    problem(
      `«${written}» no es el número de un chat`,
      `"${written}" is not a chat's number`,
      say(
        "arrancá con --permitir 0 y escribile al bot: el número sale en la terminal",
        "start with --allow 0 and write to the bot: the terminal shows the number",
      ),
    ),
  badUrl: () =>
    problem(
      "--url-de-la-api tiene que ser una dirección http:// o https://, sin clave ni consulta",
      "--api-url must be an http:// or https:// address, with no key or query",
    ),
  failed: (method: string, cause: string, status?: number) =>
    problem(
      `Telegram no atendió ${method}: ${cause}`,
      `Telegram did not do ${method}: ${cause}`,
      status === 401 || status === 404 ? say("revisá el token del bot", "check the bot's token") : status === 409
        ? say(
          "otro programa, o un webhook, lee los mensajes de este bot",
          "another program, or a webhook, reads this bot's messages",
        )
        : undefined,
    ),
};

/** For the operator. */
export const words = {
  listening: (bot: string, chats: string) => say(`@${bot} atiende a ${chats}`, `@${bot} is serving ${chats}`),
  stranger: (chat: number) =>
    say(`⚠ Sin respuesta para el chat ${chat}: no está autorizado`, `⚠ No reply to chat ${chat}: it is not allowed`),
  unreadKeys: (keys: string) =>
    say(
      `⚠ Estas claves de «telegram» en config.json no se leen: ${keys}. --ayuda lista las opciones que hay.`,
      `⚠ These keys of "telegram" in config.json are not read: ${keys}. --help lists the flags that there are.`,
    ),
  noGit: say(
    "⚠ git_tools no da herramientas: el bot debe iniciarse dentro de un repositorio, como coder o researcher",
    "⚠ git_tools gives no tools: the bot must be started inside a repository, as coder or researcher",
  ),
  request: (chat: number) => say(`Pedido del chat ${chat}`, `A request from chat ${chat}`),
};

/** For the chat. */
export const replies = {
  help: say(
    "Escribí un objetivo, con archivos o sin ellos, y recibís el informe con su veredicto.\n/correr OBJETIVO: lo mismo, en un grupo\n/cancelar: detiene y descarta los pedidos y archivos de este chat",
    "Write an objective, with or without files, and you get the report with its verdict.\n/run OBJECTIVE: the same, in a group\n/cancel: stops and drops this chat's requests and files",
  ),
  holding: (names: string) =>
    say(`Recibido: ${names}. Va con tu próximo objetivo.`, `Received: ${names}. It goes with your next objective.`),
  queued: say("En espera: hay otra corrida en marcha.", "Waiting: another run is on."),
  cancelled: say("Cancelado.", "Cancelled."),
  textOnly: say("Solo leo texto, documentos y fotos.", "I read only text, documents and photos."),
  unfetched: (name: string, cause: string) =>
    say(
      `✗ No se hizo nada: no se pudo bajar ${name} (${cause})`,
      `✗ Nothing was done: ${name} could not be downloaded (${cause})`,
    ),
};
