import { diagnostic, diagnosticRows } from "../support/mod.ts";
import { vocabularySensor } from "../manual/mod.ts";
import { commandsOf } from "../../app/plugin/help.ts";
import { HelpPages } from "../../app/plugin/help_pages.ts";
import type { Toolchain } from "../../app/plugin/plugin.ts";
import type { Project } from "../../app/project/project.ts";
import type { Sensors } from "../../core/reflection/relations.ts";
import { wording } from "../../report/text/terminal.ts";

/** The help, the manual and the diagnostic, as relations. */
export async function selfDescription(toolchain: Toolchain, project: Project): Promise<Sensors> {
  const verbs = commandsOf(toolchain);
  const help = new HelpPages(toolchain, "es").page({ kind: "all" }).map((line) => `${wording(line, "es")}  `);
  const document = await diagnostic(project.root);
  return {
    ...vocabularySensor(),
    campo_diagnostico: () => diagnosticRows(document, project),
    verbo_del_cli: () =>
      verbs.map(({ name: { es } }) => {
        const [sustantivo, verbo] = es.includes(" ") ? es.split(" ") : ["proyecto", es];
        return { sustantivo, verbo, nombrado_en_la_ayuda: help.some((line) => line.includes(`oracle ${es}  `)) };
      }),
  };
}
