/** What the operator chooses. Neither a contract nor a model can change any of it. */
import {
  flag,
  nameOf,
  operand,
  type Param,
  placeholderOf,
  repeated,
  required,
  toggle,
} from "../../app/plugin/params.ts";
import { AS_JSON, OBSERVING, PROJECT } from "../../app/plugin/shared_params.ts";
import { decimal, FIXED_PATH, integer, listOf, PATH, type ValueType } from "../../app/plugin/values.ts";
import { PROVIDER } from "../../app/providers/input.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { GATING } from "../gate/input.ts";

/** US dollars for a million tokens. */
export type Price = readonly [input: number, output: number];

const AMOUNTS = listOf(decimal(0));
const PRICE: ValueType<Price> = {
  schema: AMOUNTS.schema,
  fromWord(word) {
    const amounts = AMOUNTS.fromWord(word);
    return amounts?.length === 2 ? [amounts[0], amounts[1]] : undefined;
  },
  allowed: (placeholder) => `${placeholder} (0.25,1.5)`,
};

export const SMALL = {
  ...PROVIDER,
  candidates: flag(
    say("candidatos N", "candidates N"),
    integer(1, 64),
    say(
      "cuántas soluciones pedir en cada ronda; 1 si no se dice",
      "how many solutions to ask for in each round; 1 unless given",
    ),
  ),
  rounds: flag(
    say("max-intentos N", "max-attempts N"),
    integer(1),
    say("las rondas del modelo chico; 3 si no se dice", "the small model's rounds; 3 unless given"),
  ),
  price: flag(
    say("precio ENTRADA,SALIDA", "price IN,OUT"),
    PRICE,
    say(
      "los dólares por millón de tokens de entrada y de salida, para informar el costo",
      "dollars for a million tokens in and out, to report the cost",
    ),
  ),
  stubs: repeated(flag(
    say("stub ARCHIVO", "stub FILE"),
    FIXED_PATH,
    say("un candidato ya escrito, en vez de un modelo", "a candidate written beforehand, in place of a model"),
  )),
};

function escalated<T>(small: Param<T>, about?: Message): Param<T> {
  const { es, en } = nameOf(small);
  const value = placeholderOf(small);
  return {
    ...small,
    usage: say(`${es}-al-escalar ${value.es}`, `escalate-${en} ${value.en}`),
    about: about ?? say(`como --${es}, para el modelo grande`, `like --${en}, for the large model`),
  };
}

/** Keyed as `SMALL` is. */
export const LARGE = {
  provider: escalated(SMALL.provider),
  model: escalated(
    SMALL.model,
    say("el modelo grande, que sigue si el chico no pasa", "the large model, which takes over if the small one fails"),
  ),
  url: escalated(SMALL.url),
  script: escalated(SMALL.script),
  stubs: escalated(SMALL.stubs),
  candidates: escalated(SMALL.candidates),
  rounds: escalated(
    { ...SMALL.rounds, usage: say("intentos N", "attempts N") },
    say("las rondas del modelo grande; 2 si no se dice", "the large model's rounds; 2 unless given"),
  ),
  price: escalated(SMALL.price),
};

/** A tool server takes these too. */
export const SETTINGS = {
  ...SMALL,
  ...Object.fromEntries(Object.values(LARGE).map((param) => [nameOf(param).en, param])),
  maxTokens: flag(
    say("max-tokens N", "max-tokens N"),
    integer(1),
    say("el largo de una respuesta; 4096 si no se dice", "the length of a reply; 4096 unless given"),
  ),
  temperature: flag(
    say("temperatura T", "temperature T"),
    decimal(0),
    say(
      "la temperatura del modelo; la del servidor si no se dice",
      "the model's temperature; the server's own unless given",
    ),
  ),
  isUnsandboxed: toggle(
    say("sin-aislar", "no-sandbox"),
    say("corre el código del modelo con tus permisos", "runs the model's code with your permissions"),
  ),
  mebibytes: flag(
    say("memoria MIB", "memory MIB"),
    integer(1),
    say(
      "la memoria de los tests de cada solución; 2048 si no se dice",
      "the memory for each solution's tests; 2048 unless given",
    ),
  ),
  readOnly: repeated(flag(
    say("permitir-leer RUTA", "allow-read PATH"),
    FIXED_PATH,
    say("algo de fuera del árbol que las pruebas necesitan", "something outside the tree that the tests need"),
  )),
};

export const TASK = required(operand(say("TAREA.md", "TASK.md"), PATH, say("El contrato", "The contract's .md file")));

export const SOLVE = {
  path: TASK,
  more: repeated(operand(say("OTRA.md", "OTHER.md"), PATH, say("Más contratos, en orden", "More contracts, in order"))),
  ...SETTINGS,
  posts: toggle(
    say("publicar", "post"),
    say(
      "etiqueta el issue del contrato y abre un pull request, con gh",
      "labels the contract's issue and opens a pull request, through gh",
    ),
  ),
  base: GATING.base,
  keysFile: GATING.keysFile,
  testSeconds: GATING.seconds,
  ...OBSERVING,
};

export const REVIEWING = { ...PROVIDER, maxTokens: SETTINGS.maxTokens, json: AS_JSON, project: PROJECT };
