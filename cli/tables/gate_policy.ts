import { say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

const FILE = say("ARCHIVO", "FILE");

export const POLICY_FLAGS = {
  timeout: {
    name: say("plazo", "timeout"),
    value: say("SEGUNDOS", "SECONDS"),
    about: say("el tiempo de cada corrida de un linter; si no, 300", "the time for each run of a linter; else 300"),
  },
  patterns: {
    name: say("patrones", "patterns"),
    value: FILE,
    about: say(
      "más patrones por lenguaje; si no, guardrails_lang.yaml, si existe",
      "more patterns by language; else guardrails_lang.yaml, if it is there",
    ),
  },
  drift: {
    name: say("deriva", "drift"),
    about: say(
      "exige además que nada difiera de HEAD, o de --desde",
      "also requires that nothing differ from HEAD, or from --since",
    ),
  },
  language: {
    name: say("lenguaje", "language"),
    value: say("NOMBRE", "NAME"),
    about: say(
      "el lenguaje de la entrada estándar, que es la ruta -",
      "the language of standard input, which is the path -",
    ),
  },
  only: {
    name: say("solo", "only"),
    value: say("A,B", "A,B"),
    repeats: true,
    about: say(
      "sólo estas auditorías: composicion, huerfanos, anotaciones, mutacion",
      "these audits alone: composition, orphans, annotations, mutation",
    ),
  },
  sign: { name: say("firmar", "sign"), about: say("firma el texto vigente", "signs the text as it stands") },
  key: {
    name: say("clave", "key"),
    value: FILE,
    about: say("la clave privada; si no, la de gate keygen", "the private key; else that of gate keygen"),
  },
  check: {
    name: say("verificar", "check"),
    about: say("juzga si una clave de confianza firmó este texto", "judges whether a trusted key signed this text"),
  },
  keys: {
    name: say("claves", "keys"),
    value: FILE,
    about: say(
      "las claves de confianza, fuera del árbol; si no, $ORACLE_TRUSTED_KEYS",
      "the trusted keys, outside the tree; else $ORACLE_TRUSTED_KEYS",
    ),
  },
  base: {
    name: say("base", "base"),
    value: say("REF", "REF"),
    about: say("confía en el .oracle/trusted_keys de ese commit", "trusts the .oracle/trusted_keys of that commit"),
  },
} as const satisfies Record<string, Flag>;

const { timeout, patterns, drift, language, only, sign, key, check, keys, base } = POLICY_FLAGS;
const JUDGING = [...VERDICT_FLAGS, FLAGS.sensedFacts, ...PROJECT_FLAGS];

export const POLICY_VERBS: readonly Verb[] = [
  {
    name: say("gate reglas", "gate rules"),
    about: say(
      "aplica un rules.yaml a cada función del proyecto",
      "applies a rules.yaml to every function of the project",
    ),
    operands: say("[ARCHIVO] [CARPETA]", "[FILE] [FOLDER]"),
    flags: JUDGING,
    failureExit: 2,
    load: () => import("../verbs/gate_rules.ts"),
  },
  {
    name: say("gate linters", "gate linters"),
    about: say(
      "corre los linters de un linters.yaml, cada uno en su versión",
      "runs the linters of a linters.yaml, each at its version",
    ),
    operands: say("[ARCHIVO] [CARPETA]", "[FILE] [FOLDER]"),
    flags: [timeout, ...JUDGING],
    failureExit: 2,
    load: () => import("../verbs/gate_linters.ts"),
  },
  {
    name: say("gate escanear", "gate scan"),
    about: say(
      "busca secretos, patrones prohibidos y anidamiento profundo",
      "looks for secrets, forbidden patterns and deep nesting",
    ),
    operands: say("[RUTA...]", "[PATH...]"),
    flags: [patterns, drift, FLAGS.since, language, ...JUDGING],
    failureExit: 2,
    load: () => import("../verbs/gate_scan.ts"),
  },
  {
    name: say("gate rubrica", "gate rubric"),
    about: say("muestra, firma o verifica los criterios de revisión", "shows, signs or checks the review criteria"),
    operands: say("[AGENTE...]", "[AGENT...]"),
    flags: [sign, key, check, keys, base, ...JUDGING],
    failureExit: 2,
    load: () => import("../verbs/gate_rubric.ts"),
  },
  {
    name: say("gate auditar", "gate audit"),
    about: say(
      "audita composición, código huérfano, anotaciones y la fuerza de los tests",
      "audits composition, orphan code, annotations and the strength of the tests",
    ),
    operands: say("[CARPETA] [CONTRATO...]", "[FOLDER] [CONTRACT...]"),
    flags: [only, FLAGS.jobs, ...JUDGING],
    failureExit: 2,
    load: () => import("../verbs/gate_audit.ts"),
  },
];
