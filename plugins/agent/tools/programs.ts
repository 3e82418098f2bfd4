import { join } from "node:path";
import { pathFolders } from "../../../app/sandbox/tools.ts";
import { entryAt } from "../../../app/system/files.ts";

const ENDING = Deno.build.os === "windows" ? ".exe" : "";

/** The first of these that is on the PATH. */
export function findProgram(names: readonly string[]): string | undefined {
  return names.flatMap((name) => pathFolders().map((folder) => join(folder, name + ENDING)))
    .find((path) => entryAt(path, true)?.isFile);
}
