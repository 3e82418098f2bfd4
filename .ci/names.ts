/** The table of core/names.ts, from the `# en.name:` notes in catalogs/ and from its glossary. */
import { basename, join } from "node:path";
import { parse } from "yaml";
import { filesUnder } from "../app/system/files.ts";
import type { Glossary, NameTable } from "../core/names.ts";
import { RESERVED_RELATIONS } from "../core/reflection/relations.ts";
import { allFields } from "../core/relation/declaration.ts";
import { spell } from "../dsl/keywords.ts";
import { loadDeclaration } from "../dsl/load.ts";

interface WrittenGlossary {
  readonly relations: Glossary;
  readonly undeclared: Readonly<Record<string, readonly string[]>>;
  readonly fields: Glossary;
  readonly alike: readonly string[];
  readonly columns: Glossary;
  readonly parameters: Glossary;
  readonly values: ReadonlyArray<{ of: string[]; words?: Glossary; keywords?: string[] }>;
  readonly severities: Glossary;
  readonly mutators: Glossary;
  readonly mutated: readonly string[];
}

export function nameTableOf(catalogs: string): NameTable {
  const glossary: WrittenGlossary = parse(Deno.readTextFileSync(join(catalogs, "glossary.yaml")));
  const measures = filesUnder(catalogs, [".oracle"], []).filter((path) => !path.startsWith(join(catalogs, "macros")));
  const declarations = filesUnder(catalogs, [".relacion"], []);
  const fields = [...fieldsByRelation(declarations, glossary)].map(([relation, all]) => [
    relation,
    Object.fromEntries(all.map((field) => [field, englishField(relation, field, glossary)])),
  ]);
  const values = glossary.values.flatMap(({ of, words, keywords = [] }) =>
    of.map((field) => [field, words ?? keywordGlossary(keywords)])
  );
  return {
    measures: notedNames(measures),
    relations: { ...notedNames(declarations), ...glossary.relations },
    fields: Object.fromEntries(fields),
    columns: glossary.columns,
    parameters: glossary.parameters,
    values: Object.fromEntries(values),
    severities: glossary.severities,
    mutators: glossary.mutators,
    mutated: keywordGlossary(glossary.mutated),
  };
}

/** A file is named after what it holds. */
function notedNames(paths: readonly string[]): Glossary {
  return Object.fromEntries(paths.map((path) => {
    const english = /^ *# en\.name: (\S+)$/m.exec(Deno.readTextFileSync(path))?.[1];
    if (english === undefined) throw new Error(`${path} has no note "# en.name: …"`);
    return [basename(path).replace(/\.\w+$/, ""), english];
  }));
}

function fieldsByRelation(declarations: readonly string[], glossary: WrittenGlossary): Map<string, readonly string[]> {
  const fields = new Map(RESERVED_RELATIONS);
  for (const file of declarations) {
    const declaration = loadDeclaration({ file, text: Deno.readTextFileSync(file) }).value;
    fields.set(declaration.name, allFields(declaration).map(({ name }) => name));
  }
  for (const [relation, more] of Object.entries(glossary.undeclared)) {
    fields.set(relation, [...fields.get(relation) ?? [], ...more]);
  }
  return fields;
}

function englishField(relation: string, field: string, glossary: WrittenGlossary): string {
  if (glossary.alike.includes(field)) return field;
  if (field.endsWith("_en")) return `${englishField(relation, field.slice(0, -3), glossary)}_en`;
  const english = glossary.fields[`${relation}.${field}`] ?? glossary.fields[field];
  if (english === undefined) throw new Error(`catalogs/glossary.yaml has no English for ${relation}.${field}`);
  return english;
}

function keywordGlossary(words: readonly string[]): Glossary {
  return Object.fromEntries(words.map((word) => {
    const spellings = (["clause", "operator", "value"] as const).map((kind) => spell(kind, word, "en"));
    const english = spellings.find((spelling) => spelling !== word);
    if (english === undefined) throw new Error(`catalogs/glossary.yaml: ${word} is no keyword`);
    return [word, english];
  }));
}
