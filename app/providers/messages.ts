import { type Message, problem, say } from "../../core/diagnostic.ts";

interface Place {
  readonly name: string;
  readonly url: string;
  readonly keyVariable: string;
}

const FAILED = {
  auth: say("no aceptó la clave", "did not accept the key"),
  not_found: say("no tiene ese modelo o esa ruta", "has no such model or path"),
  request: say("rechazó el pedido", "rejected the request"),
  tools: say("rechazó las herramientas", "rejected the tools"),
  invalid: say("dio una respuesta que no cumple su esquema", "gave a reply that breaks its schema"),
  context: say("no admite un pedido tan largo", "cannot take so long a request"),
  rate_limit: say("pide ir más despacio", "asks for fewer requests"),
  quota: say("dice que se acabó el saldo", "says that the credit is spent"),
  server: say("falló", "failed"),
  network: say("no atiende", "cannot be reached"),
  timeout: say("no respondió a tiempo", "did not answer in time"),
  aborted: say("no llegó a responder: se canceló el pedido", "had not answered when the request was cancelled"),
  malformed: say("respondió algo que no es de su API", "sent something that is no reply of its API"),
  exhausted: say("no tiene más respuestas", "has no reply left"),
};

export type Failure = keyof typeof FAILED;
export const FAILURES = Object.keys(FAILED) as Failure[];

/** Each follows the model's name. */
const FALLBACKS = {
  temperature: say(
    "no admite la temperatura pedida, y responde con otra",
    "does not take the temperature that was asked for, and answers at another",
  ),
  seed: say("no admite una semilla, y responde sin ella", "takes no seed, and answers without one"),
  format: say(
    "no se atiene a un esquema de respuesta: el JSON se le pide sólo con palabras",
    "cannot be held to a reply's schema: it is asked for JSON in words alone",
  ),
  tools: say(
    "no puede usar llamadas nativas: las herramientas se le describen con palabras",
    "cannot use native tool calls: the tools are described to it in words",
  ),
  context: say(
    "no admite un pedido tan largo: se le muestra menos",
    "cannot take so long a request: it is shown less",
  ),
  responses: say(
    "se consulta por la API Responses, como pide el servidor",
    "is asked through the Responses API, as the server demands",
  ),
  reasoning: say(
    "no acepta de vuelta su razonamiento anterior, y sigue sin él",
    "does not take its earlier reasoning back, and goes on without it",
  ),
  signature: say(
    "exige una firma en llamadas que no firmó: llevan la de reemplazo de Google",
    "demands a signature on calls that it did not sign: they carry Google's stand-in",
  ),
  thinking: say(
    "gastó una respuesta entera en pensar: desde ahora se le pide que piense menos",
    "spent a whole reply on thinking: from now on, it is asked to think less",
  ),
  spent: say(
    "sigue gastando la respuesta entera en pensar: necesita un límite de tokens más alto",
    "still spends the whole reply on thinking: it needs a higher limit of tokens",
  ),
  other: say("no admite el pedido tal cual", "does not take the request as it is"),
};

export type FallbackKind = keyof typeof FALLBACKS;

const DETAIL_SHOWN = 400;

const ADDRESS = say("revisá --url y --proveedor, y que el servidor corra", "check --url, --provider, and that it runs");

const RETRIES = say("--reintentos N insiste más veces", "--retries N tries more times");

const remedies = ({ keyVariable }: Place): Partial<Record<Failure, Message>> => ({
  auth: say(`la clave sale de ${keyVariable}`, `the key comes from ${keyVariable}`),
  not_found: say("revisá el nombre del modelo y --url", "check the model's name and --url"),
  timeout: say("--plazo-del-modelo le da más segundos", "--model-timeout gives it more seconds"),
  server: RETRIES,
  rate_limit: RETRIES,
  network: ADDRESS,
  malformed: ADDRESS,
});

export const messages = {
  failed(failure: Failure, place: Place, detail: string, tries: number) {
    const { es, en } = FAILED[failure];
    const who = `${place.name} (${place.url})`;
    const said = detail && `: ${detail.slice(0, DETAIL_SHOWN)}`;
    return problem(
      `${who} ${es}${tries > 1 ? `, en ${tries} intentos` : ""}${said}`,
      `${who} ${en}${tries > 1 ? `, in ${tries} tries` : ""}${said}`,
      remedies(place)[failure],
    );
  },
  fallback(kind: FallbackKind, model: string, why: string) {
    const { es, en } = FALLBACKS[kind];
    const said = why && ` (${why.slice(0, DETAIL_SHOWN)})`;
    return say(`${model} ${es}${said}`, `${model} ${en}${said}`);
  },
  scriptFailed: (failure: Failure, turn: number) =>
    problem(`el guion ${FAILED[failure].es} (pedido ${turn})`, `the script ${FAILED[failure].en} (request ${turn})`),
  unknownProvider: (name: string, known: string) =>
    problem(`no hay un proveedor «${name}»`, `there is no provider "${name}"`, say(`hay: ${known}`, `try: ${known}`)),
  noModel: (name: string) =>
    problem(
      `falta el modelo que pedirle a ${name}`,
      `no model was named for ${name}`,
      say("nombralo con --modelo", "name one with --model"),
    ),
  noEmbeddings: (name: string) =>
    problem(
      `${name} no sirve embeddings`,
      `${name} serves no embeddings`,
      say("usá ollama, o un servidor compatible con openai", "use ollama, or a server compatible with openai"),
    ),
  noScript: () =>
    problem(
      "el proveedor scripted y --guion van juntos",
      "the scripted provider and --script go together",
      say("--guion ARCHIVO alcanza", "--script FILE is enough"),
    ),
  noKey: (variable: string) =>
    problem(
      `falta la clave: ${variable} no está definida`,
      `there is no key: ${variable} is not set`,
      say("definila, o nombrá un servidor propio con --url", "set it, or name a server of your own with --url"),
    ),
  badKey: (variable: string) =>
    problem(`${variable} tiene caracteres que no van en una clave`, `${variable} holds characters that no key has`),
  badUrl: (variable: string) =>
    problem(
      `--url o ${variable} no es una dirección http(s) sin usuario, clave ni parámetros`,
      `--url or ${variable} is not an http(s) address free of user, password and query`,
      say("por ejemplo http://localhost:1234/v1", "such as http://localhost:1234/v1"),
    ),
  notScript: (schema: string) =>
    problem(
      "el guion no es una lista JSON de respuestas",
      "the script is not a JSON list of replies",
      say(
        `es [...], o {"schema": "${schema}", "replies": [...]}`,
        `it is [...], or {"schema": "${schema}", "replies": [...]}`,
      ),
    ),
};
