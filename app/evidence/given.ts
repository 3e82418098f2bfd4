import { canonicalForm } from "../../core/english/measure.ts";
import { relationsNamed } from "../../core/english/relations.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { canonicalRelation } from "../../core/names.ts";
import { misuse } from "../plugin/params.ts";
import type { Context } from "../plugin/plugin.ts";
import type { Project } from "../project/project.ts";
import { expectationsOf } from "./expectations.ts";
import type { Purpose } from "./fast/purpose.ts";
import type { EvidenceInput } from "./input.ts";
import { messages } from "./messages.ts";
import { type ReadEvidence, readEvidence } from "./read.ts";
import { type Source, sourceOfFlag, type SourceOptions } from "./source.ts";

const FIRST_STATUS_AT_BYTES = 32 << 20;
const STATUS_EVERY_BYTES = 8 << 20;

/** Whether flags or `oracle.json` name any evidence. */
export function hasSources(input: EvidenceInput, project: Project): boolean {
  return input.evidence.length > 0 || project.config.sources.length > 0;
}

/** What `--con` names, as the flags beside it say. */
export function flagSources(input: EvidenceInput): Source[] {
  return input.evidence.map((each) => sourceOfFlag(each, optionsIn(input)));
}

/** The sources of `oracle.json`, each with its own options and then those of the flags. */
export function projectSources(input: EvidenceInput, { config, root }: Project): Source[] {
  return config.sources.map((source) => ({
    ...source,
    folder: root,
    options: { ...optionsIn(input), ...source.options },
  }));
}

export function optionsIn(input: SourceOptions): SourceOptions {
  const { readAs, nullIsAbsent, flatten, decimal, encoding, nullMarkers, notMissing, emptyRows, quotes } = input;
  return { readAs, nullIsAbsent, flatten, decimal, encoding, nullMarkers, notMissing, emptyRows, quotes };
}

/** Reads what `--con` names, and from the project's sources each relation that it does not give. */
export function givenEvidence(
  input: EvidenceInput,
  project: Project,
  context: Context,
  judged?: readonly Measure[],
  purpose?: Purpose,
): Promise<ReadEvidence> {
  if (!hasSources(input, project)) misuse(messages.noDataNamed());
  let shownAt = 0;
  return readEvidence(flagSources(input).map((source) => underCanonicalName(source, project)), {
    defaults: projectSources(input, project).filter((source) => isNeeded(source, project, judged)),
    confine: (path) => context.inside(path),
    limits: project.language.limits,
    today: input.today,
    expectations: expectationsOf(project, judged),
    purpose,
    onProgress(file, bytes, total) {
      if (bytes < FIRST_STATUS_AT_BYTES || Math.abs(bytes - shownAt) < STATUS_EVERY_BYTES) return;
      shownAt = bytes;
      const share = total > 0 ? ` (${Math.floor(100 * bytes / total)}%)` : "";
      const mebibytes = Math.round(bytes / 2 ** 20);
      context.progress.status(`${messages.reading[context.lang]} ${file.slice(-50)}: ${mebibytes} MiB${share}`);
    },
  });
}

/** `--with NAME=…` may give one of Oracle's relations by its English name, unless some measure reads that very name. */
function underCanonicalName(source: Source, { catalog, ownNames }: Project): Source {
  const { relation: typed } = source;
  if (typed === undefined || ownNames.has(typed)) return source;
  const read = catalog.measures.flatMap(relationsNamed);
  const relation = canonicalRelation(typed);
  return !read.includes(typed) && read.includes(relation) ? { ...source, relation } : source;
}

/** When some of the measures are asked for, a source that only the others read may be missing or broken. */
function isNeeded({ relation }: Source, { catalog }: Project, judged: readonly Measure[] = []): boolean {
  if (relation === undefined || judged.length === 0 || catalog.measures.every((each) => judged.includes(each))) {
    return true;
  }
  const read = [...judged, ...judged.map(canonicalForm)].flatMap(relationsNamed);
  return read.some((name) => name === relation || name.startsWith(`${relation}_`));
}
