import { say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

const FILE = say("ARCHIVO", "FILE"), TEXT = say("TEXTO", "TEXT");
const ONE = say("TAREA.md", "TASK.md"), SOME = say("TAREA.md...", "TASK.md...");

export const GATE_FLAGS = {
  base: {
    name: say("base", "base"),
    value: say("REF", "REF"),
    about: say(
      "el commit cuyas claves de confianza y sombras valen",
      "the commit whose trusted keys and shadows count",
    ),
  },
  keys: {
    name: say("claves", "keys"),
    value: FILE,
    about: say(
      "claves de confianza, de fuera del árbol; si no, $ORACLE_TRUSTED_KEYS",
      "trusted keys, from outside the tree; else $ORACLE_TRUSTED_KEYS",
    ),
  },
  key: {
    name: say("clave", "key"),
    value: FILE,
    about: say(
      "la clave privada; si no, $ORACLE_SIGNING_KEY o ~/.config/oracle/signing_key",
      "the private key; else $ORACLE_SIGNING_KEY, or ~/.config/oracle/signing_key",
    ),
  },
  timeout: {
    name: say("plazo", "timeout"),
    value: say("SEGUNDOS", "SECONDS"),
    about: say("para cada comando de pruebas; 300 si no se dice", "for each test command; 300 unless given"),
  },
  everything: {
    name: say("todo", "all"),
    about: say("todos los contratos, los toque el cambio o no", "every contract, touched by the change or not"),
  },
  check: {
    name: say("comprobar", "check"),
    about: say("compara la huella, sin escribir", "compares the hash, and writes nothing"),
  },
  intent: {
    name: say("intencion", "intent"),
    value: TEXT,
    about: say("qué hace la función", "what the function does"),
  },
  issue: {
    name: say("issue", "issue"),
    value: say("OWNER/REPO#N", "OWNER/REPO#N"),
    about: say("el issue que resuelve", "the issue that it answers"),
  },
  language: {
    name: say("lenguaje", "language"),
    value: say("python|typescript", "python|typescript"),
    about: say("python si no se dice", "python unless given"),
  },
  name: { name: say("nombre", "name"), value: TEXT, about: say("de quién es la clave", "whose key it is") },
  stage: {
    name: say("etapa", "stage"),
    value: say("ETAPA", "STAGE"),
    about: say(
      "la que se exceptúa; gate2-complexity si no se dice",
      "the one to excuse; gate2-complexity unless given",
    ),
  },
  reason: { name: say("motivo", "reason"), value: TEXT, about: say("por qué; obligatorio", "why; required") },
  expires: {
    name: say("vence", "expires"),
    value: say("AAAA-MM-DD", "YYYY-MM-DD"),
    about: say("su último día; obligatorio", "its last day; required"),
  },
} as const satisfies Record<string, Flag>;

const JUDGING = [...VERDICT_FLAGS, FLAGS.sensedFacts, ...PROJECT_FLAGS];
const GATING = [GATE_FLAGS.base, GATE_FLAGS.keys, GATE_FLAGS.timeout, ...JUDGING];

export const GATE_VERBS: readonly Verb[] = [
  {
    name: say("gate correr", "gate run"),
    about: say(
      "juzga el código con su contrato: PASS, FAIL o INVALID",
      "judges code by its contract: PASS, FAIL or INVALID",
    ),
    operands: ONE,
    flags: GATING,
    failureExit: 2,
    load: () => import("../verbs/gate_run.ts"),
  },
  {
    name: say("gate ci", "gate ci"),
    about: say(
      "corre los contratos que un cambio toca, y las auditorías",
      "runs the contracts that a change touches, and the audits",
    ),
    flags: [...GATING, GATE_FLAGS.everything, FLAGS.jobs],
    failureExit: 2,
    load: () => import("../verbs/gate_ci.ts"),
  },
  {
    name: say("gate revisar", "gate lint"),
    about: say("revisa que un contrato esté completo", "checks that a contract is complete"),
    operands: SOME,
    flags: JUDGING,
    failureExit: 2,
    load: () => import("../verbs/gate_lint.ts"),
  },
  {
    name: say("gate nuevo", "gate new"),
    about: say("empieza un contrato", "starts a contract"),
    operands: ONE,
    flags: [GATE_FLAGS.intent, GATE_FLAGS.issue, GATE_FLAGS.language],
    failureExit: 2,
    load: () => import("../verbs/gate_new.ts"),
  },
  {
    name: say("gate aprobar", "gate approve"),
    about: say(
      "congela las pruebas: escribe su huella en el contrato",
      "freezes the tests: writes their hash in the contract",
    ),
    operands: SOME,
    flags: [GATE_FLAGS.check, ...VERDICT_FLAGS],
    failureExit: 2,
    load: () => import("../verbs/gate_approve.ts"),
  },
  {
    name: say("gate generar-clave", "gate keygen"),
    about: say("crea una clave Ed25519, fuera del proyecto", "makes an Ed25519 key, outside the project"),
    flags: [GATE_FLAGS.key, GATE_FLAGS.name],
    failureExit: 2,
    load: () => import("../verbs/gate_keygen.ts"),
  },
  {
    name: say("gate firmar", "gate sign"),
    about: say("firma contrato, presupuesto, comando y pruebas", "signs contract, budget, command and tests"),
    operands: SOME,
    flags: [GATE_FLAGS.key, ...PROJECT_FLAGS],
    failureExit: 2,
    load: () => import("../verbs/gate_sign.ts"),
  },
  {
    name: say("gate atestar", "gate attest"),
    about: say("firma una excepción, con motivo y vencimiento", "signs an exception, with a reason and an expiry"),
    operands: ONE,
    flags: [GATE_FLAGS.reason, GATE_FLAGS.expires, GATE_FLAGS.stage, GATE_FLAGS.key],
    failureExit: 2,
    load: () => import("../verbs/gate_attest.ts"),
  },
];
