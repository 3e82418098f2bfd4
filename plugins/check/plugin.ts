import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { say } from "../../core/diagnostic.ts";
import { CHECK_INPUT } from "./input.ts";

export const check: Plugin = {
  name: "check",
  commands: [
    command({
      name: say("comprobar", "check"),
      about: say("dice si este cambio se ganó su verde", "says whether this change earned its green"),
      input: CHECK_INPUT,
      load: async () => (await import("./command.ts")).checkChange,
    }),
  ],
};
