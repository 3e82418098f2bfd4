/**
 * The `oracle` command: every verb and plugin is listed here, and loaded when it is used.
 * @module
 */
import { SANDBOX_ARGUMENT } from "./app/project/workspace.ts";
import { EVIDENCE_FLAGS, FACT_FLAGS, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "./cli/flags.ts";
import type { Toolchain } from "./cli/invocation.ts";
import { runCommand } from "./cli/run.ts";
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
    flags: [...EVIDENCE_FLAGS, FLAGS.measure, FLAGS.partial, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 2,
    load: () => import("./cli/verbs/judge.ts"),
  },
  {
    name: say("test", "test"),
    about: say("comprueba que los casos sostienen a las medidas", "checks that the cases hold the measures in place"),
    flags: [FLAGS.quick, FLAGS.all, ...FACT_FLAGS, ...EVIDENCE_FLAGS, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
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
  (await import("./plugins/udf/mod.ts")).runScalars(root, limits);

if (import.meta.main && Deno.args[0] === SANDBOX_ARGUMENT) {
  await (await import("./plugins/udf/mod.ts")).serveAsSandbox();
} else if (import.meta.main) {
  const location = Deno.build.standalone ? Deno.execPath() : import.meta.filename ?? import.meta.url;
  Deno.exit(await runCommand({ verbs: VERBS, runScalars, location }, Deno.args));
}
