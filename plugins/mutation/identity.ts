/** Everything that a round's results depend on. Only rounds of one identity share results. */
import { join } from "node:path";
import type { Entry } from "../../app/copies/tree.ts";
import { EQUIVALENTS_FILES } from "../../app/project/locate.ts";
import { entryAt } from "../../app/system/files.ts";
import { fileSha256, sha256 } from "../../app/system/hash.ts";
import { VERSION } from "../../app/version.ts";
import { canonicalJson } from "../../core/differential/fixture.ts";
import { readJson } from "../../core/json/read.ts";
import type { Plan } from "./model.ts";
import type { Prepared } from "./prepared.ts";

export type Identity = ReturnType<typeof identityOf>;

export function fingerprint(value: unknown): string {
  return sha256(canonicalJson(readJson(JSON.stringify(value))));
}

export function identityOf({ harness, chosen, reasons, isPartial }: Prepared, plan: Plan) {
  const { shard = [1, 1], skipsCoverage, isFresh } = plan;
  const { original, snapshot, targets, command, cwd, limits } = harness;
  const sources = new Set(targets.map(({ path }) => path));
  const others = [...snapshot.entries].filter(([path]) => !sources.has(path) && !EQUIVALENTS_FILES.includes(path));
  const sites = chosen.map(({ id, site }) => [id, site.text]);
  return {
    raiz: original.root,
    fuentes: targets.map(({ path, sha256 }) => ({ ruta: path, sha256 })),
    dependencias: others.flatMap(([ruta, entry]) =>
      entry.kind === "folder" ? [] : [{ ruta, sha256: hashOf(join(snapshot.root, ruta), entry) }]
    ),
    comando: [command].flat(),
    carpeta: cwd,
    equivalentes: Object.fromEntries(reasons),
    timeout: limits.seconds,
    codigos_fallo_tests: limits.failureCodes,
    limite_salida: limits.outputKiB * 1024,
    limite_memoria: limits.memoryMiB * 2 ** 20,
    parcial: isPartial,
    cobertura: !skipsCoverage,
    proceso_nuevo: isFresh || undefined,
    // Those that were chosen before the shard was taken.
    sitios: { total: sites.length, sha256: sha256(JSON.stringify(sites)) },
    fragmento: shard,
    motor_sha256: sha256(`oracle ${VERSION}`),
  };
}

/** Installed packages count by their names and versions. */
function hashOf(path: string, entry: Entry): string {
  if (entryAt(path, true)?.isFile) return fileSha256(path);
  if (entry.kind !== "link" || !entry.isInstalled) return sha256(entry.kind === "link" ? entry.to : "");
  if (entryAt(join(path, "package.json"))) return fileSha256(join(path, "package.json"));
  const names = (folder: string): string[] =>
    entryAt(folder, true)?.isDirectory ? [...Deno.readDirSync(folder)].map(({ name }) => name).sort() : [];
  const pythons = ["Lib", ...names(join(path, "lib")).map((name) => join("lib", name))];
  const installed = [...names(path), ...pythons.flatMap((folder) => names(join(path, folder, "site-packages")))];
  return sha256(installed.filter((name) => name !== "__pycache__").join("\n"));
}

/** The keys that differ, and under those of files, the files. */
export function differences(a: Identity, b: Identity, ignored: readonly (keyof Identity)[] = []): string[] {
  const keys = (Object.keys(b) as (keyof Identity)[]).filter((key) => !ignored.includes(key));
  return keys.filter((key) => JSON.stringify(a[key]) !== JSON.stringify(b[key])).map((key) => {
    if ((key !== "fuentes" && key !== "dependencias") || !Array.isArray(a[key])) return key;
    const [before, after] = [a, b].map((each) => new Map(each[key].map(({ ruta, sha256 }) => [ruta, sha256])));
    const files = [...new Set([...before.keys(), ...after.keys()])].filter((path) =>
      before.get(path) !== after.get(path)
    );
    return `${key} (${files.slice(0, 5).join(", ")}${files.length > 5 ? ", …" : ""})`;
  });
}
