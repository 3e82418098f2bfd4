/** How files differ from a commit. */
import { basename, dirname, join } from "node:path";
import { absolute, entryAt, shownPath } from "../../app/system/files.ts";
import { changedSince, commitOf, filesAt } from "../../app/system/git.ts";
import { listingOf } from "../../app/system/listing.ts";
import type { Relations } from "../../catalogs/policy/embedded.ts";
import { anyText, textAt } from "./scan_text.ts";
import { redacted } from "./secrets.ts";

type Row = Relations["politica_deriva"];

/** A row for each file under `paths` that git says was changed, added or removed since `ref`. */
export async function driftOfFiles(paths: readonly string[], ref: string): Promise<Row[]> {
  const rows = new Map<string, Row>();
  for (const path of paths.map(absolute)) {
    const [folder, name] = entryAt(path, true)?.isDirectory ? [path, "."] : [dirname(path), basename(path)];
    const commit = await commitOf(folder, ref), before = await filesAt(folder, commit, [name], true);
    // git is silent about a file that it ignores, even one that is named.
    const ignored = name === "." || before.has(name) || entryAt(path)?.isSymlink ? [] : [name];
    // The scan itself says which submodules are not there to be looked at.
    const names = (await changedSince(folder, commit, [name], { isLenient: true })).flatMap((each) =>
      each.endsWith("/") ? [...listingOf(join(folder, each)).files.keys()].sort().map((file) => each + file) : each
    );
    for (const changed of [...names, ...ignored]) {
      const at = join(folder, changed), now = entryAt(at) && textAt(at).text;
      rows.set(at, rowOf(redacted(shownPath(at)), ref, before.get(changed), now));
    }
  }
  return [...rows.values()];
}

function rowOf(archivo: string, ref: string, before?: Uint8Array, now?: string): Row {
  if (now === undefined || !before) return { archivo, linea: 1, ref, cambio: now === undefined ? "borrado" : "nuevo" };
  const [old, current] = [anyText(before), now].map((text) => text.split(/\r?\n/));
  const first = current.findIndex((line, at) => line !== old[at]);
  return { archivo, linea: first < 0 ? current.length : first + 1, ref, cambio: "editado" };
}
