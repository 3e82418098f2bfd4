/** What Oracle says of itself. */
import { flag, operand, required, toggle } from "../../app/plugin/params.ts";
import { BARE, command, originalVerb, type Plugin } from "../../app/plugin/plugin.ts";
import { oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const manual: Plugin = {
  name: "manual",
  commands: [
    originalVerb({
      name: say("manual", "manual"),
      about: say(
        "imprime la referencia del lenguaje de las reglas y de los verbos, entera o de un tema",
        "prints the reference for the language of rules and for the verbs, whole or on one topic",
      ),
      group: "tools",
      examples: [say("operadores", "operators"), say("--html > manual.html", "--html --lang en > manual.html")],
      page: "language",
      soughtAs: ["man", "docs", "reference", "referencia"],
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
      about: say(
        "imprime un script que completa verbos y opciones con Tab",
        "prints a script that completes verbs and options on Tab",
      ),
      group: "tools",
      examples: [
        say(
          "bash > ~/.local/share/bash-completion/completions/oracle",
          "bash --lang en > ~/.local/share/bash-completion/completions/oracle",
        ),
        say("fish > ~/.config/fish/completions/oracle.fish", "fish --lang en > ~/.config/fish/completions/oracle.fish"),
      ],
      soughtAs: ["autocomplete"],
      input: {
        shell: required(operand(say("bash|zsh|fish", "bash|zsh|fish"), oneOf({ bash: [], zsh: [], fish: [] }))),
      },
      load: async () => (await import("./completion.ts")).completionScript,
    }),
    originalVerb({
      name: say("version", "version"),
      aliases: ["-V"],
      about: say(
        "imprime las versiones del programa y del lenguaje de las reglas",
        "prints the versions of the program and of the language of rules",
      ),
      group: "tools",
      examples: [BARE],
      soughtAs: ["v"],
      input: {},
      load: async () => (await import("./version.ts")).showVersion,
    }),
  ],
};
