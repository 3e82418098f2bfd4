import { join } from "node:path";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Notice } from "../../report/model.ts";
import { messages } from "./messages.ts";
import { PROJECT_SCHEMA } from "../../app/project/config.ts";
import { CONFIG_FILE, FOLDERS } from "../../app/project/locate.ts";
import { createFile, entryAt, makeFolder } from "../../app/system/files.ts";

/** Adds what is missing of a project, and touches nothing that is there. */
export function initProject(input: { folder?: string; project?: string }, { lang }: Context): Notice {
  const folder = input.folder ?? input.project ?? ".";
  const folders = [FOLDERS.measures, FOLDERS.cases, FOLDERS.fixtures, FOLDERS.relations].map((names) =>
    names.find((name) => entryAt(join(folder, name))) ?? (lang === "en" ? names.at(-1)! : names[0])
  );
  for (const name of folders) makeFolder(join(folder, name));
  const config = {
    esquema: PROJECT_SCHEMA,
    catalogo_base: true,
    perfiles: [],
    mutacion_de_medidas: lang === "en" ? "all" : "todo",
    ...lang === "en" && { idioma: lang },
  };
  if (!entryAt(join(folder, CONFIG_FILE))) {
    createFile(join(folder, CONFIG_FILE), `${JSON.stringify(config, null, 2)}\n`);
  }
  const made = [...folders.map((name) => `${name}/`), CONFIG_FILE].map((name) => `  · ${name}`);
  return { kind: "notice", exitCode: 0, lines: [messages.initialised(folder), ...made, "", ...messages.nextSteps] };
}
