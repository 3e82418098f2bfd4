/** What a user can show to someone else. Nothing here is ever sent anywhere. */
import { originalVerb, type Plugin } from "../../app/plugin/plugin.ts";
import { PROJECT } from "../../app/plugin/shared_params.ts";
import { say } from "../../core/diagnostic.ts";
import { BUG_REPORT, CENSUS, OUTPUT } from "./input.ts";

export const support: Plugin = {
  name: "support",
  commands: [
    originalVerb({
      name: say("diagnostico", "diagnostic"),
      about: say(
        "imprime las versiones y el tamaño del proyecto, sin nada privado, para adjuntar a un reporte",
        "prints the versions and the project's size, with nothing private, to attach to a bug report",
      ),
      group: "tools",
      examples: [say("--salida diagnostico.json", "--output diagnostic.json")],
      page: "authoring",
      soughtAs: ["doctor", "info", "env"],
      input: { output: OUTPUT, project: PROJECT },
      load: async () => (await import("./diagnostic.ts")).showDiagnostic,
    }),
    originalVerb({
      name: say("reportar", "report"),
      about: say(
        "redacta un reporte de un error de Oracle; no lo envía",
        "drafts a report of a bug in Oracle, and does not send it",
      ),
      group: "tools",
      examples: [
        say(
          '--esperado "un rojo" --ocurrido "un verde" --como-se-detecto "a ojo"',
          '--expected "a red" --happened "a green" --detected-by "by eye"',
        ),
      ],
      page: "authoring",
      soughtAs: ["bug"],
      input: BUG_REPORT,
      load: async () => (await import("./bug_report.ts")).draftBugReport,
    }),
    originalVerb({
      name: say("censar", "census"),
      about: say(
        "cuenta las medidas y los casos de varios proyectos",
        "counts the measures and cases of several projects",
      ),
      group: "tools",
      examples: [say("tienda facturas", "shop billing")],
      page: "authoring",
      soughtAs: ["stats"],
      input: CENSUS,
      load: async () => (await import("./census.ts")).takeCensus,
    }),
  ],
};
