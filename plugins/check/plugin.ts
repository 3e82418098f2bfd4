import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { say } from "../../core/diagnostic.ts";
import { CHECK_INPUT, REPLAY_INPUT } from "./input.ts";
import { ACCEPT_INPUT, COMMENT_INPUT } from "./review/input.ts";

export const check: Plugin = {
  name: "check",
  commands: [
    command({
      name: say("comprobar", "check"),
      about: say("dice si este cambio se ganó su verde", "says whether this change earned its green"),
      input: CHECK_INPUT,
      tool: {
        name: "check_change",
        description: "Says whether the work tree earned its green against its base: runs the old and the new tests " +
          "on each other's code, mutates what changed, and reads the diff. Each finding has its proof.",
        effect: "runs",
        takes: { base: "base", quick: "isQuick", budget_seconds: "budget" },
      },
      load: async () => (await import("./command.ts")).checkChange,
    }),
    command({
      name: say("comprobar repetir", "check replay"),
      about: say("repite la corrida que prueba un hallazgo", "runs again what proves a finding"),
      input: REPLAY_INPUT,
      load: async () => (await import("./runs/replay.ts")).replay,
    }),
    command({
      name: say("comprobar aceptar", "check accept"),
      about: say("acepta un hallazgo de este cambio, con un motivo", "accepts a finding of this change, with a reason"),
      input: ACCEPT_INPUT,
      load: async () => (await import("./review/accept.ts")).accept,
    }),
    command({
      name: say("comprobar comentar", "check comment"),
      about: say("mantiene al día un comentario con el informe", "keeps one comment up to date with the report"),
      input: COMMENT_INPUT,
      load: async () => (await import("../github/mod.ts")).commentOnChange,
    }),
  ],
  tools: async () => [(await import("./tool.ts")).READ_CHANGE],
};
