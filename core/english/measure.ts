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
import { fieldMeant, fieldsOfOurs, ourRelationsIn, relationsNamed } from "./relations.ts";
import { ValueEdits } from "./values.ts";

type Edit = readonly [path: string, name: string];

/** `ownNames` are the relations and measures that the project has of its own. */
export function withCanonicalForm(measure: Measure, language: Language, ownNames: ReadonlySet<string>): Measure {
  const ours = ourRelationsIn(measure, ownNames);
  if (ours.size === 0) return measure;
  let tree = measure.tree;
  const renamed = [...relationEdits(measure, ours), ...fieldEdits(measure, ours), ...columnEdits(measure, ours)];
  for (const [path, name] of renamed) tree = replacedAt(tree, path, name);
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
  return fieldUses(measure).filter(({ relation }) => ours.has(relation)).map(({ relation, field, path }) => [
    Array.isArray(nodeAt(measure.tree, path)) ? `${path}.2` : path,
    fieldMeant(ours.get(relation)!, field),
  ]);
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
    return fields.length === 0 || [...relations.get(name)?.fields() ?? []].every((field) => fields.includes(field));
  };
  return written.every(isOurs) ? canonical : measure;
}

/** The tree whose nodes have places in the measure's file. Its paths are those of the canonical form too. */
export function treeAsWritten(measure: Measure): Json[] {
  return measure.writtenTree ?? measure.tree;
}
