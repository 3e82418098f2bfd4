import { flag, operand, repeated, required, toggle } from "../../app/plugin/params.ts";
import { AS_JSON, OBSERVING, ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { decimal, integer, oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { PROVIDER } from "../../app/providers/input.ts";
import { say } from "../../core/diagnostic.ts";
import { EMBEDDINGS } from "./lessons/input.ts";

/** As a compiled binary's first argument, it makes the binary one of the agent's own child processes. */
export const APART_ARGUMENT = "--oracle-agent-child";

export const SEARCH_SERVICES = ["searxng", "brave", "tavily", "duckduckgo"] as const;

const DATA_FOLDER = flag(
  say("datos CARPETA", "data-dir FOLDER"),
  PATH,
  say(
    "corridas, habilidades y espacio persistente; si no, $ORACLE_AGENT_DATA",
    "runs, skills and the persistent workspace; else $ORACLE_AGENT_DATA",
  ),
);

/** How the agent works, wherever its objectives come from. A flag that is one of `AgentOptions` has that option's key. */
export const WORKING = {
  ...PROVIDER,
  preset: flag(
    say("agente coder|analyst|researcher|solver", "agent coder|analyst|researcher|solver"),
    oneOf({ coder: [], analyst: [], researcher: [], solver: [] }),
    say(
      "el tipo de agente, que decide sus herramientas; coder si no se dice",
      "the kind of agent, which decides its tools; coder unless given",
    ),
  ),
  workspaceMode: flag(
    say("modo-de-espacio off|run|persistent", "workspace-mode off|run|persistent"),
    oneOf({ off: [], run: [], persistent: [] }),
    say("cuánto duran sus archivos; run si no se dice", "how long its files last; run unless given"),
  ),
  quotaMiB: flag(
    say("cuota MIB", "quota MIB"),
    decimal(0.001),
    say("cuánto pueden ocupar sus archivos; 64 si no se dice", "the most that its files may take; 64 unless given"),
  ),
  codeSeconds: flag(
    say("plazo-del-codigo SEGUNDOS", "code-timeout SECONDS"),
    decimal(0.001),
    say(
      "el tiempo de cada ejecución de su código; 60 si no se dice",
      "the time for each run of its code; 60 unless given",
    ),
  ),
  memoryMiB: flag(
    say("memoria-del-codigo MIB", "code-memory MIB"),
    integer(1),
    say(
      "la memoria de cada ejecución de su código; 1024 si no se dice",
      "the memory for each run of its code; 1024 unless given",
    ),
  ),
  maxSteps: flag(
    say("max-pasos N", "max-steps N"),
    integer(1),
    say("cuántas veces puede actuar, en toda la corrida", "how many times it may act, in the whole run"),
  ),
  contextSize: flag(
    say("contexto TOKENS", "num-ctx TOKENS"),
    integer(1024),
    say("el contexto del modelo; 8192 si no se dice", "the model's context; 8192 unless given"),
  ),
  replyTokens: flag(
    say("max-respuesta TOKENS", "max-reply TOKENS"),
    integer(16),
    say(
      "el largo de una respuesta; un cuarto del contexto si no se dice",
      "the length of a reply; a quarter of the context unless given",
    ),
  ),
  git: toggle(say("git", "git"), say("lo deja usar git en este repositorio", "lets it use git on this repository")),
  allowMain: toggle(
    say("permitir-principal", "allow-main"),
    say("deja commitear y hacer push en una rama principal", "allows commits and pushes on a main branch"),
  ),
  database: flag(
    say("base-de-datos ARCHIVO|URL", "database FILE|URL"),
    TEXT,
    say(
      "un archivo de SQLite o una dirección postgresql://, para consultar; si no, $ORACLE_DATABASE_URL",
      "a SQLite file or a postgresql:// address, to query; else $ORACLE_DATABASE_URL",
    ),
  ),
  web: toggle(say("web", "web"), say("deja a researcher leer páginas de la web", "lets researcher read web pages")),
  webAllow: repeated(flag(
    say("permitir-en-la-web SERVIDOR", "web-allow HOST"),
    TEXT,
    say("un servidor o rango privado que puede leer", "a private host or range that it may read"),
  )),
  search: flag(
    say("buscador searxng|brave|tavily|duckduckgo", "search searxng|brave|tavily|duckduckgo"),
    oneOf({ searxng: [], brave: [], tavily: [], duckduckgo: [] }),
    say("con --web, dónde busca", "with --web, where it searches"),
  ),
  searchUrl: flag(
    say("url-del-buscador URL", "search-url URL"),
    TEXT,
    say("la dirección de ese servicio", "that service's address"),
  ),
  tunnel: toggle(
    say("tunel", "tunnel"),
    say(
      "deja publicar una página en internet, con cloudflared",
      "lets it put a page on the internet, with cloudflared",
    ),
  ),
  delegate: toggle(
    say("delegar", "delegate"),
    say("deja lanzar hasta tres subagentes", "allows up to three sub-agents"),
  ),
  delegations: flag(
    say("max-delegaciones N", "max-delegations N"),
    integer(0),
    say("deja lanzar hasta N subagentes", "allows up to N sub-agents"),
  ),
  learnSkills: toggle(
    say("aprender-habilidades", "learn-skills"),
    say("deja proponer habilidades, y usar las ya probadas", "lets it propose skills, and use those already tested"),
  ),
  forceSkill: toggle(
    say("forzar-skill", "force-skill"),
    say(
      "en una subtarea de producto reutilizable, sólo corre código como habilidad",
      "in a sub-task whose product is reusable, runs code only as a skill",
    ),
  ),
  noHarvest: toggle(
    say("sin-cosecha", "no-harvest"),
    say(
      "no prueba ni ofrece los módulos de un espacio persistente",
      "neither tests nor offers a persistent workspace's modules",
    ),
  ),
  noTranscript: toggle(
    say("sin-transcripcion", "no-transcript"),
    say("no archiva la corrida ni recuerda lecciones", "neither archives the run nor recalls lessons"),
  ),
  ...EMBEDDINGS,
  deliverTo: flag(
    say("entregar-en CARPETA", "deliver-to FOLDER"),
    PATH,
    say("adónde van los archivos entregados", "where delivered files go"),
  ),
  eventsFile: flag(
    say("eventos ARCHIVO", "events FILE"),
    PATH,
    say("le agrega cada evento, en JSON Lines", "appends each event to it, as JSON Lines"),
  ),
  quiet: toggle(say("silencio", "quiet"), say("no narra los pasos", "does not narrate the steps")),
  dataDir: DATA_FOLDER,
  configDir: flag(
    say("configuracion CARPETA", "config-dir FOLDER"),
    PATH,
    say("hooks y config.json; si no, $ORACLE_AGENT_CONFIG", "hooks and config.json; else $ORACLE_AGENT_CONFIG"),
  ),
};

export const RUN = {
  words: repeated(operand(say("OBJETIVO", "OBJECTIVE"), TEXT)),
  objective: flag(
    say("objetivo TEXTO", "objective TEXT"),
    TEXT,
    say("el objetivo, aunque sea una sola palabra", "the objective, even if it is one word"),
  ),
  attach: repeated(flag(
    say("adjuntar ARCHIVO", "attach FILE"),
    PATH,
    say("copia un archivo al espacio de trabajo", "copies a file into the workspace"),
  )),
  reportFile: flag(
    say("informe ARCHIVO", "report FILE"),
    PATH,
    say(
      "escribe el informe ahí, con las afirmaciones sin respaldo marcadas",
      "writes the report there, with unbacked claims marked",
    ),
  ),
  ...WORKING,
  ...OBSERVING,
};

/** What `RunService` reads. A channel adds its own flags to these. */
export const SERVICE = { ...WORKING, ...ON_A_PROJECT };

const LISTING = { dataDir: DATA_FOLDER, json: AS_JSON };
const NAME = operand(say("NOMBRE", "NAME"), TEXT);
const MOST_RUNS = flag(
  say("ultimas N", "last N"),
  integer(1),
  say("cuántas mostrar; 10 si no se dice", "how many to show; 10 unless given"),
);

export const RUNS = {
  words: repeated(operand(say("PALABRA", "WORD"), TEXT)),
  fragment: toggle(say("trozo", "fragment"), say("busca también partes de palabras", "also finds parts of words")),
  steps: toggle(
    say("pasos", "steps"),
    say(
      "busca en los pasos, en vez del objetivo y el informe",
      "searches the steps, instead of the objective and the report",
    ),
  ),
  most: { ...MOST_RUNS, short: "n" },
  ...LISTING,
};

export const SHOW = { id: required(operand(say("NUMERO", "NUMBER"), TEXT)), ...LISTING };

export const SKILLS = { name: NAME, ...LISTING };

export const SERVERS = {
  stop: repeated(flag(say("detener ID", "stop ID"), TEXT, say("detiene ese servidor", "stops that server"))),
  ...LISTING,
};

export const APPROVE = {
  name: required(NAME),
  hash: required(operand(say("HASH", "HASH"), TEXT)),
  dataDir: DATA_FOLDER,
};
