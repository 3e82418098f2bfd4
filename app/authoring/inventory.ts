/** What a project has: measures, cases, and the relations seen in its stored evidence. */
import { join } from "node:path";
import type { Case } from "../../core/corpus/case.ts";
import type { Lang, Message } from "../../core/diagnostic.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { allFields, type Declaration } from "../../core/relation/declaration.ts";
import { RESERVED_RELATIONS } from "../../core/reflection/relations.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import { BIG, BOOL, FLOAT, INT, TEXT } from "../../core/store/vector.ts";
import { IDENTIFIER } from "../../core/vocabulary.ts";
import { spell, spelled } from "../../dsl/keywords.ts";
import { joined, listed } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { alcanceOf, thresholdText } from "../../report/verdict.ts";
import { VOCABULARIES } from "../manual/vocabulary.ts";
import type { Project } from "../project/project.ts";
import { createFile, entryAt, shownPath } from "../system/files.ts";
import { casesOf, type Stored } from "../test/stored.ts";
import { listWords as words } from "./messages.ts";

const DRAFTS_FOLDER = "relaciones-por-revisar";

export function pinning(cases: readonly Case[]): Message {
  const green = cases.filter(({ expected }) => expected === "green").length;
  return cases.length === 0 ? words.unpinned : words.pinnedBy(cases.length - green, green);
}

export function measureLines({ catalog }: Project, stored: Stored, measures = catalog.measures): TextLine[] {
  const isInherited = ({ id }: Measure): number => Number(catalog.inherited.has(id));
  return [...measures].sort((a, b) => isInherited(a) - isInherited(b)).flatMap((measure) => [
    joined(
      `${measure.id}  (${thresholdText(measure)})  `,
      catalog.inherited.has(measure.id) ? words.inherited : pinning(casesOf(stored, measure.id)),
    ),
    { tone: "quiet", text: joined("    ", alcanceOf({ measure, english: catalog.english?.get(measure.id) })) },
  ]);
}

export function listCases({ ownCases, faults }: Stored): Notice {
  const lines = ownCases.map(({ value: { document, measureId, gap }, document: { file } }) =>
    joined(
      `${file}  `,
      spelled("value", document.get("etiqueta") as string),
      "  ",
      measureId ?? spelled("value", gap!.state),
    )
  );
  return { kind: "notice", exitCode: faults.length > 0 ? 1 : 0, lines, faults };
}

/** Relation → field → its type, from every kind of value seen there. */
export function seenRelations({ cases, differential }: Stored, more?: Evidence): Map<string, Map<string, string>> {
  const masks = new Map<string, Map<string, number>>();
  for (
    const evidence of [
      ...[...cases.map(({ value }) => value), ...differential.cases].map((each) => each.evidence),
      ...more ? [more] : [],
    ]
  ) {
    for (const { name, columns } of evidence.relations.values()) {
      const fields = masks.get(name) ?? masks.set(name, new Map()).get(name)!;
      for (const column of columns.values()) fields.set(column.name, (fields.get(column.name) ?? 0) | column.mask);
    }
  }
  const typeOf = (mask: number): string =>
    mask & TEXT
      ? "texto"
      : mask & FLOAT
      ? "flotante"
      : mask & (INT | BIG)
      ? "entero"
      : mask & BOOL
      ? "booleano"
      : "texto";
  return new Map(
    [...masks].map(([name, fields]) => [name, new Map([...fields].map(([field, mask]) => [field, typeOf(mask)]))]),
  );
}

export function relationLines(
  seen: ReturnType<typeof seenRelations>,
  { declarations, ownDeclarations }: Project,
): TextLine[] {
  const names = new Set([...seen.keys(), ...ownDeclarations.map(({ value }) => value.name)]);
  const declaredFields = (declaration: Declaration): Message[] =>
    allFields(declaration).map(({ name, type, unit }) =>
      joined(`${name}: `, spelled("value", type), unit === "sin_unidad" ? "" : ` ${unit}`)
    );
  return names.size === 0 ? [words.nothingStored] : [...names].flatMap((name) => {
    const declaration = declarations.get(name),
      declared = declaration ? allFields(declaration).map((field) => field.name) : [];
    const others = [...seen.get(name) ?? []].filter(([field]) => !declared.includes(field)).map(([field, type]) =>
      joined(`${field}: `, spelled("value", type))
    );
    return [
      joined(`${name}  (`, declaration ? words.declared : words.undeclared, ")"),
      joined("    ", listed([...declaration ? declaredFields(declaration) : [], ...others])),
    ];
  });
}

/** Drafts lack their units and their blind spot, so none loads until a person has decided those. */
export function draftRelations(
  seen: ReturnType<typeof seenRelations>,
  { root, declarations }: Project,
  lang: Lang,
): TextLine[] {
  return [...seen].flatMap(([name, fields]) => {
    const path = join(root, DRAFTS_FOLDER, `${name}.relacion`),
      named = [...fields].filter(([field]) => IDENTIFIER.test(field));
    if (
      declarations.has(name) || RESERVED_RELATIONS.has(name) || !IDENTIFIER.test(name) || named.length === 0 ||
      entryAt(path)
    ) return [];
    const body = [
      ...named.map(([field, type]) => `${field}: ${spell("value", type, lang)}`),
      `${spell("clause", "alcance", lang)} ""`,
    ];
    createFile(path, `${spell("clause", "relacion", lang)} ${name}:\n${body.map((line) => `    ${line}\n`).join("")}`);
    return [joined(`+ ${shownPath(path)}: `, words.drafted)];
  });
}

/** All that someone about to write a measure needs to know of this project. */
export function briefing(project: Project, stored: Stored, isCompact: boolean): Notice {
  const vocabulary = Object.entries(VOCABULARIES).flatMap(([name, meanings]) => [
    joined(`  ${name}: `, listed(Object.keys(meanings).map((word) => spelled("value", word)), " ")),
    ...isCompact
      ? []
      : Object.entries(meanings).map(([word, meaning]) => joined("      ", spelled("value", word), ": ", meaning)),
  ]);
  const scalars = listed([...project.language.scalars.keys()].map((name) => spelled("function", name)), " ");
  const macros = listed([...project.macros.keys()].map((name) => spelled("macro", name)), " ");
  const measures = measureLines(project, stored, project.ownMeasures.map(({ value }) => value)).filter((_, i) =>
    !isCompact || i % 2 === 0
  );
  const lines = [
    words.relations,
    ...relationLines(seenRelations(stored), project),
    "",
    words.vocabulary,
    ...vocabulary,
    joined("  escalares: ", scalars),
    joined("  macros: ", macros),
    "",
    words.measures,
    ...measures,
  ];
  return { kind: "notice", exitCode: 0, lines };
}
