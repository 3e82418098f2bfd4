import { operand, repeated, required } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { OBSERVING } from "../../app/plugin/shared_params.ts";
import { PATH } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { ELEMENTS, MUTATE_CODE } from "./input.ts";

export const mutation: Plugin = {
  name: "mutation",
  commands: [
    command({
      name: say("mutar-codigo", "mutate-code"),
      about: say(
        "rompe el código a propósito, para ver si los tests lo notan",
        "breaks the code on purpose, to see if the tests notice",
      ),
      input: MUTATE_CODE,
      factsExitWithVerdict: true,
      load: async () => (await import("./commands.ts")).mutate,
    }),
    command({
      name: say("mutar-codigo unir", "mutate-code merge"),
      about: say(
        "juzga una ronda por los manifiestos de sus fragmentos",
        "judges a round by the manifests of its shards",
      ),
      input: {
        manifests: required(repeated(operand(say("MANIFIESTO", "MANIFEST"), PATH))),
        elements: ELEMENTS,
        ...OBSERVING,
      },
      factsExitWithVerdict: true,
      load: async () => (await import("./commands.ts")).merge,
    }),
  ],
};
