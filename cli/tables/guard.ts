import { say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";
import { GATE_FLAGS } from "./gate.ts";

const FILE = say("ARCHIVO", "FILE"), COMMAND = say("COMANDO", "COMMAND"), GLOB = say("GLOB", "GLOB");

export const GUARD_FLAGS = {
  type: {
    name: say("tipo", "type"),
    value: say("TIPO", "TYPE"),
    about: say(
      "bugfix, feature, refactor, improvement, migration o investigation; si no, discovery",
      "bugfix, feature, refactor, improvement, migration or investigation; else discovery",
    ),
  },
  test: {
    name: say("prueba", "test"),
    value: COMMAND,
    repeats: true,
    about: say(
      "la evidencia que pide el tipo; pasa si sale con 0",
      "the evidence that the type asks for; it passes by exiting 0",
    ),
  },
  keeps: {
    name: say("conserva", "keeps"),
    value: COMMAND,
    repeats: true,
    about: say("lo que ya andaba, y tiene que seguir", "what worked already, and must still"),
  },
  recovery: {
    name: say("recuperacion", "recovery"),
    value: COMMAND,
    repeats: true,
    about: say("prueba la vuelta atrás de una migración", "tests a migration's way back"),
  },
  invariant: {
    name: say("invariante", "invariant"),
    value: COMMAND,
    repeats: true,
    about: say("algo más que tiene que valer al final", "anything else that must hold at the end"),
  },
  metric: {
    name: say("metrica", "metric"),
    value: COMMAND,
    about: say("imprime un número en su última línea", "prints a number on its last line"),
  },
  better: {
    name: say("mejor", "better"),
    value: say("lower|higher", "lower|higher"),
    about: say("hacia dónde mejora la métrica", "which way the metric improves"),
  },
  gate: {
    name: say("gate", "gate"),
    value: say("TAREA.md", "TASK.md"),
    repeats: true,
    about: say("como --prueba, con un contrato de gate", "like --test, with a gate contract"),
  },
  measure: {
    name: say("medida", "measure"),
    value: say("ID=COMANDO", "ID=COMMAND"),
    repeats: true,
    about: say(
      "como --prueba, con una medida; el comando imprime su evidencia",
      "like --test, with a measure; the command prints its evidence",
    ),
  },
  scope: {
    name: say("alcance", "scope"),
    value: GLOB,
    repeats: true,
    about: say("lo único que puede cambiar, desde la raíz", "all that may change, from the root"),
  },
  freeze: {
    name: say("congelar", "freeze"),
    value: GLOB,
    repeats: true,
    about: say("lo que no puede cambiar, desde la raíz", "what may not change, from the root"),
  },
  source: {
    name: say("procedencia", "source"),
    value: say("TEXTO", "TEXT"),
    about: say("quién pidió el alcance y los invariantes", "who asked for the scope and the invariants"),
  },
  conclusion: {
    name: say("conclusion", "conclusion"),
    value: FILE,
    about: say("donde responde una investigación", "where an investigation answers"),
  },
  from: {
    name: say("de", "from"),
    value: FILE,
    about: say("el contrato, en YAML o JSON", "the contract, in YAML or JSON"),
  },
  again: {
    name: say("de-nuevo", "again"),
    about: say("corre también lo que ya está probado", "also runs what is proven already"),
  },
  repair: {
    name: say("reparar", "repair"),
    about: say("reconstruye un registro dañado, y lo anota", "rebuilds a damaged ledger, and records that"),
  },
  last: {
    name: say("ultimas", "last"),
    value: say("N", "N"),
    about: say("cuántas entradas; 20 si no se dice", "how many entries; 20 unless given"),
  },
  calibrate: {
    name: say("calibrar", "calibrate"),
    about: say("mueve cada señal hasta donde llega su evidencia", "moves each signal as far as its evidence goes"),
  },
  activate: {
    name: say("activar", "activate"),
    value: say("SEÑAL", "SIGNAL"),
    about: say("deja bloquear a una que superó su ensayo", "lets one that passed its trial block"),
  },
  git: {
    name: say("git", "git"),
    about: say(
      "el gancho pre-commit de git, en vez de los de Claude Code",
      "git's pre-commit hook, in place of Claude Code's",
    ),
  },
  local: {
    name: say("local", "local"),
    about: say(
      "en .claude/settings.local.json, que no se versiona",
      "in .claude/settings.local.json, which is not committed",
    ),
  },
  command: {
    name: say("comando", "command"),
    value: COMMAND,
    about: say("cómo llaman los ganchos a oracle", "how the hooks call oracle"),
  },
} as const satisfies Record<string, Flag>;

const { again, repair, last, calibrate, activate, git, local, command, ...TERMS } = GUARD_FLAGS;
const { reason, expires, key, timeout } = GATE_FLAGS;
const PLACE = [FLAGS.project, FLAGS.trust], JUDGING = [...VERDICT_FLAGS, FLAGS.sensedFacts, ...PLACE];

const guardVerb = (name: keyof typeof import("../verbs/guard.ts")): Pick<Verb, "failureExit" | "load"> => ({
  failureExit: 2,
  load: async () => ({ run: (await import("../verbs/guard.ts"))[name] }),
});
const hookVerb = (name: keyof typeof import("../verbs/hook_setup.ts")): Pick<Verb, "failureExit" | "load"> => ({
  failureExit: 2,
  load: async () => ({ run: (await import("../verbs/hook_setup.ts"))[name] }),
});

export const GUARD_VERBS: readonly Verb[] = [
  {
    name: say("guard iniciar", "guard start"),
    about: say("abre una tarea, o le agrega términos a la abierta", "opens a task, or adds terms to the open one"),
    operands: say("[OBJETIVO]", "[OBJECTIVE]"),
    flags: [...Object.values(TERMS), ...PLACE],
    failureExit: 2,
    load: () => import("../verbs/guard_start.ts"),
  },
  {
    name: say("guard comprobar", "guard check"),
    about: say("corre los criterios sin probar, y dice lo nuevo", "runs the unproven criteria, and tells what is new"),
    flags: [again, timeout, ...JUDGING],
    ...guardVerb("check"),
  },
  {
    name: say("guard estado", "guard status"),
    about: say(
      "la tarea y todos sus hallazgos, sin correr nada",
      "the task and all its findings, without running anything",
    ),
    flags: JUDGING,
    ...guardVerb("status"),
  },
  {
    name: say("guard cerrar", "guard close"),
    about: say(
      "comprueba, y cierra la tarea si tiene su evidencia",
      "checks, and closes the task if it has its evidence",
    ),
    flags: [again, timeout, ...JUDGING],
    ...guardVerb("close"),
  },
  {
    name: say("guard reponer", "guard restore"),
    about: say("repone archivos como están en la línea base", "puts files back as the baseline has them"),
    operands: say("[ARCHIVO...]", "[FILE...]"),
    flags: PLACE,
    ...guardVerb("restore"),
  },
  {
    name: say("guard exceptuar", "guard except"),
    about: say("firma una excepción a un hallazgo o a un criterio", "signs an exception to a finding or a criterion"),
    operands: say("HUELLA|CRITERIO", "FINGERPRINT|CRITERION"),
    flags: [reason, expires, key, ...PLACE],
    ...guardVerb("except"),
  },
  {
    name: say("guard reiniciar", "guard reset"),
    about: say(
      "una persona abandona la tarea y acepta el árbol como está",
      "a person gives up the task and accepts the tree as it is",
    ),
    flags: [reason, key, ...PLACE],
    ...guardVerb("reset"),
  },
  {
    name: say("guard registro", "guard log"),
    about: say("el registro, y si su cadena se sostiene", "the ledger, and whether its chain holds"),
    flags: [last, repair, ...JUDGING],
    ...guardVerb("log"),
  },
  {
    name: say("guard senales", "guard signals"),
    about: say(
      "la calibración y el ensayo de las señales estadísticas",
      "the calibration and the trial of the statistical signals",
    ),
    flags: [calibrate, activate, reason, key, ...JUDGING],
    ...guardVerb("signals"),
  },
  {
    name: say("gancho", "hook"),
    about: say(
      "responde a un evento de Claude Code, como PostToolUse, leído de la entrada estándar",
      "answers an event of Claude Code, such as PostToolUse, read from standard input",
    ),
    flags: [FLAGS.trust],
    // To Claude Code, 2 is a denial, which a mistake in the settings must not be.
    failureExit: 1,
    load: () => import("../verbs/hook.ts"),
  },
  {
    name: say("gancho instalar", "hook install"),
    about: say("agrega los ganchos a los ajustes del proyecto", "adds the hooks to the project's settings"),
    flags: [git, local, command, ...PLACE],
    ...hookVerb("install"),
  },
  {
    name: say("gancho desinstalar", "hook uninstall"),
    about: say("quita los ganchos, y deja lo demás", "takes the hooks out, and leaves the rest"),
    flags: [git, FLAGS.project],
    ...hookVerb("uninstall"),
  },
  {
    name: say("gancho pre-commit", "hook pre-commit"),
    about: say("juzga un commit, para cualquier agente", "judges a commit, for any agent"),
    flags: PLACE,
    ...hookVerb("preCommit"),
  },
];
