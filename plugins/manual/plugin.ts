/** What Oracle says of itself. */
import { flag, operand, required, toggle } from "../../app/plugin/params.ts";
import { command, originalVerb, type Plugin } from "../../app/plugin/plugin.ts";
import { oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const manual: Plugin = {
  name: "manual",
  commands: [
    originalVerb({
      name: say("manual", "manual"),
      about: say("la referencia del lenguaje y de los verbos", "the reference for the language and the verbs"),
      input: {
        topic: operand(say("TEMA", "TOPIC"), TEXT),
        html: toggle(say("html", "html"), say("como una página", "as one page")),
        man: toggle(say("man", "man"), say("como una página de man", "as a man page")),
        manFolder: flag(
          say("instalar-man CARPETA", "install-man FOLDER"),
          PATH,
          say(
            "escribe oracle(1) y un oracle-<tema>(7) por tema",
            "writes oracle(1), and an oracle-<topic>(7) for each topic",
          ),
        ),
      },
      exits: { uso_invalido: 2 },
      load: async () => (await import("./manual.ts")).showManual,
    }),
    command({
      name: say("completar", "completion"),
      about: say("el autocompletado para una shell", "completion for a shell"),
      input: {
        shell: required(operand(say("bash|zsh|fish", "bash|zsh|fish"), oneOf({ bash: [], zsh: [], fish: [] }))),
      },
      load: async () => (await import("./completion.ts")).completionScript,
    }),
    originalVerb({
      name: say("version", "version"),
      aliases: ["-V"],
      about: say(
        "las versiones del programa, del álgebra y de la sintaxis",
        "the versions of the program, the algebra and the syntax",
      ),
      input: {},
      load: async () => (await import("./version.ts")).showVersion,
    }),
  ],
};
