import { say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

const REFERENCE = say("DUEÑO/REPO#N", "OWNER/REPO#N");

export const GITHUB_FLAGS = {
  post: {
    name: say("publicar", "post"),
    about: say("lo hace, con gh; si no, muestra lo que haría", "does it, through gh; else shows what it would do"),
  },
  online: {
    name: say("en-linea", "online"),
    about: say("trae también las etiquetas, con gh", "also fetches the labels, through gh"),
  },
  issue: { name: say("issue", "issue"), value: REFERENCE, about: say("el issue, o su URL", "the issue, or its URL") },
  pr: {
    name: say("pr", "pr"),
    value: REFERENCE,
    about: say("el pull request, o su URL", "the pull request, or its URL"),
  },
  key: {
    name: say("marca", "marker"),
    value: say("NOMBRE", "NAME"),
    about: say("distingue este comentario de otros de Oracle", "tells this comment apart from others of Oracle's"),
  },
  fromJson: {
    name: say("desde-json", "from-json"),
    value: say("ARCHIVO", "FILE"),
    about: say("lee el issue de un archivo, sin gh", "reads the issue from a file, with no gh"),
  },
  state: {
    name: say("estado", "state"),
    value: say(
      "drafted|ready|gate-passed|in-review|escalated|needs-split",
      "drafted|ready|gate-passed|in-review|escalated|needs-split",
    ),
    about: say("el estado; si no, el que da el gate", "the state; else the one that the gate gives"),
  },
} as const satisfies Record<string, Flag>;

const { post, online, issue, pr, key, fromJson, state } = GITHUB_FLAGS;
const verbs = (): Promise<typeof import("../verbs/github.ts")> => import("../verbs/github.ts");

export const GITHUB_VERBS: readonly Verb[] = [
  {
    name: say("gate github comentar", "gate github comment"),
    operands: say("VEREDICTO", "VERDICT"),
    about: say(
      "mantiene al día un comentario con un veredicto guardado",
      "keeps one comment up to date with a saved verdict",
    ),
    flags: [pr, key, post],
    failureExit: 2,
    load: async () => ({ run: (await verbs()).comment }),
  },
  {
    name: say("gate github esbozar", "gate github scaffold"),
    operands: say("[ARCHIVO]", "[FILE]"),
    about: say("empieza un contrato a partir de un issue", "starts a contract from an issue"),
    flags: [issue, fromJson],
    failureExit: 2,
    load: async () => ({ run: (await verbs()).scaffold }),
  },
  {
    name: say("gate github dividir", "gate github decompose"),
    operands: say("CONTRATO...", "CONTRACT..."),
    about: say("hace de cada contrato un sub-issue", "makes each contract a sub-issue"),
    flags: [issue, post],
    failureExit: 2,
    load: async () => ({ run: (await verbs()).split }),
  },
  {
    name: say("gate github vincular", "gate github link"),
    operands: say("CONTRATO", "CONTRACT"),
    about: say("hace que un contrato y un issue se nombren", "makes a contract and an issue name each other"),
    flags: [issue, post],
    failureExit: 2,
    load: async () => ({ run: (await verbs()).connect }),
  },
  {
    name: say("gate github etiquetar", "gate github labels"),
    operands: say("CONTRATO", "CONTRACT"),
    about: say("refleja el estado de un contrato en su issue", "shows a contract's state on its issue"),
    flags: [state, post, ...PROJECT_FLAGS],
    failureExit: 2,
    load: async () => ({ run: (await verbs()).labels }),
  },
  {
    name: say("gate github estado", "gate github status"),
    operands: say("[RUTA]", "[PATH]"),
    about: say("cada contrato, su estado y su issue", "each contract, its state and its issue"),
    flags: [issue, online, FLAGS.json, ...PROJECT_FLAGS],
    failureExit: 2,
    load: async () => ({ run: (await verbs()).status }),
  },
];
