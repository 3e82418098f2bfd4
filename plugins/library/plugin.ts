/** Policy libraries: measures and cases that several projects share. */
import { operand, required } from "../../app/plugin/params.ts";
import { BARE, originalVerb, type Plugin } from "../../app/plugin/plugin.ts";
import { FOLDER, PROJECT } from "../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const library: Plugin = {
  name: "library",
  heading: say("Reglas compartidas", "Shared rules"),
  commands: [
    originalVerb({
      name: say("biblioteca nueva", "library new"),
      about: say(
        "crea una biblioteca: medidas y casos que varios proyectos comparten",
        "starts a library: measures and cases that several projects share",
      ),
      group: "rules",
      examples: [say("casa.reglas politicas", "house.rules policies")],
      page: "libraries",
      input: { id: required(operand(say("ID", "ID"), TEXT)), target: operand(FOLDER, PATH) },
      load: async () => (await import("./create.ts")).createLibrary,
    }),
    originalVerb({
      name: say("biblioteca instaladas", "library installed"),
      about: say(
        "lista las bibliotecas que se encuentran, y cuáles usa el proyecto",
        "lists the libraries that can be found, and which of them the project uses",
      ),
      group: "rules",
      examples: [BARE],
      page: "libraries",
      input: { project: PROJECT },
      load: async () => (await import("./installed.ts")).listInstalled,
    }),
    originalVerb({
      name: say("biblioteca verificar", "library verify"),
      about: say(
        "comprueba que los casos de una biblioteca notan cualquier cambio en sus medidas",
        "checks that a library's cases would notice any change to its measures",
      ),
      group: "rules",
      examples: [say("politicas", "policies")],
      page: "libraries",
      input: { folder: required(operand(FOLDER, PATH)) },
      load: async () => (await import("./certify.ts")).verifyLibrary,
    }),
    originalVerb({
      name: say("biblioteca listar", "library list"),
      about: say("verifica una biblioteca, y lista sus medidas", "verifies a library, and lists its measures"),
      group: "rules",
      examples: [say("politicas", "policies")],
      page: "libraries",
      input: { folder: required(operand(FOLDER, PATH)) },
      load: async () => (await import("./certify.ts")).listLibrary,
    }),
  ],
};
