/** Which sheets of a workbook, or tables of a database, become which relations. */
import { Fault } from "../../../core/diagnostic.ts";
import type { Table } from "../../../core/store/table.ts";
import { nearest, suggest } from "../../../core/suggest.ts";
import { plainName } from "../../../core/suggest.ts";
import { type Intake, knownName } from "../intake.ts";
import { knownFields } from "../table/header.ts";
import { messages } from "./messages.ts";

export interface Part {
  readonly name: string;
  /** A hidden or empty sheet, or a view: it is read only by its name. */
  readonly isAside: boolean;
  /** Whether its header names any of these fields. */
  names?(fields: readonly string[]): boolean;
}

/** Calls `read` for each part that is wanted, and names the part in what it throws. */
export function readParts(parts: readonly Part[], intake: Intake, read: (part: string, table: Table) => void): void {
  for (const [relation, part] of relationsOf(parts, intake)) {
    try {
      read(part, intake.namedTable(relation, new Set()));
    } catch (error) {
      if (!(error instanceof Fault) || parts.length === 1) throw error;
      throw new Fault(error.diagnostics.map((each) => ({ ...each, message: messages.inPart(part, each.message) })));
    }
  }
}

/** Relation → part. Parts that no measure reads are left alone, so that a sheet of notes or a huge log costs nothing. */
function relationsOf(parts: readonly Part[], intake: Intake): Map<string, string> {
  const { origin: { given, stem, part: asked }, options: { expectations = new Map() } } = intake;
  const names = parts.map(({ name }) => name);
  const usual = parts.filter(({ isAside }) => !isAside).map(({ name }) => name);
  const known = [...expectations.keys()];
  const byStem = stem === undefined ? undefined : knownName(stem, known);
  if (asked !== undefined) {
    const part = knownName(asked, names);
    if (part === undefined) throw new Fault(messages.noSuchPart(asked, suggest(asked, names)));
    return new Map([[given ?? knownName(part, known) ?? byStem ?? plainName(part), part]]);
  }
  const byHeader = (relation: string): string | undefined => {
    const fields = knownFields(expectations.get(relation));
    const [part, other] = parts.filter((part) => !part.isAside && part.names?.(fields));
    if (!part || other) return undefined;
    intake.notes.push(messages.chosenSheet(intake.file, part.name, relation));
    return part.name;
  };
  const only = (relation: string): Map<string, string> => {
    const part = knownName(relation, names) ?? (usual.length === 1 ? usual[0] : byHeader(relation));
    if (part !== undefined) return new Map([[relation, part]]);
    throw new Fault(usual.length === 0 ? messages.noParts() : messages.whichPart(relation, intake.file, usual));
  };
  if (given !== undefined) return only(given);

  const judged = known.filter((relation) => expectations.get(relation)!.isJudged);
  const isJudged = (name: string): boolean => knownName(name, judged) !== undefined;
  if (!names.some(isJudged) && byStem !== undefined && (judged.includes(byStem) || usual.length === 1)) {
    return only(byStem);
  }
  // A near miss is read too, for the verdict to point it out.
  const unmatched = judged.filter((relation) => knownName(relation, names) === undefined);
  const wanted = names.some(isJudged)
    ? names.filter((name) => isJudged(name) || (usual.includes(name) && nearest(name, unmatched) !== undefined))
    : usual;
  if (wanted.length === 0) throw new Fault(messages.noParts());
  return byRelation(wanted, known, stem);
}

/** A lone sheet that was never given a name takes the file's. */
function byRelation(wanted: readonly string[], known: readonly string[], stem?: string): Map<string, string> {
  const relations = new Map<string, string>();
  for (const part of wanted) {
    const isUnnamed = wanted.length === 1 && /^(sheet|hoja|tabelle|feuil|planilha|foglio) ?\d*$/i.test(part);
    const relation = knownName(part, known) ?? (isUnnamed ? stem : undefined) ?? plainName(part);
    if (relations.has(relation)) throw new Fault(messages.sameRelation(relation, relations.get(relation)!, part));
    relations.set(relation, part);
  }
  return relations;
}
