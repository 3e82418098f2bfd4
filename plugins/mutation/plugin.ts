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
      group: "check",
      headline: {
        rank: 2,
        text: say("rompe el código, para ver si los tests lo notan", "break the code, to see if the tests notice"),
      },
      examples: [
        say('--objetivo src --comando "pytest -q"', '--target src --command "pytest -q"'),
        say('--objetivo src --comando "npm test" --desde main', '--target src --command "npm test" --since main'),
      ],
      page: "code-mutation",
      input: MUTATE_CODE,
      factsExitWithVerdict: true,
      load: async () => (await import("./commands.ts")).mutate,
    }),
    command({
      name: say("mutar-codigo unir", "mutate-code merge"),
      about: say(
        "junta en un veredicto los resultados de una corrida repartida con --fragmento",
        "joins into one verdict the results of a run that was split with --shard",
      ),
      group: "check",
      examples: [say("1.json 2.json", "1.json 2.json")],
      page: "code-mutation",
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
