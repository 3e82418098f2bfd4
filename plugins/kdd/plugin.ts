/** KDD's knowledge bases: nodes, links, the index and task contracts. */
import { flag, operand } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { FOLDER, OBSERVING } from "../../app/plugin/shared_params.ts";
import { PATH } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const kdd: Plugin = {
  name: "kdd",
  commands: [command({
    name: say("kdd", "kdd"),
    about: say(
      "valida una base de conocimiento de KDD, una carpeta de notas y contratos en Markdown: sus nodos, enlaces e índice",
      "validates a KDD knowledge base, a folder of Markdown notes and contracts: its nodes, links and index",
    ),
    group: "check",
    examples: [say("knowledge", "knowledge")],
    page: "kdd",
    input: {
      folder: operand(FOLDER, PATH, say("La base; knowledge si no se dice", "The base; knowledge unless given")),
      contracts: flag(
        say("contratos CARPETA", "contracts FOLDER"),
        PATH,
        say(
          "la carpeta de los contratos; si no, contracts dentro de la base",
          "the contracts' folder; else contracts in the base",
        ),
      ),
      ...OBSERVING,
    },
    load: async () => (await import("./observe.ts")).observeKnowledge,
  })],
};
