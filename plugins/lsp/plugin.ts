import { toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { say } from "../../core/diagnostic.ts";

export const lsp: Plugin = {
  name: "lsp",
  commands: [
    command({
      name: say("lsp", "lsp"),
      about: say(
        "el servidor de lenguaje, que da a un editor errores y autocompletado en medidas y casos",
        "the language server, which gives an editor errors and completion in measures and cases",
      ),
      group: "tools",
      examples: [say("--stdio", "--stdio")],
      page: "editor",
      input: {
        stdio: toggle(
          say("stdio", "stdio"),
          say("el único transporte; los editores lo pasan igual", "the only transport; editors pass it anyway"),
        ),
        ...ON_A_PROJECT,
      },
      load: async () => (await import("./server.ts")).serve,
    }),
  ],
};
