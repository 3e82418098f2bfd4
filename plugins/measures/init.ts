import { basename, join } from "node:path";
import type { InputOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { configText } from "../../app/project/config_keys.ts";
import { folderFor } from "../../app/project/layout.ts";
import { CONFIG_FILE } from "../../app/project/locate.ts";
import { absolute, entryAt } from "../../app/system/files.ts";
import { quoted } from "../../app/system/quote.ts";
import { createFile, makeFolder } from "../../app/system/writing.ts";
import type { Notice } from "../../report/model.ts";
import type { INIT } from "./input.ts";
import { messages } from "./messages.ts";

const NEW_FOLDERS = ["measures", "cases", "fixtures", "relations"] as const;

/** Adds what is missing of a project. Of what is there, it only adds sources to `oracle.json`. */
export async function initProject(input: InputOf<typeof INIT>, { lang }: Context): Promise<Notice> {
  const folder = input.folder ?? input.project ?? ".";
  const writeDrafts = input.files.length === 0
    ? undefined
    : await (await import("./drafting/draft.ts")).prepareDrafts(absolute(folder), input, lang);
  const folders = NEW_FOLDERS.map((kind) => basename(folderFor(folder, kind, lang)));
  for (const name of folders) makeFolder(join(folder, name));
  const settings = { catalogo_base: true, perfiles: [], mutacion_de_medidas: lang === "en" ? "all" : "todo" };
  if (!entryAt(join(folder, CONFIG_FILE))) createFile(join(folder, CONFIG_FILE), configText(settings, lang));
  const made = [...folders.map((name) => `${name}/`), CONFIG_FILE].map((name) => `  · ${name}`);
  const steps = writeDrafts?.() ?? messages.nextSteps(absolute(folder) === absolute(".") ? "" : quoted(folder))[lang];
  const lines = [messages.initialised(folder), ...made, "", ...steps];
  return { kind: "notice", exitCode: 0, lines };
}
