/** Writing measures and cases, and looking at them closely. */
import { EVIDENCE } from "../../app/evidence/input.ts";
import { operand, repeated, required, toggle } from "../../app/plugin/params.ts";
import { command, originalVerb, type Plugin } from "../../app/plugin/plugin.ts";
import { FOLDER, FORMATS, ON_A_PROJECT, PATHS, PROJECT, WATCH, WRITE } from "../../app/plugin/shared_params.ts";
import { oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { THOROUGH } from "../measures/input.ts";
import { EXPLAIN, MEASURE_FILE, MEASURE_ID, NEW_MEASURE, OBSERVE, PIN } from "./input.ts";

export const authoring: Plugin = {
  name: "authoring",
  commands: [
    originalVerb({
      name: say("medida nueva", "measure new"),
      aliases: ["nueva", "new"],
      about: say("crea una medida y sus dos casos, para completar", "starts a measure and its two cases, to fill in"),
      input: NEW_MEASURE,
      load: async () => (await import("./scaffold.ts")).startMeasure,
    }),
    originalVerb({
      name: say("medida revisar", "measure review"),
      aliases: ["revisar", "review"],
      about: say("corre una medida sobre toda la evidencia guardada", "runs a measure on all the stored evidence"),
      input: MEASURE_FILE,
      shortForm: (words) => /\.(oracle|json)$/.test(words[0]) ? words : undefined,
      load: async () => (await import("./inspect.ts")).review,
    }),
    originalVerb({
      name: say("medida probar", "measure try"),
      aliases: ["probar", "try"],
      about: say(
        "la corre sobre filas escritas como en un caso, o sobre un archivo",
        "runs it on rows written as in a case, or on a file",
      ),
      input: { ...EVIDENCE, watch: WATCH, ...MEASURE_FILE },
      load: async () => (await import("./inspect.ts")).tryOut,
    }),
    originalVerb({
      name: say("medida listar", "measure list"),
      about: say(
        "cada medida, su umbral, su alcance y qué la fija",
        "each measure, its threshold, its blind spot and what pins it",
      ),
      input: ON_A_PROJECT,
      load: async () => (await import("./inventory.ts")).listMeasures,
    }),
    command({
      name: say("explicar", "explain"),
      about: say("las filas que entran y salen de cada paso", "the rows into and out of each step"),
      input: EXPLAIN,
      load: async () => (await import("./explain.ts")).explain,
    }),
    originalVerb({
      name: say("caso nuevo", "case new"),
      aliases: ["caso nueva"],
      about: say("crea un caso, para completar", "starts a case, to fill in"),
      input: { path: required(operand(say("GRUPO/NNN-nombre", "GROUP/NNN-name"), TEXT)), project: PROJECT },
      shortForm: ([verb, ...rest]) => ["caso", "case"].includes(verb) && rest[0]?.includes("/") ? rest : undefined,
      load: async () => (await import("./scaffold.ts")).startCase,
    }),
    originalVerb({
      name: say("caso listar", "case list"),
      about: say("cada caso, su etiqueta y su medida", "each case, its label and its measure"),
      input: ON_A_PROJECT,
      load: async () => (await import("../../app/case_list.ts")).listCases,
    }),
    originalVerb({
      name: say("caso generar", "case generate"),
      about: say(
        "escribe casos que maten a los mutantes que sobreviven",
        "writes cases that kill the surviving mutants",
      ),
      input: { id: MEASURE_ID, isThorough: THOROUGH, ...ON_A_PROJECT },
      load: async () => (await import("./generate.ts")).generateCases,
    }),
    command({
      name: say("caso observar", "case observe"),
      about: say("guarda evidencia real como un caso de esa medida", "stores real evidence as a case of that measure"),
      input: OBSERVE,
      load: async () => (await import("./observe.ts")).observe,
    }),
    command({
      name: say("caso fijar", "case pin"),
      about: say(
        "da a cada regla aceptada un caso observado, y los generados que le falten",
        "gives each accepted rule an observed case, and the generated ones that it lacks",
      ),
      input: PIN,
      load: async () => (await import("./pin.ts")).pinRules,
    }),
    command({
      name: say("caso revalidar", "case revalidate"),
      about: say(
        "vuelve a correr el comando, o a leer el archivo, de un caso observado",
        "runs an observed case's command, or reads its file, again",
      ),
      input: {
        ids: required(repeated(operand(say("CASO", "CASE"), TEXT))),
        encoding: EVIDENCE.encoding,
        ...FORMATS,
        ...ON_A_PROJECT,
      },
      load: async () => (await import("./observe.ts")).revalidate,
    }),
    originalVerb({
      name: say("relaciones", "relations"),
      about: say(
        "las relaciones y campos de la evidencia guardada; --escribir los declara en borrador",
        "the relations and fields of the stored evidence; --write drafts declarations",
      ),
      input: { write: WRITE, ...EVIDENCE, ...ON_A_PROJECT },
      load: async () => (await import("./inventory.ts")).listRelations,
    }),
    originalVerb({
      name: say("contexto", "context"),
      about: say(
        "lo que hay que saber de este proyecto para escribir una medida",
        "what there is to know of this project before writing a measure",
      ),
      input: {
        isCompact: toggle(say("compacto", "compact"), say("sin las explicaciones", "without the explanations")),
        ...ON_A_PROJECT,
      },
      load: async () => (await import("./inventory.ts")).briefing,
    }),
    originalVerb({
      name: say("plantilla", "template"),
      about: say("copia un proyecto de ejemplo", "copies an example project"),
      input: {
        name: required(operand(say("sensor-prosa", "prose-sensor"), oneOf({ "sensor-prosa": ["prose-sensor"] }))),
        folder: required(operand(FOLDER, PATH)),
      },
      load: async () => (await import("./template.ts")).proseSensorTemplate,
    }),
    originalVerb({
      name: say("medida expandir", "measure expand"),
      aliases: ["expandir", "expand"],
      about: say("muestra el árbol canónico de una medida", "shows a measure's canonical tree"),
      input: MEASURE_FILE,
      load: async () => (await import("./convert.ts")).expand,
    }),
    originalVerb({
      name: say("formatear", "format"),
      about: say("lleva las fuentes a su forma única", "puts sources in their single form"),
      input: { paths: PATHS, write: WRITE, ...ON_A_PROJECT },
      load: async () => (await import("./format.ts")).formatPaths,
    }),
    originalVerb({
      name: say("convertir", "convert"),
      about: say(
        "pasa medidas, casos y relaciones de JSON a la superficie",
        "turns JSON measures, cases and relations into surface syntax",
      ),
      input: {
        path: required(operand(say("RUTA", "PATH"), PATH)),
        toSurface: toggle(
          say("a-superficie", "to-surface"),
          say("convierte todos los JSON de una carpeta", "converts every JSON source in a folder"),
        ),
        write: WRITE,
        ...ON_A_PROJECT,
      },
      load: async () => (await import("./convert.ts")).convert,
    }),
    originalVerb({
      name: say("escalares", "scalars"),
      about: say("lista las funciones escalares y los operadores", "lists the scalar functions and the operators"),
      input: ON_A_PROJECT,
      load: async () => (await import("./scalars.ts")).listScalars,
    }),
  ],
};
