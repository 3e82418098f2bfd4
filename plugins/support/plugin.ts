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
        "versiones y forma del proyecto, sin nada privado",
        "versions and the project's shape, with nothing private",
      ),
      input: { output: OUTPUT, project: PROJECT },
      load: async () => (await import("./diagnostic.ts")).showDiagnostic,
    }),
    originalVerb({
      name: say("reportar", "report"),
      about: say("redacta un reporte de error; no lo envía", "drafts a bug report, and does not send it"),
      input: BUG_REPORT,
      load: async () => (await import("./bug_report.ts")).draftBugReport,
    }),
    originalVerb({
      name: say("censar", "census"),
      about: say("cuenta lo que tienen varios proyectos", "counts what several projects have"),
      input: CENSUS,
      load: async () => (await import("./census.ts")).takeCensus,
    }),
  ],
};
