/** What evidence was read from, and whether that is still what is there. */
import { join } from "node:path";
import { collecting } from "../../core/diagnostic.ts";
import { object, writeIndentedJson } from "../../core/json/write.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import type { Notice } from "../../report/model.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { embedded } from "../../app/project/embedded.ts";
import { loadMeasures } from "../../app/project/loading.ts";
import { catalogOf, type Project } from "../../app/project/project.ts";
import { builtInNotes } from "../../app/verdict/notes.ts";
import { nowUtc } from "../../app/system/clock.ts";
import { entryAt, filesUnder, relativePath } from "../../app/system/files.ts";
import { fileSha256, sha256 } from "../../app/system/hash.ts";

const FILE = "archivo:";
const GONE = "ausente";

/** A folder's covers the names and contents of all that is under it and not hidden. */
function fingerprint(path: string): string {
  const entry = entryAt(path, true);
  if (entry && !entry.isDirectory && !entry.isFile) return GONE;
  if (!entry?.isDirectory) return `sha256:${fileSha256(path)}`;
  const files = filesUnder(path, [""], [], false).map((file) => [relativePath(path, file), fileSha256(file)]);
  return `sha256:${sha256(JSON.stringify(files))}`;
}

/** `referente_declarado`, as evidence to keep beside what a sensor read from these paths. */
export function declareReferents({ paths }: { paths: readonly string[] }, context: Context): Notice {
  const root = context.projectRoot();
  const rows = paths.map((path) =>
    object({
      que: FILE + (relativePath(root, path) || "."),
      huella: fingerprint(path),
      cuando: nowUtc(),
      tiene_huella: true,
    })
  );
  return { kind: "notice", exitCode: 0, data: `${writeIndentedJson(object({ referente_declarado: rows }), " ")}\n` };
}

/**
 * Fingerprints again the files that the evidence declares, as `referente_comparado`. The measures that judge it
 * come along even where the base catalog is off: whoever declares a file wants to hear that it changed.
 */
export function compareReferents(project: Project, evidence: Evidence): Project {
  const declared = evidence.relations.get("referente_declarado")!;
  const files = Array.from({ length: declared.length }, (_, row) => declared.fact(row)).filter((fact) =>
    String(fact.get("que")).startsWith(FILE)
  );
  if (files.length === 0 || evidence.relations.has("referente_comparado")) return project;
  const compared = evidence.addRelation("referente_comparado");
  for (const fact of files) {
    const que = fact.get("que") as string;
    const now = collecting([], () => fingerprint(join(project.root, que.slice(FILE.length))));
    compared.addFact(
      object({
        que,
        huella_leida: fact.get("huella") ?? "",
        huella_actual: now ?? GONE,
        cuando_lectura: fact.get("cuando") ?? "",
        cuando_actual: nowUtc(),
      }),
    );
  }
  const sources = embedded("base", ".oracle").filter(({ text }) => builtInNotes(text).tags.includes("referents"));
  const added = [...loadMeasures(sources, project, [])].filter(([id]) => !project.measures.has(id));
  const measures = new Map([...added, ...project.measures]);
  const { inherited, shadows } = project.catalog;
  return {
    ...project,
    measures,
    catalog: catalogOf([...measures.values()], new Set([...inherited, ...added.map(([id]) => id)]), shadows),
  };
}
