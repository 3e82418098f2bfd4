import { ENGINE_JUDGING } from "../../app/engines/input.ts";
import { EVIDENCE } from "../../app/evidence/input.ts";
import { flag, operand, type Params, repeated, required, toggle } from "../../app/plugin/params.ts";
import { type Command, command, originalVerb, type Plugin } from "../../app/plugin/plugin.ts";
import { FORMATS, ON_A_PROJECT, PATHS, PROJECT, WATCH, WRITE } from "../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../app/plugin/values.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import type { Layer } from "../../report/model.ts";
import { CORPUS, INIT, META_FACTS, QUICK, THOROUGH } from "./input.ts";

const JUDGING = { ...FORMATS, ...ON_A_PROJECT };

/** One layer of `test`, as a verb of its own. */
function layer(only: Layer, name: Message, what: Message, input: Params = {}): Command {
  return originalVerb({
    name,
    about: say(`la capa de test que ${what.es}`, `the layer of test that ${what.en}`),
    input: { ...input, ...JUDGING },
    load: async () => (await import("./test.ts")).testing(only),
  });
}

const commands = [
  originalVerb({
    name: say("init", "init"),
    about: say("crea un proyecto", "starts a project"),
    input: INIT,
    exits: { uso_invalido: 2, evidencia_invalida: 2 },
    load: async () => (await import("./init.ts")).initProject,
  }),
  command({
    name: say("juzgar", "judge"),
    about: say("juzga evidencia con las medidas del proyecto", "judges evidence with the project's measures"),
    input: {
      ...EVIDENCE,
      ids: repeated(
        flag(say("medida ID", "measure ID"), TEXT, say("juzga sólo con esta medida", "judges with this measure alone")),
      ),
      isPartial: toggle(
        say("parcial", "partial"),
        say("admite medidas propias sin aplicar", "allows measures of the project to go unapplied"),
      ),
      ...ENGINE_JUDGING,
      watch: WATCH,
      ...JUDGING,
    },
    load: async () => (await import("./judge.ts")).judgeGiven,
  }),
  originalVerb({
    name: say("test", "test"),
    about: say("comprueba que los casos sostienen a las medidas", "checks that the cases hold the measures in place"),
    input: { isQuick: QUICK, isThorough: THOROUGH, watch: WATCH, ...META_FACTS, ...EVIDENCE, ...JUDGING },
    exits: { proyecto_invalido: 2 },
    load: async () => (await import("./test.ts")).testing(),
  }),
  originalVerb({
    name: say("corpus", "corpus"),
    about: say("la capa de test que revisa los casos", "the layer of test that checks the cases"),
    input: { ...CORPUS, ...JUDGING },
    load: async () => (await import("./corpus.ts")).showCorpus,
  }),
  layer(
    "aceptacion",
    say("aceptacion", "acceptance"),
    say("corre los casos y las medidas meta", "runs the cases and the meta measures"),
    { ...EVIDENCE, ...META_FACTS },
  ),
  layer("diferencial", say("diferencial", "differential"), say("repite los fixtures", "replays the fixtures")),
  layer("mutacion", say("mutar", "mutate"), say("muta las medidas", "mutates the measures"), {
    isThorough: THOROUGH,
    ...META_FACTS,
  }),
  originalVerb({
    name: say("cambios", "changes"),
    about: say("lo que las reglas aflojaron desde un commit", "what the rules loosened since a commit"),
    input: {
      since: flag(
        say("desde REF", "since REF"),
        TEXT,
        say("el commit con el que comparar; HEAD si no se dice", "the commit to compare with; HEAD unless given"),
      ),
      ...JUDGING,
    },
    load: async () => (await import("./changes.ts")).changesSince,
  }),
  originalVerb({
    name: say("cobertura", "coverage"),
    about: say(
      "qué requisitos se miden y, con evidencia, cuáles se cumplen",
      "which requirements are measured and, given evidence, which hold",
    ),
    input: { ...EVIDENCE, ...JUDGING },
    load: async () => (await import("./coverage.ts")).coverage,
  }),
  originalVerb({
    name: say("requisito importar", "requirement import"),
    about: say("trae los requisitos de OpenSpec", "brings in OpenSpec's requirements"),
    input: {
      path: required(operand(say("RUTA", "PATH"), PATH)),
      domain: flag(
        say("dominio NOMBRE", "domain NAME"),
        TEXT,
        say(
          "el primer tramo de los ids; si no, la carpeta del spec",
          "the first part of the ids; else the spec's folder",
        ),
      ),
      write: WRITE,
      project: PROJECT,
    },
    load: async () => (await import("./import_specs.ts")).importSpecs,
  }),
  command({
    name: say("huella", "fingerprint"),
    about: say(
      "declara de qué archivos salió una evidencia, para notar si cambian",
      "declares which files some evidence came from, to notice if they change",
    ),
    input: { paths: PATHS, project: PROJECT },
    load: async () => (await import("./referents.ts")).declareReferents,
  }),
];

export const measures: Plugin = { name: "measures", commands, tools: async () => (await import("./tools.ts")).TOOLS };
