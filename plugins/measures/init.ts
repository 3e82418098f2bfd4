import { join } from "node:path";
import type { InputOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { PROJECT_SCHEMA } from "../../app/project/config.ts";
import { CONFIG_FILE, FOLDERS } from "../../app/project/locate.ts";
import { absolute, entryAt } from "../../app/system/files.ts";
import { createFile, makeFolder } from "../../app/system/writing.ts";
import type { Notice } from "../../report/model.ts";
import type { INIT } from "./input.ts";
import { messages } from "./messages.ts";

/** Adds what is missing of a project. Of what is there, it only adds sources to `oracle.json`. */
export async function initProject(input: InputOf<typeof INIT>, { lang }: Context): Promise<Notice> {
  const folder = input.folder ?? input.project ?? ".";
  const writeDrafts = input.files.length === 0
    ? undefined
    : await (await import("./drafting/draft.ts")).prepareDrafts(absolute(folder), input, lang);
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
  const lines = [messages.initialised(folder), ...made, "", ...writeDrafts?.() ?? messages.nextSteps];
  return { kind: "notice", exitCode: 0, lines };
}
