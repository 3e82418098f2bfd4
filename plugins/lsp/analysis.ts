/** What the editor is told of one open file. It knows nothing of the protocol's transport. */
import {
  type CodeLens,
  type Diagnostic as EditorDiagnostic,
  DiagnosticSeverity,
  Range,
} from "vscode-languageserver/node";
import { pinning } from "../../app/inventory.ts";
import { messages as appMessages } from "../../app/messages.ts";
import { scaffoldIn } from "../../app/project/corpus.ts";
import { caseNamed, idMeant, named } from "../../app/project/naming.ts";
import type { Project } from "../../app/project/project.ts";
import { measureWarnings } from "../../app/project/warnings.ts";
import { catalogRefusal } from "../../app/project/workspace.ts";
import { mutantSet } from "../../app/test/mutant_set.ts";
import { casesOf, type Stored } from "../../app/test/stored.ts";
import { tryCases } from "../../core/corpus/acceptance.ts";
import { collecting, type Diagnostic, Fault, type Lang, say } from "../../core/diagnostic.ts";
import { fieldsOfOurs, isOurField, OPEN_RELATIONS } from "../../core/english/relations.ts";
import { fieldsRead, type Measure } from "../../core/measure/plan.ts";
import { survives, testMutants } from "../../core/mutation/run.ts";
import { canonicalRelation, fieldName } from "../../core/names.ts";
import { mutantId } from "../../core/reflection/results.ts";
import { allFields } from "../../core/relation/declaration.ts";
import { onOnePath } from "../../core/store/nested.ts";
import { suggest } from "../../core/suggest.ts";
import { kindOfFile, located, type SourceText } from "../../dsl/document.ts";
import { loadCase, loadDeclaration, type Loaded, loadMacro, loadMeasure, loadRequirement } from "../../dsl/load.ts";
import { joined, testWords } from "../../report/messages.ts";
import { thresholdText } from "../../report/verdict.ts";

/** An open file, and its project as last saved. */
export interface OpenFile {
  readonly source: SourceText;
  readonly project: Project;
  readonly stored: Stored;
  readonly lang: Lang;
}

const words = {
  undeclaredField: (relation: string, field: string) =>
    say(`«${relation}» no declara el campo «${field}»`, `"${relation}" declares no field "${field}"`),
  survivors: (alive: number, all: number) =>
    say(`sobreviven ${alive} de ${all} mutantes`, `${alive} of ${all} mutants survive`),
};

/** The canonical name of the relation of Oracle's that `typed` names here, if it names one. */
export function ourRelation({ ownDeclarations, ownNames, config }: Project, typed: string): string | undefined {
  const isOwn = (ownNames.has(typed) && ownDeclarations.some(({ value }) => value.name === typed)) ||
    config.sources.some(({ relation }) => relation === typed);
  return isOwn || fieldsOfOurs(canonicalRelation(typed)).length === 0 ? undefined : canonicalRelation(typed);
}

function isMacro({ text }: SourceText): boolean {
  return /^defmacro\s/m.test(text);
}

export function measureOf({ source, project }: OpenFile, faults: Diagnostic[] = []): Loaded<Measure> | undefined {
  if (kindOfFile(source.file) !== "measure" || isMacro(source)) return undefined;
  const loaded = collecting(faults, () => loadMeasure(source, project.macros, project.language));
  return loaded && { ...loaded, value: named(loaded.value, project) };
}

export function diagnose(open: OpenFile): EditorDiagnostic[] {
  const { source, project, lang } = open;
  const faults: Diagnostic[] = [];
  const warnings = [...scaffoldIn(source), ...collecting(faults, () => warningsOf(open, faults)) ?? []];
  const explained = faults.length === 0 ? [] : catalogRefusal(project, new Fault(faults)).diagnostics;
  const shown =
    (severity: DiagnosticSeverity) =>
    ({ message, help, span = { line: 1, column: 1, length: 1 } }: Diagnostic): EditorDiagnostic => {
      const range = Range.create(span.line - 1, span.column - 1, span.line - 1, span.column - 1 + span.length);
      return { range, severity, source: "oracle", message: message[lang] + (help ? `\n${help[lang]}` : "") };
    };
  return [...explained.map(shown(DiagnosticSeverity.Error)), ...warnings.map(shown(DiagnosticSeverity.Warning))];
}

/** Loads the file as its kind asks. What loads, and would still fail `test`, is a warning. */
function warningsOf(open: OpenFile, faults: Diagnostic[]): Diagnostic[] {
  const { source, project, stored } = open;
  const kind = kindOfFile(source.file);
  const unknown = (id: string): Diagnostic => appMessages.unknownMeasure(id, project.measures.keys());
  if (kind === "relation") loadDeclaration(source);
  if (kind === "measure" && isMacro(source)) {
    const others = [...project.macros].filter(([name]) => !source.text.includes(`defmacro ${name}(`));
    loadMacro(source, new Map(others), project.language.scalars);
  }
  if (kind === "requirement") {
    const { value, document } = loadRequirement(source);
    return value.measuredBy.flatMap((id, i) =>
      project.measures.has(idMeant(project, id))
        ? []
        : [located(document, { ...unknown(id), path: `${value.source ? 4 : 3}.${i + 1}` })]
    );
  }
  if (kind === "case") {
    const { value, document } = loadCase(source, project.language.limits);
    const [{ passed, outcome }] = tryCases([caseNamed(value, project)], project.catalog.measures);
    if (passed) return [];
    if (!outcome) return [located(document, { ...unknown(value.measureId!), path: "medida" })];
    const message = outcome.kind === "error"
      ? outcome.diagnostic.message
      : testWords.mismatch(testWords.got[outcome.kind], testWords.owed[value.expected]);
    return [located(document, { message, path: "etiqueta" })];
  }
  const loaded = measureOf(open, faults);
  if (!loaded) return [];
  const { value: measure, document } = loaded;
  const unpinned = casesOf(stored, measure.id).length > 0
    ? []
    : [{ message: appMessages.unpinned, help: testWords.writeCases, path: "1" }];
  return [
    ...[...misspeltFields(project, measure), ...unpinned].map((each) => located(document, each, measure.tree)),
    ...measureWarnings(loaded),
  ];
}

function misspeltFields(project: Project, measure: Measure): Diagnostic[] {
  return fieldsRead(measure).flatMap(({ relation, field, path }) => {
    const declaration = project.declarations.get(relation);
    const ours = ourRelation(project, relation);
    if (ours !== undefined && isOurField(ours, field)) return [];
    const names = ours !== undefined && ours !== relation && !OPEN_RELATIONS.includes(ours)
      ? fieldsOfOurs(ours).map((name) => fieldName(ours, name).en)
      : declaration && allFields(declaration).map(({ name }) => name);
    return !names || names.some((name) => onOnePath(name, field))
      ? []
      : [{ message: words.undeclaredField(relation, field), help: suggest(field, names), path }];
  });
}

/** The measure as it is being typed, against the cases as they are saved. */
export function lensesOf(open: OpenFile): CodeLens[] {
  const { project, stored, lang } = open;
  const loaded = measureOf(open);
  if (!loaded) return [];
  const { value: measure, document } = loaded;
  const cases = casesOf(stored, measure.id);
  const mutants = testMutants(tryCases(cases, [measure]), project.language, mutantSet(project.config));
  const alive =
    mutants.filter((mutant) => survives(mutant) && !project.config.equivalents.has(mutantId(mutant))).length;
  const title = joined(
    pinning(cases),
    mutants.length > 0 ? joined(" · ", words.survivors(alive, mutants.length)) : "",
    ` · ${thresholdText(measure)}`,
  );
  const line = (document.spans.find(document.tree, "0")?.line ?? 1) - 1;
  return [{ range: Range.create(line, 0, line, 1), command: { title: title[lang], command: "" } }];
}
