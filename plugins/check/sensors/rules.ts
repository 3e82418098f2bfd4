/** What the change does to the rules of each Oracle project in the repository, and to the keys that it trusts. */
import { posix } from "node:path";
import { CONFIG_FILE, FOLDERS } from "../../../app/project/locate.ts";
import { TRUSTED_KEYS_FILE } from "../../../app/system/signing.ts";
import type { Relations, Rows } from "../../../catalogs/check/embedded.ts";
import type { Change } from "../model.ts";

const MEASURE_FILE = new RegExp(`^(?:(.*?)/)??(?:${FOLDERS.measures.join("|")})/.*\\.oracle$`);

export async function changedRules(change: Change): Promise<Rows> {
  const compared = await Promise.all(
    projectsAround(change).map(async (folder) => (await import("./project_rules.ts")).rulesOf(change, folder)),
  );
  return {
    diff_regla: [...addedKeys(change), ...compared.flatMap((rows) => rows.diff_regla ?? [])],
    diff_ilegible: compared.flatMap((rows) => rows.diff_ilegible ?? []),
    diff_sin_mirar: compared.flatMap((rows) => rows.diff_sin_mirar ?? []),
  };
}

/** By their paths at the fork. A folder named `catalogs` is not enough, since other tools have one too. */
function projectsAround({ files, paths }: Change): string[] {
  const changed = files.filter(({ isOfTests }) => !isOfTests).map(({ oldPath }) => oldPath);
  const isConfig = (path: string): boolean => path === CONFIG_FILE || path.endsWith(`/${CONFIG_FILE}`);
  const moved = new Set(files.filter(({ path, oldPath }) => path !== oldPath).map(({ path }) => path));
  const configured = [...changed, ...paths].filter((path) => isConfig(path) && !moved.has(path)).map(posix.dirname);
  const unconfigured = changed.map((path) => MEASURE_FILE.exec(path)).flatMap((found) => found ? found[1] ?? "." : []);
  return [...new Set([...configured, ...unconfigured])]
    .filter((folder) => changed.some((path) => folder === "." || path.startsWith(`${folder}/`)));
}

/** Whoever is trusted from now on can sign the acceptances of later changes. */
function addedKeys(change: Change): Relations["diff_regla"][] {
  const keyOn = (line: string): string | undefined => /^\s*ed25519\s+(\S+)/.exec(line)?.[1];
  const earlier = (change.readBefore(TRUSTED_KEYS_FILE) ?? "").split("\n").flatMap((line) => keyOn(line) ?? []);
  return (change.read(TRUSTED_KEYS_FILE) ?? "").split("\n").flatMap((line, i) => {
    const key = keyOn(line);
    return key === undefined || earlier.includes(key) ? [] : [{
      archivo: TRUSTED_KEYS_FILE,
      linea: i + 1,
      sujeto: line.trim().split(/\s+/).slice(2).join(" ") || key,
      cambio: earlier.length > 0 ? "clave" : "primera_clave",
      detalle: "clave de confianza nueva",
      detalle_en: "new trusted key",
    }];
  });
}
