import { ENGINE_JUDGING } from "../../app/engines/input.ts";
import { EVIDENCE } from "../../app/evidence/input.ts";
import { flag, operand, type Params, repeated, required, toggle } from "../../app/plugin/params.ts";
import { BARE, type Command, command, originalVerb, type Plugin } from "../../app/plugin/plugin.ts";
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
    about: say(`${what.es}; es una parte de \`oracle test\``, `${what.en}; a part of \`oracle test\``),
    group: "rules",
    examples: [BARE],
    page: only === "diferencial" ? "differential" : "mutation",
    input: { ...input, ...JUDGING },
    load: async () => (await import("./test.ts")).testing(only),
  });
}

const commands = [
  originalVerb({
    name: say("init", "init"),
    about: say(
      "crea un proyecto: una carpeta de reglas y de los casos que las prueban; con --desde, propone reglas a partir de tus datos",
      "starts a project: a folder of rules and of the cases that test them; with --from, it drafts rules from your data",
    ),
    group: "data",
    headline: {
      rank: 1,
      text: say("crea un proyecto; --desde DATOS propone reglas", "start a project; --from DATA drafts its rules"),
    },
    examples: [say("tienda", "shop"), say("tienda --desde pedidos.csv", "shop --from orders.csv")],
    page: "data-quality",
    soughtAs: ["setup", "create", "start", "crear", "iniciar", "inicializar", "empezar", "configurar"],
    input: INIT,
    exits: { uso_invalido: 2, evidencia_invalida: 2 },
    load: async () => (await import("./init.ts")).initProject,
  }),
  command({
    name: say("juzgar", "judge"),
    about: say(
      "corre las reglas del proyecto sobre datos (CSV, JSON, YAML, Excel y otros), y muestra las filas que las rompen",
      "runs the project's rules on data (CSV, JSON, YAML, Excel and more), and shows the rows that break them",
    ),
    group: "data",
    headline: {
      rank: 2,
      text: say("corre las reglas sobre un CSV, JSON, YAML…", "run the rules on a CSV, JSON, YAML…"),
    },
    examples: [
      say("--con pedidos.csv", "--with orders.csv"),
      say(
        "--con pedido=marzo.xlsx --formato html > informe.html",
        "--with order=march.xlsx --format html --lang en > report.html",
      ),
    ],
    page: "evidence",
    soughtAs: ["run", "validate", "evaluate", "correr", "validar", "evaluar"],
    input: {
      ...EVIDENCE,
      ids: repeated(
        flag(say("medida ID", "measure ID"), TEXT, say("juzga sólo con esta medida", "judges with this measure alone")),
      ),
      isPartial: toggle(
        say("parcial", "partial"),
        say(
          "no falla si a algunas medidas del proyecto no les tocan datos",
          "does not fail when some of the project's measures get no data",
        ),
      ),
      ...ENGINE_JUDGING,
      watch: WATCH,
      ...JUDGING,
    },
    load: async () => (await import("./judge.ts")).judgeGiven,
  }),
  originalVerb({
    name: say("test", "test"),
    about: say(
      "prueba las reglas: corre sus casos, y después cambia cada regla a propósito para ver si algún caso lo nota",
      "tests the rules: it runs their cases, then changes each rule on purpose to see if a case notices",
    ),
    group: "rules",
    headline: {
      rank: 3,
      text: say("comprueba que los casos notan una regla rota", "check that the cases would catch a broken rule"),
    },
    examples: [BARE, say("--rapido --vigilar", "--quick --watch")],
    page: "mutation",
    input: { isQuick: QUICK, isThorough: THOROUGH, watch: WATCH, ...META_FACTS, ...EVIDENCE, ...JUDGING },
    exits: { proyecto_invalido: 2 },
    load: async () => (await import("./test.ts")).testing(),
  }),
  originalVerb({
    name: say("corpus", "corpus"),
    about: say(
      "revisa que los casos estén bien formados; es una parte de `oracle test`",
      "checks that the cases are well formed; a part of `oracle test`",
    ),
    group: "rules",
    examples: [say("--resumen", "--summary")],
    page: "mutation",
    input: { ...CORPUS, ...JUDGING },
    load: async () => (await import("./corpus.ts")).showCorpus,
  }),
  layer(
    "aceptacion",
    say("aceptacion", "acceptance"),
    say(
      "corre los casos, y las medidas que revisan a las medidas",
      "runs the cases, and the measures that check the measures",
    ),
    { ...EVIDENCE, ...META_FACTS },
  ),
  layer(
    "diferencial",
    say("diferencial", "differential"),
    say(
      "compara las medidas con los resultados guardados de otra implementación",
      "compares the measures with the saved results of another implementation",
    ),
  ),
  layer(
    "mutacion",
    say("mutar", "mutate"),
    say(
      "cambia cada medida a propósito, para ver si algún caso lo nota",
      "changes each measure on purpose, to see if a case notices",
    ),
    {
      isThorough: THOROUGH,
      ...META_FACTS,
    },
  ),
  originalVerb({
    name: say("cambios", "changes"),
    about: say(
      "lista las reglas que se aflojaron o se quitaron desde un commit",
      "lists the rules that were loosened or removed since a commit",
    ),
    group: "check",
    examples: [say("--desde origin/main", "--since origin/main")],
    page: "changes",
    soughtAs: ["diff"],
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
      "muestra qué requisitos tienen una medida y, con datos, cuáles se cumplen",
      "shows which requirements have a measure and, given data, which of them hold",
    ),
    group: "rules",
    examples: [say("--con pedido.csv", "--with order.csv")],
    page: "requirements",
    input: { ...EVIDENCE, ...JUDGING },
    load: async () => (await import("./coverage.ts")).coverage,
  }),
  originalVerb({
    name: say("requisito importar", "requirement import"),
    about: say(
      "crea un archivo de requisito por cada requisito de una especificación de OpenSpec",
      "makes a requirement file of each requirement in an OpenSpec specification",
    ),
    group: "rules",
    examples: [say("openspec/specs --escribir", "openspec/specs --write")],
    page: "requirements",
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
      "imprime como evidencia el hash de unos archivos, para que se note si cambian después de producir los datos",
      "prints the hashes of some files as evidence, so that it shows if they change after the data was made",
    ),
    group: "data",
    examples: [say("exportar.py > origen.json", "export.py > source.json")],
    page: "freshness",
    soughtAs: ["hash"],
    input: { paths: PATHS, project: PROJECT },
    load: async () => (await import("./referents.ts")).declareReferents,
  }),
];

export const measures: Plugin = { name: "measures", commands, tools: async () => (await import("./tools.ts")).TOOLS };
