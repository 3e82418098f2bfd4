/** The projects' rules, beside those of the baseline. */
import { join } from "node:path";
import { join as joinNames } from "node:path/posix";
import {
  type EarlierRules,
  earlierRules,
  type RuleChange,
  ruleChanges,
  watchedPaths,
} from "../../../app/changes/run.ts";
import { CONFIG_FILE } from "../../../app/project/locate.ts";
import { openProject, type Project } from "../../../app/project/project.ts";
import type { Relations } from "../../../catalogs/guard/embedded.ts";
import { relativePath } from "../../../app/system/files.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { listed } from "../../../report/messages.ts";
import { detailOf } from "../judge.ts";
import type { Guard } from "../model.ts";
import { type Baseline, ruleFiles } from "../store/baseline.ts";
import { contentHash } from "../store/snapshot.ts";

export function changedRuleFiles(root: string, { rules }: Baseline, folder: string): string[] {
  const paths = new Set([...Object.keys(rules[folder]), ...ruleFiles(root, folder)]);
  return [...paths].filter((path) => (rules[folder][path] ?? "") !== contentHash(join(root, path)));
}

function rulesAt(baseline: Baseline, folder: string, project: Project): Promise<EarlierRules> {
  const prefix = folder === "." ? "" : `${folder}/`;
  const files = Object.entries(baseline.rules[folder]).map(([path, hash]) =>
    [path.slice(prefix.length), baseline.read(hash)] as const
  );
  return earlierRules(project, new Map(files), prefix);
}

/** A folder's project with the shadows and measures of the baseline, so that the work cannot change its own judge. */
export async function approvedProject(
  { root, open = {} }: Guard,
  baseline: Baseline,
  folder = ".",
): Promise<Project | undefined> {
  if (Object.keys(baseline.rules[folder]).length === 0) return undefined;
  const project = await openProject(join(root, folder), open);
  if (changedRuleFiles(root, baseline, folder).length === 0) return project;
  try {
    const { config, ownNames, measures } = await rulesAt(baseline, folder, project);
    return {
      ...project,
      config,
      ownNames,
      ownMeasures: [...measures.values()],
      measures: new Map([...project.measures, ...measures]),
    };
  } catch (error) {
    project.close();
    throw error;
  }
}

/** `changed` is all that differs in the tree. A project is loaded only if something of its own may have. */
export async function ruleRows(
  guard: Guard,
  baseline: Baseline,
  changed: readonly string[],
): Promise<Relations["guardia_regla"][]> {
  const rows: Relations["guardia_regla"][] = [];
  for (const [folder, hashes] of Object.entries(baseline.rules)) {
    const edited = changedRuleFiles(guard.root, baseline, folder);
    const inside = changed.filter((path) => folder === "." || path.startsWith(`${folder}/`));
    if (edited.length === 0 && (inside.length === 0 || Object.keys(hashes).length === 0)) continue;
    // One that does not load, with its rules untouched, was so before the work.
    using project = await openProject(join(guard.root, folder), guard.open ?? {})
      .catch((error) => edited.length > 0 ? Promise.reject(error) : undefined);
    if (project) rows.push(...await rowsOf(guard, baseline, folder, project, edited, inside));
  }
  return rows;
}

async function rowsOf(
  { root }: Guard,
  baseline: Baseline,
  folder: string,
  project: Project,
  edited: readonly string[],
  changed: readonly string[],
): Promise<Relations["guardia_regla"][]> {
  const earlier = await rulesAt(baseline, folder, project);
  const watched = watchedPaths(project);
  const dependencies = changed.filter((path) =>
    watched.some((each) => `${path}/`.startsWith(joinNames(folder, each, "/")))
  );
  const fileOf = ({ id, kind, file }: RuleChange): string => {
    if (kind === "dependencia" || kind === "no_carga") return id;
    const own = file ? relativePath(root, file) : earlier.measures.get(id)?.document.file;
    const isSetting = ["sombra", "equivalente", "catalogo"].includes(kind);
    const named = isSetting ? joinNames(folder, CONFIG_FILE) : own;
    return edited.find((path) => path === named) ?? edited.find((path) => path.includes(id)) ??
      edited.find((path) => /(^|\/)macros\//.test(path)) ?? named ?? edited[0];
  };
  // An earlier measure that was broken already has nothing to lose.
  const changes = ruleChanges(project, earlier, dependencies).filter(({ kind }) =>
    kind !== "no_carga" || edited.length > 0
  );
  return changes.map((change) => ({
    archivo: fileOf(change),
    linea: 1,
    sujeto: change.id,
    cambio: change.kind,
    actual: sha256(change.kind + contentHash(join(root, fileOf(change)))),
    ...detailOf(listed([change.message, ...change.details?.slice(0, 1) ?? []], ": ")),
  }));
}
