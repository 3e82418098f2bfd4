/** A case may spell Oracle's facts in either language, whichever its measure is in. */
import type { Case } from "../corpus/case.ts";
import type { Measure } from "../measure/plan.ts";
import { allExpressions, fieldUses } from "../measure/uses.ts";
import { canonicalField, canonicalValue, fieldName, relationName, valueName } from "../names.ts";
import { evidenceFrom } from "../store/evidence.ts";
import { isNode, type Json, type JsonObject, sameJson } from "../value.ts";
import { canonicalForm } from "./measure.ts";
import { fieldMeant, isOurField, ourRelationsIn } from "./relations.ts";
import { textTestOf } from "./values.ts";

/** The case, with its evidence spelt as the measure spells it. The measure's mutants can then be tried on it too. */
export function spelledFor(measure: Measure, each: Case, ownNames: ReadonlySet<string>): Case {
  const written = each.document.get("evidencia");
  if (!(written instanceof Map)) return each;
  return withRows(each, evidenceSpelledFor(measure, written, ownNames));
}

/** The case with all that it says of Oracle's facts in Spanish, whether its measure reads it or not. */
export function inCanonicalSpelling(measure: Measure, each: Case, ownNames: ReadonlySet<string>): Case {
  const form = canonicalForm(measure);
  const rows = evidenceSpelledFor(form, each.document.get("evidencia") as JsonObject, ownNames);
  for (const relation of ourRelationsIn(form, ownNames).values()) {
    const respelt = ([typed, value]: [string, Json]): [string, Json] => {
      const field = canonicalField(relation, typed);
      return [field, typeof value === "string" ? canonicalValue(relation, field, value) : value];
    };
    const facts = rows.get(relation);
    if (!Array.isArray(facts)) continue;
    rows.set(relation, facts.map((fact) => fact instanceof Map ? new Map([...fact].map(respelt)) : fact));
  }
  return withRows(each, rows);
}

function withRows(each: Case, rows: JsonObject): Case {
  if (sameJson(rows, each.document.get("evidencia"))) return each;
  const evidence = evidenceFrom(rows, each.evidence.limits, each.evidence.today);
  return { ...each, evidence, document: new Map([...each.document, ["evidencia", rows]]) };
}

/** A name that the measure reads and the evidence has is never replaced, so no row is seen twice. */
export function evidenceSpelledFor(measure: Measure, written: JsonObject, ownNames: ReadonlySet<string>): JsonObject {
  const evidence = new Map(written);
  const ours = ourRelationsIn(measure, ownNames);
  for (const [name, relation] of ours) {
    const source = [name, relation, relationName(relation).en].find((each) => written.has(each));
    const rows = written.get(source ?? "");
    if (source === undefined || !Array.isArray(rows) || ownNames.has(source)) continue;
    const facts = rows.filter((row) => row instanceof Map);
    const isOwn = facts.some((fact) => [...fact.keys()].some((field) => !isOurField(relation, field)));
    if (isOwn && source === name && measure.canonical === undefined) continue;
    if (!ours.has(source)) evidence.delete(source);
    evidence.set(name, respeltRows(rows, relation, fieldsAsked(measure, name), valueSpellerOf(measure)));
  }
  return evidence;
}

function fieldsAsked(measure: Measure, relation: string): Set<string> {
  return new Set(fieldUses(measure).filter((use) => use.relation === relation).map(({ field }) => field));
}

type ValueSpeller = (relation: string, field: string, value: string) => string;

/** A value is put in the spelling that the measure names or tests for, and otherwise in Spanish. */
function valueSpellerOf(measure: Measure): ValueSpeller {
  const nodes = allExpressions(measure);
  const literals = new Set(nodes.flatMap((node) => node.kind === "literal" ? [node.value] : []));
  const tests = measure.canonical ? nodes.flatMap((node) => textTestOf(node) ?? []) : [];
  return (relation, field, value) => {
    const canonical = canonicalValue(relation, field, value);
    const english = valueName(relation, field, canonical).en;
    return [value, canonical, english].find((each) => literals.has(each)) ??
      (tests.some((passes) => passes(english) && !passes(canonical)) ? english : canonical);
  };
}

function respeltRows(rows: readonly Json[], relation: string, asked: Set<string>, spell: ValueSpeller): Json[] {
  const nameIn = (fields: readonly string[], field: string): string => {
    if (asked.has(field)) return field;
    const isSourceOf = (name: string): boolean =>
      spellingsOf(relation, name).find((each) => fields.includes(each)) === field;
    return [...asked].find(isSourceOf) ?? field;
  };
  const valueOf = (field: string, value: Json): Json =>
    typeof value === "string" ? spell(relation, canonicalField(relation, field), value) : value;
  return rows.map((row) => {
    if (isNode(row, "clave") && Array.isArray(row[1])) {
      const fields = row[1].map(String);
      return ["clave", fields.map((field) => nameIn(fields, field))];
    }
    if (!(row instanceof Map)) return row;
    return new Map([...row].map(([field, value]) => [nameIn([...row.keys()], field), valueOf(field, value)]));
  });
}

/** The names under which a row may hold what a measure reads as `typed`, best first. */
function spellingsOf(relation: string, typed: string): string[] {
  const field = canonicalField(relation, typed);
  return [typed, fieldMeant(relation, typed), field, fieldName(relation, field).en];
}
