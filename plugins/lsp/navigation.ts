/** Completion, hover and definitions. They work on the text around the cursor, since a file being typed seldom parses. */
import { pathToFileURL } from "node:url";
import { type CompletionItem, type Location, type Position, Range } from "vscode-languageserver/node";
import { seenRelations } from "../../app/inventory.ts";
import { blindSpotOf } from "../../app/project/in_english.ts";
import { idMeant } from "../../app/project/naming.ts";
import { absolute } from "../../app/system/files.ts";
import { MEMBERSHIP_MEANING, OPERATORS, OTHER_CLAUSES, VOCABULARIES } from "../../app/vocabulary.ts";
import type { Lang, Message } from "../../core/diagnostic.ts";
import { fieldsOfOurs } from "../../core/english/relations.ts";
import { canonicalField, fieldName, isBuiltInFile, measureName, nameTable, relationName } from "../../core/names.ts";
import { allFields } from "../../core/relation/declaration.ts";
import { SIGNS } from "../../core/scalars/names.ts";
import { type Document, kindOfFile, printTree } from "../../dsl/document.ts";
import { canonical, CASE_FIELDS, spell, surfaceOf, type WordKind } from "../../dsl/keywords.ts";
import { splitLines } from "../../dsl/lines.ts";
import { fenced } from "../../report/formats/markdown.ts";
import { thresholdText } from "../../report/verdict.ts";
import { measureOf, type OpenFile, ourRelation } from "./analysis.ts";

function around({ source }: OpenFile, { line, character }: Position): { before: string; word: string; surface: Lang } {
  const lines = splitLines(source.text);
  const text = lines[line] ?? "";
  const before = text.slice(0, character);
  const word = /[\w.ñ-]*$/.exec(before)![0] + /^[\w.ñ-]*/.exec(text.slice(character))![0];
  return { before, word, surface: surfaceOf(lines.map((each) => /[^\s:]*/.exec(each.trimStart())![0])) };
}

function aliasAndField(word: string): [alias: string, field: string] {
  const [alias, ...keys] = word.split(".");
  return [alias, keys.join(".")];
}

function relationOf({ source }: OpenFile, alias: string): string | undefined {
  return [...source.text.matchAll(/^ +(?:de|unir|sin|requiere|from|join|without|requires) +(\S+) +(\w+)/gm)].find((
    match,
  ) => match[2] === alias)?.[1];
}

/** Field → its type and unit, as declared or else as seen in the stored evidence. */
function fieldsOf({ project, stored }: OpenFile, relation: string | undefined, surface: Lang): Map<string, string> {
  const ours = ourRelation(project, relation ?? "");
  const declaration = project.declarations.get(ours ?? relation ?? "");
  const fields = new Map([
    ...fieldsOfOurs(ours ?? "").map((name) => [name, ""] as const),
    ...[...seenRelations(stored).get(relation ?? "") ?? []].map(([name, type]) =>
      [name, spell("value", type, surface)] as const
    ),
    ...(declaration ? allFields(declaration) : []).map(({ name, type, unit }) =>
      [name, `${spell("value", type, surface)} · ${spell("unit", unit, surface)}`] as const
    ),
  ]);
  if (ours === undefined || (surface === "es" && ours === relation)) return fields;
  return new Map([...fields].map(([name, type]) => [fieldName(ours, name).en, type]));
}

/** The closed values of one of Oracle's fields, when the cursor is in a text that is compared with it. */
function valuesAt(open: OpenFile, before: string, surface: Lang): string[] {
  const [, alias, typed] = /(\w+)\.(\w+) +(?:[=!]= *|(?:in|en) +\[(?:"[^"]*", *)*)"[^"]*$/.exec(before) ?? [];
  const relation = alias && ourRelation(open.project, relationOf(open, alias) ?? "");
  if (!relation) return [];
  const values = nameTable().values[`${relation}.${canonicalField(relation, typed)}`] ?? {};
  return surface === "en" ? Object.values(values) : Object.keys(values);
}

function relationsOffered({ project, stored }: OpenFile, surface: Lang): string[] {
  const names = [...project.declarations.keys(), ...seenRelations(stored).keys()];
  if (surface === "es") return names;
  const inEnglish = names.map((name) => project.ownNames.has(name) ? name : relationName(name).en);
  return [...inEnglish, ...Object.values(nameTable().relations)];
}

export function complete(open: OpenFile, position: Position): CompletionItem[] {
  const { project, lang, source } = open;
  const { before, surface } = around(open, position);
  const labels = (names: Iterable<string>): CompletionItem[] => [...new Set(names)].map((label) => ({ label }));
  if (/^\s*#/.test(before)) return [];
  if (before.replace(/\\./g, "").split('"').length % 2 === 0) return labels(valuesAt(open, before, surface));
  const explained = (kind: WordKind, meanings: Readonly<Record<string, Message | undefined>>): CompletionItem[] =>
    Object.entries(meanings).map(([word, meaning]) => ({ label: spell(kind, word, surface), detail: meaning?.[lang] }));
  const [, previous = "", colon] = /(\w+)(:?) +[\w.ñ]*$/.exec(before) ?? [];
  const keyword = canonical(colon ? "caseField" : "clause", previous, surface);

  if ((keyword === "medida" && colon) || /^ +(medido_por|measured_by) /.test(before)) {
    return labels([...project.measures.keys()].map((id) => measureName(id)[surface]));
  }
  const [, alias, above] = /(\w+)\.((?:\w+\.)*)\w*$/.exec(before) ?? [];
  if (alias) {
    const fields = [...fieldsOf(open, relationOf(open, alias), surface)].filter(([name]) => name.startsWith(above));
    return fields.map(([name, detail]) => ({ label: name.slice(above.length), detail }));
  }
  if (keyword !== "agregado" && Object.hasOwn(VOCABULARIES, keyword)) return explained("value", VOCABULARIES[keyword]);
  if (keyword === "resumen" || /^ +(agregado|aggregate) \S+ = \w*$/.test(before)) {
    return explained("value", VOCABULARIES.agregado);
  }
  if (["de", "unir", "sin", "requiere"].includes(keyword)) {
    return labels(relationsOffered(open, surface));
  }
  if (kindOfFile(source.file) === "case") {
    return /^ {4}\w*$/.test(before) ? labels(CASE_FIELDS.map((field) => spell("caseField", field, surface))) : [];
  }
  if (!source.file.endsWith(".oracle")) return [];
  if (/^[\w-]*$/.test(before)) {
    return labels([
      spell("clause", "medida", lang),
      ...[...project.macros.keys()].map((name) => spell("macro", name, lang)),
    ]);
  }
  if (/^ +\w*$/.test(before)) {
    const head = canonical("macro", /^[\w-]+/m.exec(source.text)?.[0] ?? "", surface);
    const named = project.macros.get(head)?.shortForm?.named ?? [];
    return [
      ...labels(named.map((name) => spell("parameter", name, surface))),
      ...explained("clause", { ...OPERATORS, ...OTHER_CLAUSES }),
    ];
  }
  const functions = [...project.language.scalars.values()].filter(({ name }) => surface === "es" || !SIGNS.has(name));
  return explained(
    "function",
    Object.fromEntries(functions.map(({ name, about }) => [name, about])),
  );
}

/** As Markdown, with all of the user's text inside a fence. */
export function hover(open: OpenFile, position: Position): string | undefined {
  const { project, lang } = open;
  const { before, word, surface } = around(open, position);
  const [alias, field] = aliasAndField(word);
  const type = ([surface, surface === "en" ? "es" : "en"] as const).map((each) =>
    fieldsOf(open, relationOf(open, alias), each).get(field.replace(/-.*/, ""))
  ).find((found) => found !== undefined);
  if (type !== undefined) return fenced(`${relationOf(open, alias)}.${field}: ${type}`);
  const isMacro = project.macros.has(word) || project.macros.has(canonical("macro", word, surface));
  if (isMacro && before.trimStart() === before) {
    const loaded = measureOf(open);
    return loaded && fenced(printTree("measure", loaded.value.tree, project.macros, surface));
  }
  const described = descriptionOf(open, word);
  if (described !== undefined) return fenced(described);
  const meanings = new Map(Object.values(VOCABULARIES).flatMap((each) => Object.entries(each)));
  const clauses = new Map(Object.entries({ ...OPERATORS, ...OTHER_CLAUSES }));
  const about = project.language.scalars.get(canonical("function", word, surface))?.about ??
    (word === spell("operator", "en", surface) ? MEMBERSHIP_MEANING : undefined) ??
    meanings.get(canonical("value", word, surface)) ?? clauses.get(canonical("clause", word, surface));
  return about?.[lang];
}

/** Of a measure or a relation. */
function descriptionOf({ project, lang }: OpenFile, word: string): string | undefined {
  const measure = project.measures.get(idMeant(project, word))?.value;
  if (measure) {
    const english = lang === "en" ? project.catalog.english?.get(measure.id)?.alcance : undefined;
    return `${thresholdText(measure)}\n${english ?? measure.alcance}`;
  }
  const ours = ourRelation(project, word);
  const isInEnglish = ours !== undefined && ours !== word;
  const declaration = project.declarations.get(ours ?? word);
  const blindSpot = declaration && blindSpotOf(declaration)[lang];
  if (!isInEnglish) return blindSpot;
  const fields = `${word}: ${fieldsOfOurs(ours).map((field) => fieldName(ours, field).en).join(", ")}`;
  return blindSpot ? `${fields}\n${blindSpot}` : fields;
}

export function definition(open: OpenFile, position: Position): Location | null {
  const { project } = open;
  const { word } = around(open, position);
  const [alias, field] = aliasAndField(word);
  const declared = (name: string | undefined): Document | undefined =>
    project.ownDeclarations.find(({ value }) => value.name === name)?.document;
  const document = project.measures.get(idMeant(project, word))?.document ??
    project.ownMacros.find(({ value }) => value.name === word)?.document ?? declared(word) ??
    declared(relationOf(open, alias));
  if (!document || isBuiltInFile(document.file)) return null;
  const ofField = document.kind === "relation"
    ? splitLines(document.text).findIndex((line) => line.trimStart().startsWith(`${field}:`))
    : -1;
  const line = ofField >= 0 ? ofField : (document.spans.find(document.tree, "1")?.line ?? 1) - 1;
  return { uri: pathToFileURL(absolute(document.file)).href, range: Range.create(line, 0, line, 0) };
}
