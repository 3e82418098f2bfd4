/** Writes the copies of catalogs/ that travel inside the binary: one for all projects, and one in each plugin's folder. */
import { fileURLToPath } from "node:url";
import { PROFILE_CATALOGS } from "../app/project/profiles.ts";
import { entryAt, filesUnder, relativePath } from "../app/system/files.ts";

const folder = fileURLToPath(new URL("../catalogs", import.meta.url));
const FOR_PROJECTS = ["macros", "base", ...Object.values(PROFILE_CATALOGS).flat()];

/** The text of each generated module, by its path from catalogs/. */
export function embeddedModules(): Map<string, string> {
  const groups = Map.groupBy(
    filesUnder(folder, [".oracle", ".relacion", ".caso", ".txt"], []).map((path) => relativePath(folder, path)),
    (path) => FOR_PROJECTS.includes(path.split("/")[0]) ? "embedded.ts" : path.replace(/\/.*/, "/embedded.ts"),
  );
  return new Map([...groups].map(([module, paths]) => {
    const files = Object.fromEntries(paths.map((path) => [path, Deno.readTextFileSync(`${folder}/${path}`)]));
    return [
      module,
      "// deno-fmt-ignore-file\n// Generated from the files beside it by `deno task embed`.\n" +
      `export const EMBEDDED: Readonly<Record<string, string>> = ${JSON.stringify(files, null, 2)};\n`,
    ];
  }));
}

if (import.meta.main) {
  for (const [module, text] of embeddedModules()) {
    const path = `${folder}/${module}`;
    if (!entryAt(path) || Deno.readTextFileSync(path) !== text) Deno.writeTextFileSync(path, text);
  }
}
