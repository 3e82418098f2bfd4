/** What a project changes in the gate: shadows on its measures, measures in their place, and more on its relations. */
import { join } from "node:path";
import { EARLIER_PATHS, earlierRules } from "../../app/changes/run.ts";
import { parseConfig, readConfig } from "../../app/project/config.ts";
import { CONFIG_FILE, FOLDERS } from "../../app/project/locate.ts";
import type { Project } from "../../app/project/project.ts";
import { leadsInside } from "../../app/system/containment.ts";
import { decodeText } from "../../app/system/encoding.ts";
import { absolute, shownPath } from "../../app/system/files.ts";
import { changedSince, filesAt } from "../../app/system/git.ts";
import { sha256 } from "../../app/system/hash.ts";
import { notesById } from "../../app/verdict/measures.ts";
import { CATALOG } from "../../catalogs/gate/embedded.ts";
import { canonicalForm } from "../../core/english/measure.ts";
import { writeJson } from "../../core/json/write.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { canonicalMeasure } from "../../core/names.ts";

/** A measure that only warns changes no verdict, so nobody need approve a change to it. */
function isBuiltIn(id: string): boolean {
  const notes = notesById(CATALOG).get(id);
  return notes !== undefined && notes.red !== "warns";
}

function bearsOnTheGate(measure: Measure): boolean {
  return isBuiltIn(measure.id) ||
    relationsRead(canonicalForm(measure)).some((name) => Object.hasOwn(CATALOG.relations, name));
}

export function isAdjustment(term: string): boolean {
  return /^(sombra|medida):/.test(term);
}

/** Of what it judges, which a name that the project takes can change while its text stays the same. */
function hashOf(measure: Measure): string {
  return sha256(writeJson(canonicalForm(measure).tree));
}

/** By `sombra:ID` or `medida:ID`. */
export function adjustmentsOf(project: Project | undefined): Record<string, string> {
  const own = (project?.ownMeasures ?? []).map(({ value }) => value).filter(bearsOnTheGate);
  return Object.fromEntries([
    ...own.map((measure) => [`medida:${measure.id}`, hashOf(measure)]),
    ...[...project?.config.shadows ?? []].filter(([id]) => isBuiltIn(id) || own.some((each) => each.id === id))
      .map(([id, { cota }]) => [`sombra:${id}`, `cota ${cota ?? "∞"}`]),
  ]);
}

export function fileOfAdjustment(project: Project | undefined, term: string): string {
  const measure = project?.ownMeasures.find(({ value }) => term === `medida:${value.id}`);
  return measure?.document.file ?? shownPath(join(project?.root ?? "", CONFIG_FILE));
}

/** The project without its shadows and measures under the ids that `isDropped` picks. */
export function without(project: Project, isDropped: (id: string, kind: "sombra" | "medida") => boolean): Project {
  const shadows = new Map([...project.config.shadows].filter(([id]) => !isDropped(id, "sombra")));
  const ownMeasures = project.ownMeasures.filter(({ value }) => !isDropped(value.id, "medida"));
  return { ...project, config: { ...project.config, shadows }, ownMeasures };
}

/** The project less each shadow that `commit` lacks, and each stand-in for a built-in measure that changed since. */
export async function asOf(project: Project, root: string, commit: string, replaces = isBuiltIn): Promise<Project> {
  if (!leadsInside(root, project.root)) return project;
  const bytes = (await filesAt(project.root, commit, [CONFIG_FILE])).get(CONFIG_FILE);
  const written = await (bytes ? parseConfig({ file: CONFIG_FILE, text: decodeText(bytes) }) : readConfig(undefined));
  // What an English name meant at `commit` depends on all the rules that the project had then.
  const needsAll = [...written.shadows.keys()].some((id) => canonicalMeasure(id) !== id) ||
    project.ownMeasures.some(({ value }) => replaces(value.id));
  const earlier = needsAll
    ? await earlierRules(project, await filesAt(project.root, commit, EARLIER_PATHS), "")
    : undefined;
  const before = (earlier?.config ?? written).shadows;
  const committed = await filesAt(project.root, commit, FOLDERS.measures);
  const changed = await changedSince(project.root, commit, [...FOLDERS.measures, ...FOLDERS.macros]);
  const macrosChanged = changed.some((path) => FOLDERS.macros.some((folder) => path.startsWith(`${folder}/`)));
  const unchanged = [...committed.keys()].filter((path) => !macrosChanged && !changed.includes(path));
  const kept = unchanged.map((path) => join(project.root, path));
  return without(project, (id, kind) => {
    if (kind === "sombra") return !before.has(id) || before.get(id)!.cota !== project.config.shadows.get(id)!.cota;
    if (!replaces(id)) return false;
    const { value, document } = project.measures.get(id)!;
    const old = earlier!.measures.get(id)?.value;
    return !kept.includes(absolute(document.file)) || old === undefined || hashOf(old) !== hashOf(value);
  });
}
