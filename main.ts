/**
 * The `oracle` command: every verb and plugin is listed here, and loaded when it is used.
 * @module
 */
import { SANDBOX_ARGUMENT } from "./app/project/workspace.ts";
import { EVIDENCE_FLAGS, FACT_FLAGS, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "./cli/flags.ts";
import type { Toolchain } from "./cli/invocation.ts";
import { runCommand } from "./cli/run.ts";
import { CODE_VERBS } from "./cli/tables/code.ts";
import { CODE_MUTATION_VERBS } from "./cli/tables/code_mutation.ts";
import { DOCS_VERBS } from "./cli/tables/docs.ts";
import { EVAL_VERBS } from "./cli/tables/evals.ts";
import { GUARD_VERBS } from "./cli/tables/guard.ts";
import { GROUNDING_VERBS } from "./cli/tables/grounding.ts";
import { GATE_VERBS } from "./cli/tables/gate.ts";
import { POLICY_VERBS } from "./cli/tables/gate_policy.ts";
import { GITHUB_VERBS } from "./cli/tables/github.ts";
import { AGENT_VERBS } from "./cli/tables/agent.ts";
import { SOLVE_VERBS } from "./cli/tables/solve.ts";
import { MCP_VERBS } from "./cli/tables/mcp.ts";
import type { Verb } from "./cli/verb.ts";
import { say } from "./core/diagnostic.ts";

const VERBS: readonly Verb[] = [
  {
    name: say("init", "init"),
    operands: say("[CARPETA]", "[FOLDER]"),
    about: say("crea un proyecto", "starts a project"),
    flags: [FLAGS.project],
    failureExit: 1,
    exits: { uso_invalido: 2 },
    load: () => import("./cli/verbs/init.ts"),
  },
  {
    name: say("juzgar", "judge"),
    about: say("juzga evidencia con las medidas del proyecto", "judges evidence with the project's measures"),
    flags: [...EVIDENCE_FLAGS, FLAGS.measure, FLAGS.partial, FLAGS.watch, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 2,
    load: () => import("./cli/verbs/judge.ts"),
  },
  {
    name: say("test", "test"),
    about: say("comprueba que los casos sostienen a las medidas", "checks that the cases hold the measures in place"),
    flags: [FLAGS.quick, FLAGS.all, FLAGS.watch, ...FACT_FLAGS, ...EVIDENCE_FLAGS, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    exits: { proyecto_invalido: 2 },
    load: () => import("./cli/verbs/test.ts"),
  },
  {
    name: say("corpus", "corpus"),
    about: say("la capa de test que revisa los casos", "the layer of test that checks the cases"),
    flags: [...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/test.ts")).corpus }),
  },
  {
    name: say("aceptacion", "acceptance"),
    about: say(
      "la capa de test que corre los casos y las medidas meta",
      "the layer of test that runs the cases and the meta measures",
    ),
    flags: [...EVIDENCE_FLAGS, ...FACT_FLAGS, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/test.ts")).acceptance }),
  },
  {
    name: say("diferencial", "differential"),
    about: say("la capa de test que repite los fixtures", "the layer of test that replays the fixtures"),
    flags: [...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/test.ts")).differential }),
  },
  {
    name: say("mutar", "mutate"),
    about: say("la capa de test que muta las medidas", "the layer of test that mutates the measures"),
    flags: [FLAGS.all, ...FACT_FLAGS, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/test.ts")).mutate }),
  },
  ...CODE_VERBS,
  ...CODE_MUTATION_VERBS,
  ...GATE_VERBS,
  ...POLICY_VERBS,
  ...SOLVE_VERBS,
  ...GITHUB_VERBS,
  ...EVAL_VERBS,
  ...GROUNDING_VERBS,
  ...GUARD_VERBS,
  ...DOCS_VERBS,
  ...MCP_VERBS,
  ...AGENT_VERBS,
  {
    name: say("cambios", "changes"),
    about: say("lo que las reglas aflojaron desde un commit", "what the rules loosened since a commit"),
    flags: [FLAGS.since, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: () => import("./cli/verbs/changes.ts"),
  },
  {
    name: say("cobertura", "coverage"),
    about: say(
      "qué requisitos se miden y, con evidencia, cuáles se cumplen",
      "which requirements are measured and, given evidence, which hold",
    ),
    flags: [...EVIDENCE_FLAGS, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: () => import("./cli/verbs/coverage.ts"),
  },
  {
    name: say("requisito importar", "requirement import"),
    operands: say("RUTA", "PATH"),
    about: say("trae los requisitos de OpenSpec", "brings in OpenSpec's requirements"),
    flags: [FLAGS.domain, FLAGS.write, FLAGS.project],
    failureExit: 1,
    load: () => import("./cli/verbs/import_requirements.ts"),
  },
  {
    name: say("huella", "fingerprint"),
    operands: say("RUTA...", "PATH..."),
    about: say(
      "declara de qué archivos salió una evidencia, para notar si cambian",
      "declares which files some evidence came from, to notice if they change",
    ),
    flags: [FLAGS.project],
    failureExit: 2,
    load: () => import("./cli/verbs/fingerprint.ts"),
  },
  {
    name: say("biblioteca nueva", "library new"),
    operands: say("ID [CARPETA]", "ID [FOLDER]"),
    about: say("crea una biblioteca de políticas", "starts a policy library"),
    flags: [],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/library.ts")).create }),
  },
  {
    name: say("biblioteca instaladas", "library installed"),
    about: say(
      "las bibliotecas a la vista, y cuáles usa el proyecto",
      "the libraries in sight, and which the project uses",
    ),
    flags: [FLAGS.project],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/library.ts")).installed }),
  },
  {
    name: say("biblioteca verificar", "library verify"),
    operands: say("CARPETA", "FOLDER"),
    about: say("certifica una biblioteca por mutación", "certifies a library by mutation"),
    flags: [],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/library.ts")).verify }),
  },
  {
    name: say("biblioteca listar", "library list"),
    operands: say("CARPETA", "FOLDER"),
    about: say("la certifica, y muestra sus medidas", "certifies it, and shows its measures"),
    flags: [],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/library.ts")).list }),
  },
  {
    name: say("medida nueva", "measure new"),
    aliases: ["nueva", "new"],
    operands: say("ID [ESCENARIO]", "ID [SCENARIO]"),
    about: say("crea una medida y sus dos casos, para completar", "starts a measure and its two cases, to fill in"),
    flags: [FLAGS.scenario, FLAGS.scenarioFrom, FLAGS.requirement, FLAGS.project],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/scaffold.ts")).measure }),
  },
  {
    name: say("medida revisar", "measure review"),
    aliases: ["revisar", "review"],
    operands: say("ARCHIVO", "FILE"),
    about: say("corre una medida sobre toda la evidencia guardada", "runs a measure on all the stored evidence"),
    flags: PROJECT_FLAGS,
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/inspect.ts")).reviewMeasure }),
  },
  {
    name: say("medida probar", "measure try"),
    aliases: ["probar", "try"],
    operands: say("ARCHIVO", "FILE"),
    about: say(
      "la corre sobre filas escritas como en un caso, o sobre un archivo",
      "runs it on rows written as in a case, or on a file",
    ),
    flags: [...EVIDENCE_FLAGS, FLAGS.watch, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/inspect.ts")).tryMeasure }),
  },
  {
    name: say("medida listar", "measure list"),
    about: say(
      "cada medida, su umbral, su alcance y qué la fija",
      "each measure, its threshold, its blind spot and what pins it",
    ),
    flags: PROJECT_FLAGS,
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/inventory.ts")).measures }),
  },
  {
    name: say("explicar", "explain"),
    operands: say("ID", "ID"),
    about: say("las filas que entran y salen de cada paso", "the rows into and out of each step"),
    flags: [...EVIDENCE_FLAGS, FLAGS.row, ...PROJECT_FLAGS],
    failureExit: 2,
    load: async () => ({ run: (await import("./cli/verbs/inspect.ts")).explainMeasure }),
  },
  {
    name: say("caso nuevo", "case new"),
    aliases: ["caso nueva"],
    operands: say("GRUPO/NNN-nombre", "GROUP/NNN-name"),
    about: say("crea un caso, para completar", "starts a case, to fill in"),
    flags: [FLAGS.project],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/scaffold.ts")).blankCase }),
  },
  {
    name: say("caso listar", "case list"),
    about: say("cada caso, su etiqueta y su medida", "each case, its label and its measure"),
    flags: PROJECT_FLAGS,
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/inventory.ts")).cases }),
  },
  {
    name: say("caso generar", "case generate"),
    operands: say("ID", "ID"),
    about: say("escribe casos que maten a los mutantes que sobreviven", "writes cases that kill the surviving mutants"),
    flags: [FLAGS.all, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/cases.ts")).generate }),
  },
  {
    name: say("caso observar", "case observe"),
    operands: say("ID", "ID"),
    about: say("guarda evidencia real como un caso de esa medida", "stores real evidence as a case of that measure"),
    flags: [FLAGS.command, ...EVIDENCE_FLAGS, FLAGS.label, ...PROJECT_FLAGS],
    failureExit: 2,
    load: async () => ({ run: (await import("./cli/verbs/cases.ts")).capture }),
  },
  {
    name: say("caso revalidar", "case revalidate"),
    operands: say("CASO...", "CASE..."),
    about: say(
      "vuelve a correr el comando, o a leer el archivo, de un caso observado",
      "runs an observed case's command, or reads its file, again",
    ),
    flags: [...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 2,
    load: async () => ({ run: (await import("./cli/verbs/cases.ts")).captureAgain }),
  },
  {
    name: say("relaciones", "relations"),
    about: say(
      "las relaciones y campos de la evidencia guardada; --escribir los declara en borrador",
      "the relations and fields of the stored evidence; --write drafts declarations",
    ),
    flags: [FLAGS.write, ...EVIDENCE_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/inventory.ts")).relations }),
  },
  {
    name: say("contexto", "context"),
    about: say(
      "lo que hay que saber de este proyecto para escribir una medida",
      "what there is to know of this project before writing a measure",
    ),
    flags: [FLAGS.compact, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/inventory.ts")).context }),
  },
  {
    name: say("plantilla", "template"),
    operands: say("sensor-prosa CARPETA", "sensor-prosa FOLDER"),
    about: say("copia un proyecto de ejemplo", "copies an example project"),
    flags: [],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/scaffold.ts")).template }),
  },
  {
    name: say("diagnostico", "diagnostic"),
    about: say(
      "versiones y forma del proyecto, sin nada privado",
      "versions and the project's shape, with nothing private",
    ),
    flags: [FLAGS.output, FLAGS.project],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/support.ts")).diagnose }),
  },
  {
    name: say("reportar", "report"),
    about: say("redacta un reporte de error; no lo envía", "drafts a bug report, and does not send it"),
    flags: [
      FLAGS.expected,
      FLAGS.happened,
      FLAGS.detected,
      FLAGS.includeMeasure,
      FLAGS.includeEvidence,
      FLAGS.output,
      ...PROJECT_FLAGS,
    ],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/support.ts")).report }),
  },
  {
    name: say("censar", "census"),
    operands: say("[CARPETA...]", "[FOLDER...]"),
    about: say("cuenta lo que tienen varios proyectos", "counts what several projects have"),
    flags: [FLAGS.projects, FLAGS.facts, FLAGS.htmlFile, FLAGS.trust],
    failureExit: 1,
    load: async () => ({ run: (await import("./cli/verbs/support.ts")).census }),
  },
  {
    name: say("manual", "manual"),
    exits: { uso_invalido: 2 },
    operands: say("[TEMA]", "[TOPIC]"),
    about: say("la referencia del lenguaje y de los verbos", "the reference for the language and the verbs"),
    flags: [FLAGS.html, FLAGS.man, FLAGS.installMan],
    failureExit: 1,
    load: () => import("./cli/verbs/manual.ts"),
  },
  {
    name: say("completar", "completion"),
    operands: say("bash|zsh|fish", "bash|zsh|fish"),
    about: say("el autocompletado para una shell", "completion for a shell"),
    flags: [],
    failureExit: 2,
    load: () => import("./cli/verbs/completion.ts"),
  },
  {
    name: say("lsp", "lsp"),
    about: say("el servidor de lenguaje, para un editor", "the language server, for an editor"),
    flags: [FLAGS.stdio, ...PROJECT_FLAGS],
    failureExit: 2,
    load: () => import("./cli/verbs/lsp.ts"),
  },
  {
    name: say("medida expandir", "measure expand"),
    aliases: ["expandir", "expand"],
    operands: say("ARCHIVO", "FILE"),
    about: say("muestra el árbol canónico de una medida", "shows a measure's canonical tree"),
    flags: PROJECT_FLAGS,
    failureExit: 1,
    load: () => import("./cli/verbs/expand.ts"),
  },
  {
    name: say("formatear", "format"),
    operands: say("RUTA...", "PATH..."),
    about: say("lleva las fuentes a su forma única", "puts sources in their single form"),
    flags: [FLAGS.write, ...PROJECT_FLAGS],
    failureExit: 1,
    load: () => import("./cli/verbs/format.ts"),
  },
  {
    name: say("convertir", "convert"),
    operands: say("RUTA", "PATH"),
    about: say(
      "pasa medidas, casos y relaciones de JSON a la superficie",
      "turns JSON measures, cases and relations into surface syntax",
    ),
    flags: [FLAGS.toSurface, FLAGS.write, ...PROJECT_FLAGS],
    failureExit: 1,
    load: () => import("./cli/verbs/convert.ts"),
  },
  {
    name: say("escalares", "scalars"),
    about: say("lista las funciones escalares y los operadores", "lists the scalar functions and the operators"),
    flags: PROJECT_FLAGS,
    failureExit: 1,
    load: () => import("./cli/verbs/scalars.ts"),
  },
  {
    name: say("version", "version"),
    aliases: ["-V"],
    about: say(
      "las versiones del programa, del álgebra y de la sintaxis",
      "the versions of the program, the algebra and the syntax",
    ),
    flags: [],
    failureExit: 1,
    load: () => import("./cli/verbs/version.ts"),
  },
];

const runScalars: Toolchain["runScalars"] = async (root, limits) =>
  (await import("./app/udf/mod.ts")).runScalars(root, limits);

if (import.meta.main && Deno.args[0] === SANDBOX_ARGUMENT) {
  await (await import("./app/udf/mod.ts")).serveAsSandbox();
} else if (import.meta.main) {
  const location = Deno.build.standalone ? Deno.execPath() : import.meta.filename ?? import.meta.url;
  const exitCode = await runCommand({ verbs: VERBS, runScalars, location }, Deno.args);
  // Deno stores compiled code for the next start only once its event loop has turned.
  await Deno.stderr.write(new Uint8Array()).catch(() => {});
  Deno.exit(exitCode);
}
