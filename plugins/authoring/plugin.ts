/** Writing measures and cases, and looking at them closely. */
import { EVIDENCE } from "../../app/evidence/input.ts";
import { operand, repeated, required, toggle } from "../../app/plugin/params.ts";
import { BARE, command, originalVerb, type Plugin } from "../../app/plugin/plugin.ts";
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
      about: say(
        "crea una regla (medida) y sus dos casos de prueba, para completar",
        "starts a rule (a measure) and its two test cases, for you to fill in",
      ),
      group: "rules",
      headline: {
        rank: 1,
        text: say("empieza una regla, con casos que la prueban", "start a rule, with cases that test it"),
      },
      examples: [say("pedidos.peso", "orders.weight")],
      page: "authoring",
      soughtAs: ["rule new", "regla nueva", "add", "create", "generate", "crear", "agregar"],
      input: NEW_MEASURE,
      load: async () => (await import("./scaffold.ts")).startMeasure,
    }),
    originalVerb({
      name: say("medida revisar", "measure review"),
      aliases: ["revisar", "review"],
      about: say(
        "corre una medida sobre las filas de todos los casos del proyecto, para ver qué marca",
        "runs a measure on the rows of all the project's cases, to see what it flags",
      ),
      group: "rules",
      examples: [say("catalogos/pedidos/pedidos.peso.oracle", "catalogs/orders/orders.weight.oracle")],
      page: "authoring",
      input: MEASURE_FILE,
      shortForm: (words) => /\.(oracle|json)$/.test(words[0]) ? words : undefined,
      load: async () => (await import("./inspect.ts")).review,
    }),
    originalVerb({
      name: say("medida probar", "measure try"),
      aliases: ["probar", "try"],
      about: say(
        "prueba el archivo de una medida sobre un archivo de datos, o sobre filas escritas como en un caso",
        "tries one measure's file on a data file, or on rows written as in a case",
      ),
      group: "rules",
      examples: [
        say(
          "catalogos/pedidos/pedidos.peso.oracle --con pedido.csv",
          "catalogs/orders/orders.weight.oracle --with order.csv",
        ),
      ],
      page: "authoring",
      input: { ...EVIDENCE, watch: WATCH, ...MEASURE_FILE },
      load: async () => (await import("./inspect.ts")).tryOut,
    }),
    originalVerb({
      name: say("medida listar", "measure list"),
      about: say(
        "lista cada medida, con su umbral, lo que no ve y los casos que la prueban",
        "lists each measure, with its threshold, what it does not see, and the cases that test it",
      ),
      group: "rules",
      examples: [BARE],
      page: "authoring",
      soughtAs: ["rule list", "regla listar", "ls"],
      input: ON_A_PROJECT,
      load: async () => (await import("./inventory.ts")).listMeasures,
    }),
    command({
      name: say("explicar", "explain"),
      about: say(
        "muestra por qué una regla dio lo que dio: las filas que entran y salen de cada paso",
        "shows why a rule gave its result: the rows that go into and out of each step",
      ),
      group: "data",
      headline: { rank: 3, text: say("muestra por qué una regla marcó una fila", "show why a rule flagged a row") },
      examples: [say("pedidos.peso --con pedido.csv --fila 3", "orders.weight --with order.csv --row 3")],
      page: "authoring",
      soughtAs: ["why", "debug", "trace", "depurar"],
      input: EXPLAIN,
      load: async () => (await import("./explain.ts")).explain,
    }),
    originalVerb({
      name: say("caso nuevo", "case new"),
      aliases: ["caso nueva"],
      about: say(
        "crea un caso, para completar: unas filas, y el veredicto que una medida debe darles",
        "starts a case, for you to fill in: some rows, and the verdict that a measure must give them",
      ),
      group: "rules",
      examples: [say("pedidos/003-muy-pesado", "orders/003-too-heavy")],
      page: "authoring",
      input: { path: required(operand(say("GRUPO/NNN-nombre", "GROUP/NNN-name"), TEXT)), project: PROJECT },
      shortForm: ([verb, ...rest]) => ["caso", "case"].includes(verb) && rest[0]?.includes("/") ? rest : undefined,
      load: async () => (await import("./scaffold.ts")).startCase,
    }),
    originalVerb({
      name: say("caso listar", "case list"),
      about: say("lista cada caso, con su etiqueta y su medida", "lists each case, with its label and its measure"),
      group: "rules",
      examples: [BARE],
      page: "authoring",
      input: ON_A_PROJECT,
      load: async () => (await import("../../app/case_list.ts")).listCases,
    }),
    originalVerb({
      name: say("caso generar", "case generate"),
      about: say(
        "escribe los casos que le faltan a una medida para que `oracle test` note cualquier cambio en ella",
        "writes the cases that a measure lacks for `oracle test` to notice any change to it",
      ),
      group: "rules",
      examples: [say("pedidos.peso", "orders.weight")],
      page: "authoring",
      input: { id: MEASURE_ID, isThorough: THOROUGH, ...ON_A_PROJECT },
      load: async () => (await import("./generate.ts")).generateCases,
    }),
    command({
      name: say("caso observar", "case observe"),
      about: say(
        "guarda datos reales como un caso de prueba de una medida",
        "saves real data as a test case of a measure",
      ),
      group: "rules",
      headline: {
        rank: 2,
        text: say("guarda datos reales como un caso de una regla", "save real data as a test case of a rule"),
      },
      examples: [say("pedidos.peso --con pedido.csv", "orders.weight --with order.csv")],
      page: "authoring",
      input: OBSERVE,
      load: async () => (await import("./observe.ts")).observe,
    }),
    command({
      name: say("caso fijar", "case pin"),
      about: say(
        "da a cada regla que aceptaste un caso con datos reales, y genera los demás que le falten",
        "gives each rule that you accepted a case of real data, and generates the others that it lacks",
      ),
      group: "rules",
      examples: [BARE],
      page: "data-quality",
      input: PIN,
      load: async () => (await import("./pin.ts")).pinRules,
    }),
    command({
      name: say("caso revalidar", "case revalidate"),
      about: say(
        "vuelve a correr el comando, o a leer el archivo, de un caso observado, para ver si sigue valiendo",
        "runs an observed case's command again, or reads its file, to see if the case still holds",
      ),
      group: "rules",
      examples: [say("003-pedidos-de-marzo", "003-march-orders")],
      page: "authoring",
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
        "lista las tablas (relaciones) y los campos de los datos y los casos; --escribir hace un borrador de sus tipos y unidades",
        "lists the tables (relations) and fields in the data and the cases; --write drafts their types and units",
      ),
      group: "data",
      examples: [say("--con pedido.csv", "--with order.csv")],
      page: "units",
      soughtAs: ["schema", "fields", "tables", "esquema", "campos", "tablas"],
      input: { write: WRITE, ...EVIDENCE, ...ON_A_PROJECT },
      load: async () => (await import("./inventory.ts")).listRelations,
    }),
    originalVerb({
      name: say("contexto", "context"),
      about: say(
        "imprime lo que una persona o un modelo debe saber de este proyecto para escribir una medida",
        "prints what a person or a model must know of this project to write a measure",
      ),
      group: "rules",
      examples: [say("--compacto", "--compact")],
      page: "authoring",
      input: {
        isCompact: toggle(say("compacto", "compact"), say("sin las explicaciones", "without the explanations")),
        ...ON_A_PROJECT,
      },
      load: async () => (await import("./inventory.ts")).briefing,
    }),
    originalVerb({
      name: say("plantilla", "template"),
      about: say(
        "copia un proyecto de ejemplo, en el que un modelo lee prosa y unas reglas juzgan lo que encontró",
        "copies an example project, in which a model reads prose and rules judge what it found",
      ),
      group: "rules",
      examples: [say("sensor-prosa revision", "prose-sensor review")],
      page: "authoring",
      soughtAs: ["example", "demo", "ejemplo"],
      input: {
        name: required(operand(say("sensor-prosa", "prose-sensor"), oneOf({ "sensor-prosa": ["prose-sensor"] }))),
        folder: required(operand(FOLDER, PATH)),
      },
      load: async () => (await import("./template.ts")).proseSensorTemplate,
    }),
    originalVerb({
      name: say("medida expandir", "measure expand"),
      aliases: ["expandir", "expand"],
      about: say(
        "imprime una medida como el árbol JSON que se evalúa, con sus macros expandidas",
        "prints a measure as the JSON tree that is evaluated, with its macros expanded",
      ),
      group: "rules",
      examples: [say("catalogos/pedidos/pedidos.peso.oracle", "catalogs/orders/orders.weight.oracle")],
      page: "language",
      input: MEASURE_FILE,
      load: async () => (await import("./convert.ts")).expand,
    }),
    originalVerb({
      name: say("formatear", "format"),
      about: say(
        "da el formato estándar a medidas y casos; con --idioma, también traduce sus palabras clave",
        "lays out measures and cases in the standard way; with --lang, it also translates their keywords",
      ),
      group: "rules",
      examples: [say("catalogos --escribir", "catalogs --write")],
      page: "language",
      soughtAs: ["fmt", "prettier"],
      input: { paths: PATHS, write: WRITE, ...ON_A_PROJECT },
      load: async () => (await import("./format.ts")).formatPaths,
    }),
    originalVerb({
      name: say("convertir", "convert"),
      about: say(
        "reescribe como texto legible las medidas, casos y relaciones guardados en JSON",
        "rewrites as readable text the measures, cases and relations that are stored as JSON",
      ),
      group: "rules",
      examples: [say("catalogos --a-superficie --escribir", "catalogs --to-surface --write")],
      page: "language",
      soughtAs: ["migrate", "migrar"],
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
      about: say(
        "lista las funciones y los operadores que puede usar una medida",
        "lists the functions and operators that a measure can use",
      ),
      group: "rules",
      examples: [BARE],
      page: "scalars",
      soughtAs: ["functions", "funciones"],
      input: ON_A_PROJECT,
      load: async () => (await import("./scalars.ts")).listScalars,
    }),
  ],
};
