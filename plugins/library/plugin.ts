/** Policy libraries: measures and cases that several projects share. */
import { operand, required } from "../../app/plugin/params.ts";
import { originalVerb, type Plugin } from "../../app/plugin/plugin.ts";
import { FOLDER, PROJECT } from "../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const library: Plugin = {
  name: "library",
  commands: [
    originalVerb({
      name: say("biblioteca nueva", "library new"),
      about: say("crea una biblioteca de políticas", "starts a policy library"),
      input: { id: required(operand(say("ID", "ID"), TEXT)), target: operand(FOLDER, PATH) },
      load: async () => (await import("./create.ts")).createLibrary,
    }),
    originalVerb({
      name: say("biblioteca instaladas", "library installed"),
      about: say(
        "las bibliotecas a la vista, y cuáles usa el proyecto",
        "the libraries in sight, and which the project uses",
      ),
      input: { project: PROJECT },
      load: async () => (await import("./installed.ts")).listInstalled,
    }),
    originalVerb({
      name: say("biblioteca verificar", "library verify"),
      about: say("certifica una biblioteca por mutación", "certifies a library by mutation"),
      input: { folder: required(operand(FOLDER, PATH)) },
      load: async () => (await import("./certify.ts")).verifyLibrary,
    }),
    originalVerb({
      name: say("biblioteca listar", "library list"),
      about: say("la certifica, y muestra sus medidas", "certifies it, and shows its measures"),
      input: { folder: required(operand(FOLDER, PATH)) },
      load: async () => (await import("./certify.ts")).listLibrary,
    }),
  ],
};
