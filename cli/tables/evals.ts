import { say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

/** For every verb that talks to a model; `cli/verbs/provider.ts` reads them. */
export const PROVIDER_FLAGS = {
  provider: {
    name: say("proveedor", "provider"),
    value: say("ollama|openai|anthropic|scripted", "ollama|openai|anthropic|scripted"),
    about: say("quién sirve el modelo; ollama si no se dice", "who serves the model; ollama unless given"),
  },
  model: {
    name: say("modelo", "model"),
    value: say("NOMBRE", "NAME"),
    about: say("el modelo, como lo llama el proveedor", "the model, as the provider calls it"),
  },
  url: {
    name: say("url", "url"),
    value: say("URL", "URL"),
    about: say("la dirección del servidor", "the server's address"),
  },
  script: {
    name: say("guion", "script"),
    value: say("ARCHIVO", "FILE"),
    about: say("respuestas ya escritas, en vez de un modelo", "replies written beforehand, in place of a model"),
  },
  seconds: {
    name: say("plazo-del-modelo", "model-timeout"),
    value: say("SEGUNDOS", "SECONDS"),
    about: say("cuánto esperar cada respuesta; 300 si no se dice", "how long to wait for a reply; 300 unless given"),
  },
  retries: {
    name: say("reintentos", "retries"),
    value: say("N", "N"),
    about: say(
      "reintentos tras una falla pasajera; 2 si no se dice",
      "retries after a passing failure; 2 unless given",
    ),
  },
} as const satisfies Record<string, Flag>;

export const EVAL_FLAGS = {
  command: {
    name: say("comando", "command"),
    value: say("COMANDO", "COMMAND"),
    about: say(
      "el agente es este comando: lee la entrada en JSON e imprime la salida",
      "the agent is this command: it reads the input as JSON and prints the output",
    ),
  },
  outputs: {
    name: say("salidas", "outputs"),
    value: say("ARCHIVO", "FILE"),
    about: say("salidas grabadas, en vez de correr el agente", "recorded outputs, instead of running the agent"),
  },
  seconds: {
    name: say("plazo", "timeout"),
    value: say("SEGUNDOS", "SECONDS"),
    about: say("el tiempo para cada caso; 60 si no se dice", "the time for each case; 60 unless given"),
  },
  repeat: {
    name: say("repetir", "repeat"),
    value: say("N", "N"),
    about: say("corre cada caso N veces, y muestra los inestables", "runs each case N times, and shows the flaky ones"),
  },
  save: {
    name: say("guardar", "save"),
    value: say("ARCHIVO", "FILE"),
    about: say("guarda la corrida, para compararla o repetirla", "stores the run, to compare or replay it"),
  },
  check: {
    name: say("comprobar", "check"),
    about: say("sólo dice si los casos son los aprobados", "only says whether the cases are the approved ones"),
  },
} as const satisfies Record<string, Flag>;

const CONTRACT = say("EVAL.md", "EVAL.md");
const AGENT = [EVAL_FLAGS.command, EVAL_FLAGS.outputs, EVAL_FLAGS.seconds, FLAGS.jobs];
const RUN = [...AGENT, EVAL_FLAGS.repeat, EVAL_FLAGS.save];
const VERDICT = [FLAGS.sensedFacts, ...VERDICT_FLAGS, ...PROJECT_FLAGS];

export const EVAL_VERBS: readonly Verb[] = [
  {
    name: say("eval correr", "eval run"),
    operands: CONTRACT,
    about: say("juzga las respuestas de un agente, sin ningún modelo", "judges an agent's answers, with no model"),
    flags: [...RUN, ...VERDICT],
    failureExit: 2,
    load: () => import("../verbs/evals.ts"),
  },
  {
    name: say("eval aprobar", "eval approve"),
    operands: CONTRACT,
    about: say("congela los casos de un eval", "freezes an eval's cases"),
    flags: [EVAL_FLAGS.check, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/evals.ts")).approve }),
  },
  {
    name: say("eval comparar", "eval compare"),
    operands: say("ANTES DESPUES", "BEFORE AFTER"),
    about: say("dos corridas guardadas, caso por caso", "two saved runs, case by case"),
    flags: VERDICT,
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/evals.ts")).compare }),
  },
  {
    name: say("eval auditar", "eval audit"),
    operands: CONTRACT,
    about: say("mide al modelo juez contra los casos de referencia", "measures the model judge against the golden set"),
    flags: [...Object.values(PROVIDER_FLAGS), ...AGENT, ...VERDICT],
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/evals.ts")).audit }),
  },
  {
    name: say("eval juzgar", "eval judge"),
    operands: CONTRACT,
    about: say("eval correr, más la opinión de un juez auditado", "eval run, plus the opinion of an audited judge"),
    flags: [...Object.values(PROVIDER_FLAGS), ...RUN, ...VERDICT],
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/evals.ts")).judge }),
  },
];
