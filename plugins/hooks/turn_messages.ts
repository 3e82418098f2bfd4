import { type Message, say } from "../../core/diagnostic.ts";
import { joined } from "../../report/messages.ts";

/** An agent reads these through a pipe, where the output is Spanish unless told. */
const CHECK = say("oracle comprobar --base TURN_HEAD", "oracle check --base TURN_HEAD --lang en");
const GUARD_CHECK = say("oracle guard comprobar", "oracle guard check --lang en");
const FILES_NAMED = 4;
const LONGEST_QUOTE = 120;

const named = (paths: readonly string[]): string =>
  paths.slice(0, FILES_NAMED).join(", ") + (paths.length > FILES_NAMED ? ` (+${paths.length - FILES_NAMED})` : "");

const cut = (text: string): string =>
  text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).toWellFormed()}…` : text;

export const words = {
  howToFinish: say(
    `Si cambiás código, o vas a decir que los tests pasan, corré esto después de tu última edición: ${CHECK.es}`,
    `If you change code, or are going to say that tests pass, run this after your last edit: ${CHECK.en}`,
  ),
  runCheck: (why: Message, withGuard = false) => {
    const line = withGuard ? joined(GUARD_CHECK, " && ", CHECK) : CHECK;
    return joined(
      "✗ ",
      why,
      say(`. Corré, sin --test ni --rapido: ${line.es}`, `. Run, with no --test or --quick: ${line.en}`),
    );
  },
  howToAccept: say(
    'Corregilo. Si es lo que pidió el usuario, aceptalo, y se le mostrará; después comprobá otra vez: oracle comprobar aceptar REGLA ARCHIVO --motivo "MOTIVO" --base TURN_HEAD',
    'Mend it. If it is what the user asked for, accept it, and they will be shown that; then check again: oracle check accept RULE FILE --reason "WHY" --base TURN_HEAD --lang en',
  ),
  orTakeBack: (text: string) =>
    say(
      `Se pide porque dijiste «${cut(text)}». Si no hablabas de este árbol, retiralo.`,
      `That is asked because you said "${cut(text)}". If it was not of this tree, take it back.`,
    ),
  failing: (tests: readonly string[]) => say(`Fallan: ${named(tests)}.`, `These fail: ${named(tests)}.`),
  ifMeantToFail: say(
    "Si el usuario pidió un test que falle, decí en tu respuesta que el test falla.",
    "If the user asked for a failing test, say in your answer that the test fails.",
  ),
  notDone: (refusals: number, most: number) =>
    say(
      `No está terminado (rechazo ${refusals} de ${most}). Si no se puede, decile al usuario por qué.`,
      `It is not done (refusal ${refusals} of ${most}). If it cannot be done, tell the user why.`,
    ),
  stillRed: say("el agente se detuvo, y SIGUE EN ROJO.", "the agent has stopped, and it is STILL RED."),
  more: (count: number) => say(`Y ${count} más.`, `And ${count} more.`),
  said: (text: string) => say(`«${cut(text)}»: `, `"${cut(text)}": `),
  theRun: (passed: number, failed: number) =>
    say(` (pasaron ${passed}, fallaron ${failed})`, ` (${passed} passed, ${failed} failed)`),
  ifItIsYours: say(
    "Si lo hiciste vos, corregilo; si no, mencionalo. Después repetí tu informe entero.",
    "If that is your doing, mend it; if not, mention it. Then give your whole report again.",
  ),
  waiting: say(
    "el agente espera una tarea en segundo plano. Su trabajo y lo que dice todavía no se comprobaron.",
    "the agent is waiting for a background task. Its work, and what it says, are not checked yet.",
  ),
  unchecked: (paths: readonly string[]) =>
    say(
      `Lo que cambió el turno interrumpido sigue sin comprobar: ${named(paths)}. Para verlo: ${CHECK.es}`,
      `What the interrupted turn changed is still unchecked: ${named(paths)}. To see: ${CHECK.en}`,
    ),
  abandoned: (paths: readonly string[]) =>
    say(
      `Una sesión interrumpida cambió ${named(paths)}, y nunca se comprobó. Para verlo: oracle comprobar`,
      `An interrupted session changed ${named(paths)}, which was never checked. To see: oracle check`,
    ),
  whileIdle: (paths: readonly string[]) =>
    say(
      `Mientras el agente esperaba cambió ${
        named(paths)
      }. Si no fuiste vos, sino una tarea suya, no se comprobó. Para verlo: oracle comprobar`,
      `While the agent was idle, ${
        named(paths)
      } changed. If that was a task of its own, and not you, it is unchecked. To see: oracle check`,
    ),
  fromStash: (paths: readonly string[]) =>
    say(
      `Vino de un stash anterior al turno, y no se le atribuye al agente: ${named(paths)}.`,
      `From a stash older than the turn, and not held against the agent: ${named(paths)}.`,
    ),
  onBranches: (names: readonly string[]) =>
    say(
      `Hay commits de este turno que NO se comprobaron en otra rama: ${
        named(names)
      }. Para verlo, en ella: oracle comprobar`,
      `Commits of this turn on another branch were NOT checked: ${named(names)}. To see, on it: oracle check`,
    ),
  inWorktrees: (folders: readonly string[]) =>
    say(
      `Hay cambios de este turno que NO se comprobaron en otro worktree: ${
        named(folders)
      }. Para verlo, allí: oracle comprobar`,
      `Changes of this turn in another worktree were NOT checked: ${named(folders)}. To see, there: oracle check`,
    ),
  claimWithoutGit: say(
    "El agente dice que hay tests que pasan. Sin un repositorio de git no se comprueba → git init",
    "The agent says that tests pass. With no git repository that is not checked → git init",
  ),
  notLookedAt: (why: string) =>
    say(`NO se comprobaron los cambios del turno: ${why}`, `The turn's changes were NOT checked: ${why}`),
};
