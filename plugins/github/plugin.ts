import { flag, operand, repeated, required, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { AS_JSON, FILE, ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { PATH } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { COMMENTING, ISSUE, POST, STATE, STATES } from "./input.ts";

const CONTRACT = operand(say("CONTRATO", "CONTRACT"), PATH);

export const github: Plugin = {
  name: "github",
  commands: [
    command({
      name: say("gate github comentar", "gate github comment"),
      about: say(
        "mantiene al día un comentario con un veredicto guardado",
        "keeps one comment up to date with a saved verdict",
      ),
      input: {
        path: required(operand(say("VEREDICTO", "VERDICT"), PATH)),
        ...COMMENTING,
      },
      load: async () => (await import("./commands.ts")).comment,
    }),
    command({
      name: say("gate github esbozar", "gate github scaffold"),
      about: say("empieza un contrato a partir de un issue", "starts a contract from an issue"),
      input: {
        path: operand(FILE, PATH),
        issue: ISSUE,
        saved: flag(
          say("desde-json ARCHIVO", "from-json FILE"),
          PATH,
          say("lee el issue de un archivo, sin gh", "reads the issue from a file, with no gh"),
        ),
      },
      load: async () => (await import("./draft.ts")).scaffold,
    }),
    command({
      name: say("gate github dividir", "gate github decompose"),
      about: say("hace de cada contrato un sub-issue", "makes each contract a sub-issue"),
      input: { paths: required(repeated(CONTRACT)), issue: required(ISSUE), post: POST },
      load: async () => (await import("./commands.ts")).split,
    }),
    command({
      name: say("gate github vincular", "gate github link"),
      about: say("hace que un contrato y un issue se nombren", "makes a contract and an issue name each other"),
      input: { path: required(CONTRACT), issue: ISSUE, post: POST },
      load: async () => (await import("./commands.ts")).connect,
    }),
    command({
      name: say("gate github etiquetar", "gate github labels"),
      about: say("refleja el estado de un contrato en su issue", "shows a contract's state on its issue"),
      input: {
        path: required(CONTRACT),
        state: flag(
          say(`estado ${STATES.join("|")}`, `state ${STATES.join("|")}`),
          STATE,
          say("el estado; si no, el que da el gate", "the state; else the one that the gate gives"),
        ),
        post: POST,
        ...ON_A_PROJECT,
      },
      load: async () => (await import("./commands.ts")).labels,
    }),
    command({
      name: say("gate github estado", "gate github status"),
      about: say("cada contrato, su estado y su issue", "each contract, its state and its issue"),
      input: {
        path: operand(say("RUTA", "PATH"), PATH),
        issue: ISSUE,
        online: toggle(
          say("en-linea", "online"),
          say("trae también las etiquetas, con gh", "also fetches the labels, through gh"),
        ),
        json: AS_JSON,
        ...ON_A_PROJECT,
      },
      load: async () => (await import("./commands.ts")).status,
    }),
  ],
};
