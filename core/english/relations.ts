/** Whether a name in a measure is one of Oracle's own relations or fields. A project's own names always win. */
import { allScans, type Measure } from "../measure/plan.ts";
import { fieldUses } from "../measure/uses.ts";
import { canonicalField, canonicalRelation, isBuiltInMeasure, nameTable } from "../names.ts";
import { nearest } from "../suggest.ts";

/** A simulator adds fields of its own to these rows, so a field says nothing of whose they are. */
export const OPEN_RELATIONS: readonly string[] = ["corrida", "evento"];

/** Those of a relation of Oracle's, canonical; none for any other. */
export function fieldsOfOurs(relation: string): string[] {
  const { fields } = nameTable();
  return Object.hasOwn(fields, relation) ? Object.keys(fields[relation]) : [];
}

export function isOurField(relation: string, typed: string): boolean {
  return fieldsOfOurs(relation).includes(canonicalField(relation, typed));
}

/** Oracle's wording is in a row twice, and an English reader is shown `x_en` under the English name of `x`. */
export function fieldMeant(relation: string, typed: string): string {
  const field = canonicalField(relation, typed);
  return field !== typed && fieldsOfOurs(relation).includes(`${field}_en`) ? `${field}_en` : field;
}

/** Those that it reads or requires, as written. */
export function relationsNamed(measure: Measure): string[] {
  return [...new Set([...allScans(measure), ...measure.requirements].map(({ relation }) => relation))];
}

/**
 * The names of Oracle's relations that these measures give to data of their own, as a field shows that Oracle's lacks.
 * A near miss shows no such thing: it is left to fail when it is read.
 */
export function relationsTakenBy(measures: readonly Measure[]): string[] {
  return measures.flatMap(fieldUses).flatMap(({ relation, field }) => {
    const ours = canonicalRelation(relation);
    if (fieldsOfOurs(ours).length === 0 || OPEN_RELATIONS.includes(ours) || isOurField(ours, field)) return [];
    return nearest(field, Object.entries(nameTable().fields[ours]).flat()) === undefined ? [relation] : [];
  });
}

/** A Spanish name of one word, such as `caso` or `turno`, is as likely to be that of a user's table. */
export function mayBeAnybodys(relation: string, { id }: Measure): boolean {
  return !relation.includes("_") && !id.startsWith("meta.") && !isBuiltInMeasure(id);
}

/** For each relation of Oracle's that the measure names, from the name as written to the canonical one. */
export function ourRelationsIn(measure: Measure, ownNames: ReadonlySet<string>): Map<string, string> {
  const pairs = relationsNamed(measure).map((written) => [written, canonicalRelation(written)] as const);
  const isOwn = (written: string): boolean =>
    ownNames.has(written) || (measure.writtenTree === undefined && mayBeAnybodys(written, measure));
  return new Map(pairs.filter(([written, ours]) => !isOwn(written) && fieldsOfOurs(ours).length > 0));
}
