import { dirname, join } from "node:path";
import { environmentVariable } from "../system/environment.ts";
import { absolute, entryAt } from "../system/files.ts";
import { Refusal } from "../refusal.ts";
import { messages } from "./messages.ts";

/** The names that each of a project's folders may have. */
export const FOLDERS = {
  measures: ["catalogos", "catalogs"],
  cases: ["corpus"],
  relations: ["relaciones", "relations"],
  macros: ["macros"],
  requirements: ["requisitos", "requirements"],
  fixtures: ["diferencial", "differential"],
} as const;

export const CONFIG_FILE = "oracle.json";

/** The mutants of code that no test could kill. */
export const EQUIVALENTS_FILES: readonly string[] = ["equivalentes.json", "equivalents.json"];

export function isProject(folder: string): boolean {
  return [CONFIG_FILE, ...FOLDERS.measures].some((name) => entryAt(join(folder, name)));
}

/** The nearest project at or above `start`. */
export function projectAround(start: string): string | undefined {
  for (let folder = absolute(start);; folder = dirname(folder)) {
    if (isProject(folder)) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

export function namedProject(flag: string | undefined): string | undefined {
  return flag ?? environmentVariable("ORACLE_PROYECTO") ?? environmentVariable("ORACLE_PROJECT");
}

/** The folder that was named, or else the nearest project from the current folder up. */
export function locateProject(named: string | undefined): string {
  const root = named === undefined ? projectAround(".") : isProject(named) ? absolute(named) : undefined;
  if (root === undefined) throw new Refusal("sin_proyecto", messages.noProject(named ?? absolute(".")));
  return root;
}
