/**
 * A measure may name Oracle's own relations, fields and values in English. Its tree, and so its hash, stay as they
 * were written; beside them it gets a canonical form, which is what judges Oracle's facts.
 */
import { collecting } from "../diagnostic.ts";
import { compileMeasure } from "../measure/compile.ts";
import type { Language } from "../measure/expression.ts";
import { allScans, type Measure, relationsRead } from "../measure/plan.ts";
import { allExpressions, fieldUses } from "../measure/uses.ts";
import { nodeAt, replacedAt } from "../mutation/tree.ts";
import { canonicalField } from "../names.ts";
import type { Evidence } from "../store/evidence.ts";
import { type Json, sameJson } from "../value.ts";
import { BUILT_IN } from "../vocabulary.ts";
import { fieldMeant, fieldsOfOurs, OPEN_RELATIONS, ourRelationsIn, relationsNamed } from "./relations.ts";
import { ValueEdits } from "./values.ts";

type Edit = readonly [path: string, node: Json];

/** `ownNames` are the relations and measures that the project has of its own. */
export function withCanonicalForm(measure: Measure, language: Language, ownNames: ReadonlySet<string>): Measure {
  const ours = ourRelationsIn(measure, ownNames);
  if (ours.size === 0) return measure;
  let tree = measure.tree;
  const renamed = [...relationEdits(measure, ours), ...fieldEdits(measure, ours), ...columnEdits(measure, ours)];
  for (const [path, node] of renamed) tree = replacedAt(tree, path, node);
  for (const { path, replacement } of new ValueEdits(measure, ours, ownNames).all()) {
    tree = replacedAt(tree, path, replacement(nodeAt(tree, path)));
  }
  if (sameJson(tree, measure.tree)) return measure;
  // What requires one relation under both its names has no such form.
  const canonical = collecting([], () => compileMeasure(tree, language));
  return canonical ? { ...measure, canonical: { ...canonical, id: measure.id, writtenTree: measure.tree } } : measure;
}

function relationEdits(measure: Measure, ours: ReadonlyMap<string, string>): Edit[] {
  const places = [
    ...allScans(measure).map(({ path, relation }) => [`${path}.1`, relation]),
    ...measure.requirements.map(({ relation, condition }, at) => [`5.${at + 1}${condition ? ".1" : ""}`, relation]),
  ];
  return places.map(([path, relation]) => [path, ours.get(relation) ?? relation]);
}

function fieldEdits(measure: Measure, ours: ReadonlyMap<string, string>): Edit[] {
  const uses = fieldUses(measure).filter(({ relation }) => ours.has(relation));
  return uses.map(({ relation: written, field: typed, path }): Edit => {
    const relation = ours.get(written)!;
    const field = canonicalField(relation, typed);
    const node = nodeAt(measure.tree, path);
    if (!Array.isArray(node)) return [path, field];
    const read = (name: string): Json => [node[0], node[1], name];
    const shown = fieldMeant(relation, typed);
    const isOnlyAsked = uses.every((use) => use.path !== path || use.use === "asked");
    // A row lacks the English wording where it is the same.
    return [path, shown === field || isOnlyAsked ? read(field) : [`${BUILT_IN}si_falta`, read(shown), read(field)]];
  });
}

/** A key named after its field follows it, so that a group by `file` has a place as one by `archivo` does. */
function columnEdits(measure: Measure, ours: ReadonlyMap<string, string>): Edit[] {
  const columns = measure.steps.flatMap((step) => step.kind === "agrupar" ? [...step.keys, ...step.aggregates] : []);
  const renamed = new Map<string, string>();
  for (const { relation, field, path } of fieldUses(measure)) {
    const isKey = columns.some(({ name, expression }) => name === field && expression.path === path);
    const name = canonicalField(ours.get(relation) ?? "", field);
    if (isKey && !columns.some((column) => column.name === name)) renamed.set(field, name);
  }
  const places = [
    ...columns.map(({ name, expression }) => [expression.path.replace(/\d+$/, "0"), name]),
    ...allExpressions(measure).flatMap((node) => node.kind === "column" ? [[`${node.path}.1`, node.name]] : []),
  ];
  return places.flatMap(([path, name]): Edit[] => renamed.has(name) ? [[path, renamed.get(name)!]] : []);
}

/** The form that judges Oracle's own facts. */
export function canonicalForm(measure: Measure): Measure {
  return measure.canonical ?? measure;
}

/** One form alone judges any evidence: the canonical one if that has Oracle's facts, and lacks the names as written. */
export function formFor(measure: Measure, { relations }: Evidence): Measure {
  const { canonical } = measure;
  if (!canonical || !relationsRead(canonical).every((name) => relations.has(name))) return measure;
  const written = relationsNamed(measure);
  const meant = relationsNamed(canonical);
  if (written.some((name) => !meant.includes(name) && relations.has(name))) return measure;
  // Under its Spanish name, a relation may be the project's own all the same.
  const isOurs = (name: string): boolean => {
    const fields = fieldsOfOurs(name);
    const fits = (field: string): boolean =>
      OPEN_RELATIONS.includes(name) ? canonicalField(name, field) === field : fields.includes(field);
    return fields.length === 0 || [...relations.get(name)?.fields() ?? []].every(fits);
  };
  return written.every(isOurs) ? canonical : measure;
}

/** The tree whose nodes have places in the measure's file. Its paths are those of the canonical form too. */
export function treeAsWritten(measure: Measure): Json[] {
  return measure.writtenTree ?? measure.tree;
}
