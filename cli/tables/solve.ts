import { type Message, say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";
import { PROVIDER_FLAGS } from "./evals.ts";
import { GATE_FLAGS } from "./gate.ts";

const N = say("N", "N"), FILE = say("ARCHIVO", "FILE"), PRICE = say("ENTRADA,SALIDA", "IN,OUT");

const SMALL = {
  candidates: {
    name: say("candidatos", "candidates"),
    value: N,
    about: say("cuántos pedir en cada ronda; 1 si no se dice", "how many to ask for in each round; 1 unless given"),
  },
  rounds: {
    name: say("max-intentos", "max-attempts"),
    value: N,
    about: say("las rondas del modelo chico; 3 si no se dice", "the small model's rounds; 3 unless given"),
  },
  price: {
    name: say("precio", "price"),
    value: PRICE,
    about: say("sus dólares por millón de tokens", "its dollars for a million tokens"),
  },
  stub: {
    name: say("stub", "stub"),
    value: FILE,
    repeats: true,
    about: say("un candidato ya escrito, en vez de un modelo", "a candidate written beforehand, in place of a model"),
  },
} as const satisfies Record<string, Flag>;

function escalated({ name, value, repeats }: Flag, about?: Message): Flag {
  return {
    name: say(`${name.es}-al-escalar`, `escalate-${name.en}`),
    value,
    repeats,
    about: about ?? say(`como --${name.es}, para el modelo grande`, `like --${name.en}, for the large model`),
  };
}

export const SMALL_FLAGS = { ...PROVIDER_FLAGS, ...SMALL };

export const LARGE_FLAGS = {
  provider: escalated(PROVIDER_FLAGS.provider),
  model: escalated(
    PROVIDER_FLAGS.model,
    say("el modelo grande, que sigue si el chico no pasa", "the large model, which takes over if the small one fails"),
  ),
  url: escalated(PROVIDER_FLAGS.url),
  script: escalated(PROVIDER_FLAGS.script),
  stub: escalated(SMALL.stub),
  candidates: escalated(SMALL.candidates),
  rounds: escalated(
    { ...SMALL.rounds, name: say("intentos", "attempts") },
    say("sus rondas; 2 si no se dice", "its rounds; 2 unless given"),
  ),
  price: escalated(SMALL.price),
};

export const LOOP_FLAGS = {
  maxTokens: {
    name: say("max-tokens", "max-tokens"),
    value: N,
    about: say("el largo de una respuesta; 4096 si no se dice", "the length of a reply; 4096 unless given"),
  },
  temperature: {
    name: say("temperatura", "temperature"),
    value: say("T", "T"),
    about: say("si no se dice, la del servidor", "the server's own unless given"),
  },
  noSandbox: {
    name: say("sin-aislar", "no-sandbox"),
    about: say("corre el código del modelo con tus permisos", "runs the model's code with your permissions"),
  },
  memory: {
    name: say("memoria", "memory"),
    value: say("MIB", "MIB"),
    about: say("para las pruebas de un candidato; 2048 si no se dice", "for a candidate's tests; 2048 unless given"),
  },
  read: {
    name: say("permitir-leer", "allow-read"),
    value: say("RUTA", "PATH"),
    repeats: true,
    about: say("algo de fuera del árbol que las pruebas necesitan", "something outside the tree that the tests need"),
  },
} as const satisfies Record<string, Flag>;

export const POST: Flag = {
  name: say("publicar", "post"),
  about: say(
    "etiqueta el issue del contrato y abre un pull request, con gh",
    "labels the contract's issue and opens a pull request, through gh",
  ),
};

/** Besides PROVIDER_FLAGS, all that the operator chooses for the loop. */
export const SOLVE_FLAGS: readonly Flag[] = [SMALL, LARGE_FLAGS, LOOP_FLAGS].flatMap(Object.values);

const REVIEWING = [...Object.values(PROVIDER_FLAGS), LOOP_FLAGS.maxTokens, FLAGS.json, FLAGS.project];

export const SOLVE_VERBS: readonly Verb[] = [
  {
    name: say("gate resolver", "gate solve"),
    operands: say("TAREA.md", "TASK.md"),
    about: say(
      "un modelo escribe el código, hasta que pasa el gate",
      "a model writes the code, until it passes the gate",
    ),
    flags: [
      ...Object.values(PROVIDER_FLAGS),
      ...SOLVE_FLAGS,
      POST,
      GATE_FLAGS.base,
      GATE_FLAGS.keys,
      GATE_FLAGS.timeout,
      ...VERDICT_FLAGS,
      FLAGS.sensedFacts,
      ...PROJECT_FLAGS,
    ],
    failureExit: 2,
    load: () => import("../verbs/gate_solve.ts"),
  },
  {
    name: say("gate revisar pruebas", "gate review tests"),
    operands: say("TAREA.md", "TASK.md"),
    about: say(
      "la opinión de un modelo sobre las pruebas de un contrato; no decide",
      "a model's advice on a contract's tests; it decides nothing",
    ),
    flags: REVIEWING,
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/gate_review.ts")).tests }),
  },
  {
    name: say("gate revisar diseno", "gate review design"),
    operands: FILE,
    about: say(
      "la opinión de un modelo sobre la complejidad de un diseño; no decide",
      "a model's advice on a design's complexity; it decides nothing",
    ),
    flags: REVIEWING,
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/gate_review.ts")).design }),
  },
];
