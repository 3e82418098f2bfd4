import { type Message, say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";
import { PROVIDER_FLAGS } from "./evals.ts";

const same = (text: string): Message => say(text, text);
const N = same("N"), FILE = say("ARCHIVO", "FILE"), FOLDER = say("CARPETA", "FOLDER");

export const AGENT_FLAGS = {
  objective: {
    name: say("objetivo", "objective"),
    value: say("TEXTO", "TEXT"),
    about: say("el objetivo, aunque sea una sola palabra", "the objective, even if it is one word"),
  },
  preset: {
    name: say("agente", "agent"),
    value: same("coder|analyst|researcher|solver"),
    about: say("qué herramientas tiene; coder si no se dice", "which tools it has; coder unless given"),
  },
  attach: {
    name: say("adjuntar", "attach"),
    value: FILE,
    repeats: true,
    about: say("copia un archivo al espacio de trabajo", "copies a file into the workspace"),
  },
  mode: {
    name: say("modo-de-espacio", "workspace-mode"),
    value: same("off|run|persistent"),
    about: say("cuánto duran sus archivos; run si no se dice", "how long its files last; run unless given"),
  },
  quota: {
    name: say("cuota", "quota"),
    value: same("MIB"),
    about: say("el tope del espacio de trabajo; 64 si no se dice", "the workspace's cap; 64 unless given"),
  },
  seconds: {
    name: say("plazo-del-codigo", "code-timeout"),
    value: say("SEGUNDOS", "SECONDS"),
    about: say("para cada ejecución; 60 si no se dice", "for each execution; 60 unless given"),
  },
  memory: {
    name: say("memoria-del-codigo", "code-memory"),
    value: same("MIB"),
    about: say("para cada ejecución; 1024 si no se dice", "for each execution; 1024 unless given"),
  },
  steps: {
    name: say("max-pasos", "max-steps"),
    value: N,
    about: say("turnos para actuar, en toda la corrida", "turns to act, in the whole run"),
  },
  context: {
    name: say("contexto", "num-ctx"),
    value: same("TOKENS"),
    about: say("el contexto del modelo; 8192 si no se dice", "the model's context; 8192 unless given"),
  },
  reply: {
    name: say("max-respuesta", "max-reply"),
    value: same("TOKENS"),
    about: say(
      "el largo de una respuesta; un cuarto del contexto si no se dice",
      "the length of a reply; a quarter of the context unless given",
    ),
  },
  git: { name: same("git"), about: say("herramientas de git sobre este repositorio", "git tools on this repository") },
  allowMain: {
    name: say("permitir-principal", "allow-main"),
    about: say("deja commitear y hacer push en una rama principal", "allows commits and pushes on a main branch"),
  },
  delegate: {
    name: say("delegar", "delegate"),
    about: say("deja lanzar hasta tres subagentes", "allows up to three sub-agents"),
  },
  delegations: {
    name: say("max-delegaciones", "max-delegations"),
    value: N,
    about: say("deja lanzar hasta N subagentes", "allows up to N sub-agents"),
  },
  learn: {
    name: say("aprender-habilidades", "learn-skills"),
    about: say(
      "deja proponer habilidades, y usar las ya probadas",
      "lets it propose skills, and use those already tested",
    ),
  },
  noHarvest: {
    name: say("sin-cosecha", "no-harvest"),
    about: say(
      "no prueba ni ofrece los módulos de un espacio persistente",
      "neither tests nor offers a persistent workspace's modules",
    ),
  },
  noTranscript: {
    name: say("sin-transcripcion", "no-transcript"),
    about: say("no archiva la corrida ni recuerda lecciones", "neither archives the run nor recalls lessons"),
  },
  deliverTo: {
    name: say("entregar-en", "deliver-to"),
    value: FOLDER,
    about: say("adónde van los archivos entregados", "where delivered files go"),
  },
  report: {
    name: say("informe", "report"),
    value: FILE,
    about: say("escribe ahí el informe, con sus marcas", "writes the report there, with its marks"),
  },
  events: {
    name: say("eventos", "events"),
    value: FILE,
    about: say("le agrega cada evento, en JSON Lines", "appends each event to it, as JSON Lines"),
  },
  quiet: { name: say("silencio", "quiet"), about: say("no narra los pasos", "does not narrate the steps") },
  data: {
    name: say("datos", "data-dir"),
    value: FOLDER,
    about: say(
      "corridas, habilidades y espacio persistente; si no, $ORACLE_AGENT_DATA",
      "runs, skills and the persistent workspace; else $ORACLE_AGENT_DATA",
    ),
  },
  config: {
    name: say("configuracion", "config-dir"),
    value: FOLDER,
    about: say("hooks y config.json; si no, $ORACLE_AGENT_CONFIG", "hooks and config.json; else $ORACLE_AGENT_CONFIG"),
  },
} as const satisfies Record<string, Flag>;

export const SEARCH_FLAGS = {
  fragment: { name: say("trozo", "fragment"), about: say("busca dentro de las palabras", "searches inside words") },
  steps: {
    name: say("pasos", "steps"),
    about: say(
      "busca en los pasos, en vez del objetivo y el informe",
      "searches the steps, instead of the objective and the report",
    ),
  },
  most: {
    name: say("ultimas", "last"),
    short: "n",
    value: N,
    about: say("cuántas mostrar; 10 si no se dice", "how many to show; 10 unless given"),
  },
} as const satisfies Record<string, Flag>;

const LISTING = [AGENT_FLAGS.data, FLAGS.json];
const kept = (verb: "runs" | "show" | "skills" | "approve"): Verb["load"] => async () => ({
  run: (await import("../verbs/agent_records.ts"))[verb],
});

/** None has a third word, so an objective of two words or more can never name one. */
export const AGENT_VERBS: readonly Verb[] = [{
  name: say("agente", "agent"),
  about: say(
    "un modelo trabaja en un objetivo, y su informe se coteja con lo que imprimió el código; sin objetivo, los pide",
    "a model works on an objective, and its report is checked against what code printed; with none, it asks for them",
  ),
  operands: say("[OBJETIVO...]", "[OBJECTIVE...]"),
  flags: [
    ...Object.values(PROVIDER_FLAGS),
    ...Object.values(AGENT_FLAGS),
    ...VERDICT_FLAGS,
    FLAGS.sensedFacts,
    ...PROJECT_FLAGS,
  ],
  failureExit: 2,
  load: () => import("../verbs/agent.ts"),
}, {
  name: say("agente corridas", "agent runs"),
  about: say(
    "las últimas corridas del agente, o las que tienen esas palabras",
    "the agent's latest runs, or those with these words",
  ),
  operands: say("[PALABRA...]", "[WORD...]"),
  flags: [...Object.values(SEARCH_FLAGS), ...LISTING],
  failureExit: 2,
  load: kept("runs"),
}, {
  name: say("agente ver", "agent show"),
  about: say("una corrida archivada, paso a paso", "an archived run, step by step"),
  operands: say("NUMERO", "NUMBER"),
  flags: LISTING,
  failureExit: 2,
  load: kept("show"),
}, {
  name: say("agente habilidades", "agent skills"),
  aliases: ["agente modulos", "agent modules"],
  about: say(
    "las habilidades y módulos del agente, o uno con su código",
    "the agent's skills and modules, or one with its code",
  ),
  operands: say("[NOMBRE]", "[NAME]"),
  flags: LISTING,
  failureExit: 2,
  load: kept("skills"),
}, {
  name: say("agente aprobar", "agent approve"),
  about: say(
    "aprueba una habilidad o módulo que pide un privilegio",
    "approves a skill or module that wants a privilege",
  ),
  operands: say("NOMBRE HASH", "NAME HASH"),
  flags: [AGENT_FLAGS.data],
  failureExit: 2,
  load: kept("approve"),
}];
