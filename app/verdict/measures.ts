/** Which measures judge an observation: the catalog's, and a project's own, which may replace them. */
import { type Diagnostic, failIfAny, type Message } from "../../core/diagnostic.ts";
import { canonicalForm } from "../../core/english/measure.ts";
import { fieldsOfOurs, isOurField } from "../../core/english/relations.ts";
import type { Judgement } from "../../core/judge.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { fieldUses } from "../../core/measure/uses.ts";
import { canonicalRelation, fieldName, relationName } from "../../core/names.ts";
import { allFields } from "../../core/relation/declaration.ts";
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import { nearest, suggestEach } from "../../core/suggest.ts";
import type { Loaded } from "../../dsl/load.ts";
import { standardMacros } from "../project/embedded.ts";
import { loadMeasures } from "../project/loading.ts";
import type { Project } from "../project/project.ts";
import { messages } from "./messages.ts";
import type { BuiltInCatalog, Facts, Notes, Observation } from "./model.ts";
import { builtInNotes, projectNotes, withCanonicalFields } from "./notes.ts";

export interface NotedMeasure extends Loaded<Measure> {
  readonly notes: Notes;
}

export interface Chosen {
  readonly measures: readonly NotedMeasure[];
  /** Replacements that would have switched a check off. */
  readonly errors: Judgement["errors"];
  readonly hints: readonly Message[];
}

export function chooseMeasures(observation: Observation, project?: Project): Chosen {
  const { catalog, facts, without = [], idle = [] } = observation;
  const isWanted = (id: string, { tags, severity }: Notes): boolean =>
    !without.some((name) => name === id || name === severity || tags.includes(name));
  const applies = (measure: Measure): boolean => relationsRead(measure).every((name) => name in facts);
  const builtInNotesById = notesById(catalog);
  const chosen = new Map<string, NotedMeasure>();
  for (const [path, text] of Object.entries(catalog.measures)) {
    const id = idOf(path);
    const notes = builtInNotesById.get(id)!;
    const loaded = isWanted(id, notes) && !notes.tags.some((tag) => idle.includes(tag))
      ? compiled(path, text)
      : undefined;
    if (loaded && applies(loaded.value)) chosen.set(id, { ...loaded, notes });
  }

  const errors: Judgement["errors"][number][] = [];
  const hints: Message[] = [];
  const observed = Object.keys(facts);
  const inEnglish = observed.map((name) => relationName(name).en);
  for (const own of project?.ownMeasures ?? []) {
    const { document } = own;
    const measure = canonicalForm(own.value);
    const notes = withCanonicalFields(projectNotes(document.text, builtInNotesById.get(measure.id)), measure);
    if (notes.isFixed || !isWanted(measure.id, notes)) continue;
    if (applies(measure)) {
      chosen.set(measure.id, { value: measure, document, notes });
      continue;
    }
    hints.push(...takenNameHints(measure, facts, project!));
    const isKnown = (name: string): boolean => name in catalog.relations || project!.declarations.has(name);
    const unknown = relationsRead(measure).filter((name) => !isKnown(name));
    const misspelt = (name: string): Message =>
      messages.misspelt(measure.id, name, suggestEach(name, observed, inEnglish)!);
    if (!chosen.has(measure.id)) {
      // Most of a project's measures read its own evidence, which it need not declare.
      hints.push(...unknown.filter((name) => nearest(name, [...observed, ...inEnglish])).map(misspelt));
    } else if (unknown.length > 0) {
      chosen.delete(measure.id);
      errors.push({ measure, diagnostic: { message: misspelt(unknown[0]), file: document.file } });
    } else {
      hints.push(messages.builtInStands(measure.id, document.file));
    }
  }
  return { measures: [...chosen.values()], errors, hints };
}

/** A measure that seems to be about Oracle's facts, and reads them by an English name that the project has taken. */
function takenNameHints(measure: Measure, facts: Facts, { declarations, ownMeasures }: Project): Message[] {
  return relationsRead(measure).flatMap((name) => {
    const relation = canonicalRelation(name);
    if (relation === name || !(relation in facts)) return [];
    const declaration = declarations.get(name);
    const read = ownMeasures.flatMap(({ value }) => fieldUses(value)).filter((use) => use.relation === name);
    const fields = declaration ? allFields(declaration).map((field) => field.name) : read.map(({ field }) => field);
    const foreign = fields.find((field) => !isOurField(relation, field));
    if (foreign === undefined) return [messages.takenRelation(measure.id, name)];
    const ours = fieldsOfOurs(relation).map((field) => fieldName(relation, field).en).join(", ");
    return declaration ? [] : [messages.foreignField(measure.id, name, foreign, ours)];
  });
}

export function notesById({ measures }: BuiltInCatalog): Map<string, Notes> {
  return new Map(Object.entries(measures).map(([path, text]) => [idOf(path), builtInNotes(text)]));
}

function idOf(path: string): string {
  return path.replace(/^.*\/|\.oracle$/g, "");
}

const compiledByText = new Map<string, Loaded<Measure>>();

function compiled(path: string, text: string): Loaded<Measure> {
  if (!compiledByText.has(text)) {
    const faults: Diagnostic[] = [];
    const language = { scalars: BUILT_IN_SCALARS, limits: DEFAULT_LIMITS };
    const [loaded] = loadMeasures([{ file: `oracle:${path}`, text }], { macros: standardMacros(), language }, faults)
      .values();
    failIfAny(faults);
    compiledByText.set(text, loaded);
  }
  return compiledByText.get(text)!;
}
