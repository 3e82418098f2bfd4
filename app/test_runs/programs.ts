/** Where a project's own interpreters and runners are. */
import { dirname, join } from "node:path";
import { environmentVariable } from "../system/environment.ts";
import { entryAt, relativePath } from "../system/files.ts";
import type { Files } from "./model.ts";

export interface Program {
  readonly path: string;
  readonly shown?: string;
}

const IS_WINDOWS = Deno.build.os === "windows";
const IN_ENVIRONMENT = IS_WINDOWS ? "Scripts/python.exe" : "bin/python";

/** `folder` and those above it, the nearest first. The root is "". */
export function upFrom(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...upFrom(folderOf(folder))];
}

export function folderOf(path: string): string {
  return dirname(path) === "." ? "" : dirname(path);
}

function installed({ root }: Files, folder: string, places: readonly string[]): Program | undefined {
  const path = upFrom(folder).flatMap((above) => places.map((place) => join(root, above, place)))
    .find((each) => entryAt(each, true));
  return path === undefined ? undefined : { path, shown: relativePath(join(root, folder), path) };
}

export function virtualPython(files: Files, folder: string): Program | undefined {
  const active = environmentVariable("VIRTUAL_ENV");
  if (active && entryAt(join(active, IN_ENVIRONMENT), true)) return { path: join(active, IN_ENVIRONMENT) };
  return installed(files, folder, [".venv", "venv"].map((name) => join(name, IN_ENVIRONMENT)));
}

export function projectPython(files: Files, folder: string): Program {
  return virtualPython(files, folder) ??
    { path: environmentVariable("ORACLE_PYTHON") ?? (IS_WINDOWS ? "python" : "python3") };
}

/** One that the project has not installed is left to `PATH`. */
export function packageProgram(files: Files, folder: string, name: string): Program {
  return installed(files, folder, [`node_modules/.bin/${name}${IS_WINDOWS ? ".cmd" : ""}`]) ?? { path: name };
}
