/** Writes catalogs/embedded.ts, the copy of catalogs/ that travels inside the binary. */
import { fileURLToPath } from "node:url";
import { filesUnder, relativePath } from "../app/system/files.ts";

const folder = fileURLToPath(new URL("../catalogs", import.meta.url));

export function catalogFiles() {
  return Object.fromEntries(
    filesUnder(folder, [".oracle", ".relacion", ".caso", ".txt"], []).map((
      path,
    ) => [relativePath(folder, path), Deno.readTextFileSync(path)]),
  );
}

if (import.meta.main) {
  Deno.writeTextFileSync(
    `${folder}/embedded.ts`,
    "// deno-fmt-ignore-file\n// Generated from the files beside it by `deno task embed`.\n" +
      `export const EMBEDDED: Readonly<Record<string, string>> = ${JSON.stringify(catalogFiles(), null, 2)};\n`,
  );
}
