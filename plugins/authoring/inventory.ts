/** What a project has: measures, cases, and the relations seen in its stored evidence. */
import { join } from "node:path";
import { draftDeclaration } from "../../app/evidence/draft.ts";
import { givenEvidence, hasSources } from "../../app/evidence/given.ts";
import type { EvidenceInput } from "../../app/evidence/input.ts";
import { pinning, type SeenRelations, seenRelations, storedEvidence } from "../../app/inventory.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { extensionFor, layoutLanguage } from "../../app/project/layout.ts";
import type { Project } from "../../app/project/project.ts";
import { entryAt, shownPath } from "../../app/system/files.ts";
import { createFile } from "../../app/system/writing.ts";
import { casesOf, loadStored, type Stored } from "../../app/test/stored.ts";
import { VOCABULARIES } from "../../app/vocabulary.ts";
import { type Lang, type Message, say } from "../../core/diagnostic.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { fieldName, isBuiltInField, measureName, relationName } from "../../core/names.ts";
import { RESERVED_RELATIONS } from "../../core/reflection/relations.ts";
import { allFields, RELATION_NAME } from "../../core/relation/declaration.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import { CASE_FIELDS, spelled } from "../../dsl/keywords.ts";
import { functionName } from "../../dsl/measure/english.ts";
import { joined, listed } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { alcanceOf, thresholdText } from "../../report/verdict.ts";
import { listWords as words } from "./messages.ts";

const DRAFTS_FOLDER = say("relaciones-por-revisar", "relations-to-review");

export async function listMeasures(_: unknown, context: Context): Promise<Notice> {
  const project = await context.project();
  const stored = await loadStored(project);
  const { measures, inherited } = project.catalog;
  const ownFirst = measures.toSorted((a, b) => Number(inherited.has(a.id)) - Number(inherited.has(b.id)));
  return { kind: "notice", exitCode: 0, lines: ownFirst.flatMap((measure) => measureLines(project, stored, measure)) };
}

export async function listRelations(input: EvidenceInput & { write: boolean }, context: Context): Promise<Notice> {
  const project = await context.project({ skipsFaultyFiles: true, runScalars: undefined });
  const stored = await loadStored(project);
  const given = hasSources(input, project) ? await givenEvidence(input, project, context, []) : undefined;
  const seen = seenRelations(stored, given && [given.evidence]);
  const drafts = input.write
    ? draftRelations([...storedEvidence(stored), ...given ? [given.evidence] : []], project, context.lang)
    : [];
  return { kind: "notice", exitCode: 0, lines: [...relationLines(seen, project), ...drafts, ...given?.notes ?? []] };
}

/** All that someone about to write a measure needs to know of this project. */
export async function briefing({ isCompact }: { isCompact: boolean }, context: Context): Promise<Notice> {
  const project = await context.project({ onlyMeasures: [] });
  const stored = await loadStored(project);
  const vocabulary = Object.entries(VOCABULARIES).flatMap(([name, meanings]) => [
    joined("  ", vocabularyName(name), ": ", listed(Object.keys(meanings).map((word) => spelled("value", word)), " ")),
    ...isCompact
      ? []
      : Object.entries(meanings).map(([word, meaning]) => joined("      ", spelled("value", word), ": ", meaning)),
  ]);
  const scalars = listed([...project.language.scalars.keys()].map(functionName), " ");
  const macros = listed([...project.macros.keys()].map((name) => spelled("macro", name)), " ");
  const measures = project.ownMeasures.flatMap(({ value }) => {
    const [heading, blindSpot] = measureLines(project, stored, value);
    return isCompact ? [heading] : [heading, blindSpot];
  });
  const lines = [
    words.relations,
    ...relationLines(seenRelations(stored), project),
    "",
    words.vocabulary,
    ...vocabulary,
    joined(say("  escalares: ", "  functions: "), scalars),
    joined("  macros: ", macros),
    "",
    words.measures,
    ...measures,
    ...project.unrun ? [{ tone: "warning", text: words.partlyListed(project.unrun) } as const] : [],
  ];
  return { kind: "notice", exitCode: 0, lines };
}

/** A vocabulary is named after the field of a case, or the clause, that takes its words. */
function vocabularyName(name: string): Message {
  return spelled(CASE_FIELDS.includes(name) ? "caseField" : "clause", name);
}

function measureLines({ catalog }: Project, stored: Stored, measure: Measure): TextLine[] {
  const backing = catalog.inherited.has(measure.id) ? words.inherited : pinning(casesOf(stored, measure.id));
  return [
    joined(measureName(measure.id), `  (${thresholdText(measure)})  `, backing),
    { tone: "quiet", text: joined("    ", alcanceOf({ measure, english: catalog.english?.get(measure.id) })) },
  ];
}

function relationLines(seen: SeenRelations, { declarations, ownDeclarations }: Project): TextLine[] {
  const names = new Set([...seen.keys(), ...ownDeclarations.map(({ value }) => value.name)]);
  if (names.size === 0) return [words.nothingStored];
  return [...names].flatMap((relation) => {
    const declaration = declarations.get(relation);
    const declared = declaration ? allFields(declaration) : [];
    const others = [...seen.get(relation) ?? []].filter(([field]) => !declared.some(({ name }) => name === field));
    const fields = [...declared, ...others.map(([name, type]) => ({ name, type, unit: "sin_unidad" }))];
    const isOurs = !ownDeclarations.some(({ value }) => value.name === relation) &&
      isBuiltIn(
        relation,
        [...seen.get(relation)?.keys() ?? []],
        RESERVED_RELATIONS.get(relation) ?? declared.map(({ name }) => name),
      );
    const shown = fields.map(({ name, type, unit }) =>
      joined(
        isOurs ? fieldName(relation, name) : name,
        ": ",
        spelled("value", type),
        unit === "sin_unidad" ? "" : ` ${unit}`,
      )
    );
    return [
      joined(isOurs ? relationName(relation) : relation, "  (", declaration ? words.declared : words.undeclared, ")"),
      joined("    ", listed(shown)),
    ];
  });
}

/** A user's table may have the name of one of Oracle's. It then has another field, or few of those declared. */
function isBuiltIn(relation: string, seen: readonly string[], declared: readonly string[]): boolean {
  if (seen.length === 0 || !seen.every((field) => isBuiltInField(relation, field))) return false;
  const shared = seen.filter((field) => declared.includes(field));
  return relation.includes("_") || (shared.length > 0 && shared.length >= Math.min(2, declared.length));
}

/** A draft loads as it is. It goes in a folder of its own, since only a person knows its units and its blind spot. */
function draftRelations(evidence: readonly Evidence[], { root, declarations }: Project, lang: Lang): TextLine[] {
  const tables = Map.groupBy(evidence.flatMap(({ relations }) => [...relations.values()]), ({ name }) => name);
  const hasSpanishDrafts = entryAt(join(root, DRAFTS_FOLDER.es)) !== undefined;
  const folder = join(root, DRAFTS_FOLDER[hasSpanishDrafts ? "es" : layoutLanguage(root, lang)]);
  const extension = extensionFor(root, "relation", hasSpanishDrafts ? "es" : lang);
  return [...tables].flatMap(([name, each]) => {
    const path = join(folder, name + extension);
    if (declarations.has(name) || RESERVED_RELATIONS.has(name)) return [];
    if (!RELATION_NAME.test(name)) return [words.undraftable(name)];
    const draft = entryAt(path) ? undefined : draftDeclaration(name, each, lang);
    if (draft === undefined) return [];
    createFile(path, draft);
    return [joined(`+ ${shownPath(path)}: `, words.drafted)];
  });
}
