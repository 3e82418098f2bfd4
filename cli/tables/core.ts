import { say } from "../../core/diagnostic.ts";
import { EVIDENCE_FLAGS, FACT_FLAGS, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

export const CORE_VERBS: readonly Verb[] = [
  {
    name: say("init", "init"),
    operands: say("[CARPETA]", "[FOLDER]"),
    about: say("crea un proyecto", "starts a project"),
    flags: [FLAGS.project],
    failureExit: 1,
    exits: { uso_invalido: 2 },
    load: () => import("../verbs/init.ts"),
  },
  {
    name: say("juzgar", "judge"),
    about: say("juzga evidencia con las medidas del proyecto", "judges evidence with the project's measures"),
    flags: [...EVIDENCE_FLAGS, FLAGS.measure, FLAGS.partial, FLAGS.watch, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 2,
    load: () => import("../verbs/judge.ts"),
  },
  {
    name: say("test", "test"),
    about: say("comprueba que los casos sostienen a las medidas", "checks that the cases hold the measures in place"),
    flags: [FLAGS.quick, FLAGS.all, FLAGS.watch, ...FACT_FLAGS, ...EVIDENCE_FLAGS, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    exits: { proyecto_invalido: 2 },
    load: () => import("../verbs/test.ts"),
  },
  {
    name: say("corpus", "corpus"),
    about: say("la capa de test que revisa los casos", "the layer of test that checks the cases"),
    flags: [...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("../verbs/test.ts")).corpus }),
  },
  {
    name: say("aceptacion", "acceptance"),
    about: say(
      "la capa de test que corre los casos y las medidas meta",
      "the layer of test that runs the cases and the meta measures",
    ),
    flags: [...EVIDENCE_FLAGS, ...FACT_FLAGS, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("../verbs/test.ts")).acceptance }),
  },
  {
    name: say("diferencial", "differential"),
    about: say("la capa de test que repite los fixtures", "the layer of test that replays the fixtures"),
    flags: [...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("../verbs/test.ts")).differential }),
  },
  {
    name: say("mutar", "mutate"),
    about: say("la capa de test que muta las medidas", "the layer of test that mutates the measures"),
    flags: [FLAGS.all, ...FACT_FLAGS, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: async () => ({ run: (await import("../verbs/test.ts")).mutate }),
  },
  {
    name: say("cambios", "changes"),
    about: say("lo que las reglas aflojaron desde un commit", "what the rules loosened since a commit"),
    flags: [FLAGS.since, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: () => import("../verbs/changes.ts"),
  },
  {
    name: say("cobertura", "coverage"),
    about: say(
      "qué requisitos se miden y, con evidencia, cuáles se cumplen",
      "which requirements are measured and, given evidence, which hold",
    ),
    flags: [...EVIDENCE_FLAGS, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 1,
    load: () => import("../verbs/coverage.ts"),
  },
  {
    name: say("requisito importar", "requirement import"),
    operands: say("RUTA", "PATH"),
    about: say("trae los requisitos de OpenSpec", "brings in OpenSpec's requirements"),
    flags: [FLAGS.domain, FLAGS.write, FLAGS.project],
    failureExit: 1,
    load: () => import("../verbs/import_requirements.ts"),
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
    load: () => import("../verbs/fingerprint.ts"),
  },
];
