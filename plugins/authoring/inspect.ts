/** One measure, run on the stored evidence or on rows that are given. */
import { givenEvidence } from "../../app/evidence/given.ts";
import { type EvidenceInput, splitInput } from "../../app/evidence/input.ts";
import { storedEvidence } from "../../app/inventory.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { translationIn } from "../../app/project/embedded.ts";
import { isBuiltIn } from "../../app/project/in_english.ts";
import { idMeant, named } from "../../app/project/naming.ts";
import { inMeasure, type Project } from "../../app/project/project.ts";
import { catalogRefusal } from "../../app/project/workspace.ts";
import { today } from "../../app/system/clock.ts";
import { entryAt, readSource } from "../../app/system/files.ts";
import { loadStored } from "../../app/test/stored.ts";
import { failIfAny, Fault, type Lang } from "../../core/diagnostic.ts";
import { evaluate } from "../../core/engine/evaluate.ts";
import { withEnglishFields } from "../../core/english/faults.ts";
import { formFor } from "../../core/english/measure.ts";
import { missingRelations } from "../../core/judge.ts";
import { fieldsRead, type Measure, relationsRead } from "../../core/measure/plan.ts";
import { fieldName, measureName, relationName } from "../../core/names.ts";
import { allFields } from "../../core/relation/declaration.ts";
import { type Evidence, evidenceFrom } from "../../core/store/evidence.ts";
import { readEvidence } from "../../dsl/case/read_evidence.ts";
import { inSource } from "../../dsl/document.ts";
import { Lines, Reading, splitLines } from "../../dsl/lines.ts";
import { type Loaded, loadMeasure } from "../../dsl/load.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { verdictLines } from "../../report/text/judge.ts";
import { listWords as words } from "./messages.ts";

/** For one measure, so the others need no trust in the project's scalars. `measureAt` refuses a file that does. */
export function projectFor(name: string, context: Context): Promise<Project> {
  return context.project({ onlyMeasures: entryAt(name, true)?.isFile ? [] : [name] });
}

/** `name` is a file, or the id of a measure of the catalog. */
export function measureAt(project: Project, name: string): Loaded<Measure> {
  const loaded = project.measures.get(idMeant(project, name));
  if (loaded) return loaded;
  const source = readSource(name);
  try {
    const { value, document } = loadMeasure(source, project.macros, project.language);
    return { value: named(value, project), document };
  } catch (error) {
    throw catalogRefusal(project, error);
  }
}

export async function review({ file }: { file: string }, context: Context): Promise<Notice> {
  const project = await projectFor(file, context);
  const loaded = measureAt(project, file);
  const { value: measure } = loaded;
  const outcomes = [...new Set(storedEvidence(await loadStored(project)))]
    .filter((evidence) => missingRelations(measure, evidence).length === 0)
    .map((evidence) => evaluate(formFor(measure, evidence), evidence).kind);
  const count = (kind: string): number => outcomes.filter((each) => each === kind).length;
  const tellsApart = count("green") > 0 && count("red") > 0;
  // Only a built-in measure's names are translated.
  const unread = unreadFields(project, measure, isBuiltIn(loaded) ? context.lang : "es");
  const lines: TextLine[] = [measureName(measure.id)];
  if (unread.length > 0) lines.push(words.neverRead(unread.join(", ")));
  lines.push(words.colours(count("green"), count("red"), count("error")));
  if (!tellsApart) lines.push({ tone: "bad", text: words.oneColour });
  return { kind: "notice", exitCode: tellsApart ? 0 : 1, lines };
}

function unreadFields({ declarations }: Project, measure: Measure, lang: Lang): string[] {
  const shown = (relation: string, field: string): string =>
    `${relationName(relation)[lang]}.${fieldName(relation, field)[lang]}`;
  const read = fieldsRead(measure).map(({ relation, field }) => shown(relation, field));
  const declared = relationsRead(measure).flatMap((relation) => {
    const declaration = declarations.get(relation);
    return declaration ? allFields(declaration).map(({ name }) => shown(relation, name)) : [];
  });
  return declared.filter((field) => !read.includes(field));
}

/** A try-out, not a verdict: it exits 0 on a red. */
export async function tryOut(input: EvidenceInput & { file: string }, context: Context): Promise<Notice> {
  const project = await projectFor(input.file, context);
  const loaded = measureAt(project, input.file);
  const { value: measure, document } = loaded;
  const isInline = (given: string): boolean => given.split("#$")[0].includes(":") && !entryAt(splitInput(given).path);
  const { evidence, notes } = input.evidence.length > 0 && input.evidence.every(isInline)
    ? { evidence: inlineEvidence(project, input.evidence.join("\n"), input.today ?? today(), context.lang), notes: [] }
    : await givenEvidence(input, project, context, [measure]);
  const form = formFor(measure, evidence);
  const outcome = evaluate(form, evidence);
  if (outcome.kind === "error") {
    const diagnostic = withEnglishFields(form, outcome.diagnostic);
    const fault = inMeasure({ measures: new Map([[measure.id, loaded]]) }, measure, diagnostic);
    throw new Fault([fault, ...notes.map((message) => ({ message }))]);
  }
  return {
    kind: "notice",
    exitCode: 0,
    lines: [...verdictLines({ ...outcome, measure, english: translationIn(document.text) }, "", 5), ...notes],
  };
}

/** Rows written as in a case's `evidencia`, at any indentation. */
function inlineEvidence(project: Project, written: string, day: string, lang: Lang): Evidence {
  const lines = splitLines(written).filter((line) => line.trim() !== "");
  const margin = Math.min(...lines.map((line) => line.search(/\S/)));
  const file = lang === "en" ? "--with" : "--con";
  const source = { file, text: lines.map((line) => line.slice(margin).replace(/^\s+/, "    ")).join("\n") };
  const reading = new Reading();
  const document = readEvidence(Lines.of(source.text, reading), reading, 0);
  failIfAny(reading.faults.map((fault) => inSource(source, fault)));
  return evidenceFrom(document, project.language.limits, day);
}
