import { flag, operand, repeated, required, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { AS_JSON, FILE, ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { PATH } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { COMMENTING, ISSUE, POST, STATE, STATES } from "./input.ts";

const CONTRACT = operand(say("CONTRATO", "CONTRACT"), PATH);

export const github: Plugin = {
  name: "github",
  heading: say("Contratos en GitHub", "Contracts on GitHub"),
  commands: [
    command({
      name: say("gate github comentar", "gate github comment"),
      about: say(
        "publica un veredicto guardado como un comentario de un pull request, y lo actualiza las veces siguientes",
        "posts a saved verdict as one comment on a pull request, and updates it on later runs",
      ),
      group: "guard",
      examples: [say("veredicto.md --pr acme/tienda#12 --publicar", "verdict.md --pr acme/shop#12 --post")],
      page: "github",
      input: {
        path: required(operand(say("VEREDICTO", "VERDICT"), PATH)),
        ...COMMENTING,
      },
      load: async () => (await import("./commands.ts")).comment,
    }),
    command({
      name: say("gate github esbozar", "gate github scaffold"),
      about: say("empieza un contrato a partir de un issue", "starts a contract from an issue"),
      group: "guard",
      examples: [say("tarea.md --issue acme/tienda#7", "task.md --issue acme/shop#7")],
      page: "github",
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
      about: say("abre un sub-issue por cada contrato", "opens a sub-issue for each contract"),
      group: "guard",
      examples: [say("leer.md sumar.md --issue acme/tienda#7", "parse.md total.md --issue acme/shop#7")],
      page: "github",
      input: { paths: required(repeated(CONTRACT)), issue: required(ISSUE), post: POST },
      load: async () => (await import("./commands.ts")).split,
    }),
    command({
      name: say("gate github vincular", "gate github link"),
      about: say("enlaza un contrato y un issue, en los dos sentidos", "links a contract and an issue, both ways"),
      group: "guard",
      examples: [say("tarea.md --issue acme/tienda#7", "task.md --issue acme/shop#7")],
      page: "github",
      input: { path: required(CONTRACT), issue: ISSUE, post: POST },
      load: async () => (await import("./commands.ts")).connect,
    }),
    command({
      name: say("gate github etiquetar", "gate github labels"),
      about: say(
        "pone en el issue de un contrato la etiqueta de su estado",
        "labels a contract's issue with the contract's state",
      ),
      group: "guard",
      examples: [say("tarea.md --publicar", "task.md --post")],
      page: "github",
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
      about: say("lista cada contrato, con su estado y su issue", "lists each contract, with its state and its issue"),
      group: "guard",
      examples: [say("contratos", "contracts")],
      page: "github",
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
