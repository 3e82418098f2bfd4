/** Real evidence, stored as a case together with how to get it again. */
import { STANDARD_INPUT } from "../../app/evidence/source.ts";
import { measureNamed } from "../../app/judge.ts";
import { messages as inputMessages } from "../../app/plugin/messages.ts";
import { type InputOf, misuse, usageOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Project } from "../../app/project/project.ts";
import { nowUtc } from "../../app/system/clock.ts";
import { commitOf } from "../../app/system/git.ts";
import { mutantSet } from "../../app/test/mutant_set.ts";
import { loadStored } from "../../app/test/stored.ts";
import { type Case, checkCase } from "../../core/corpus/case.ts";
import { originIn } from "../../core/corpus/origin.ts";
import { Fault, type Lang, type Message } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import type { Verdict } from "../../core/engine/evaluate.ts";
import { evidenceSpelledFor } from "../../core/english/evidence.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { canonicalField } from "../../core/names.ts";
import type { Rows } from "../../core/search/space.ts";
import { didYouMean } from "../../core/suggest.ts";
import { listed } from "../../report/messages.ts";
import type { Finding, FindingsReport, Notice, TextLine } from "../../report/model.ts";
import { type Capture, captured, originOf, recordedCapture } from "./capture.ts";
import { Excerpt, MASK } from "./excerpt.ts";
import { OBSERVE } from "./input.ts";
import { afterLabelling, labelExplained, type Labelled } from "./label_messages.ts";
import { caseWords as words } from "./messages.ts";
import { caseDocument, caseFile, freeNumber, numbered, splitId, written } from "./new_case.ts";
import { withStandIns } from "./stand_ins.ts";

export interface Observing extends Capture {
  readonly label?: string;
  /** Fields to store though the measure does not read them. */
  readonly keptFields?: readonly string[];
}

export interface Observed {
  readonly case: Case;
  readonly verdict: Verdict;
  readonly labelled: Labelled;
  readonly lines: TextLine[];
  readonly notes: readonly Message[];
}

export async function observe(input: InputOf<typeof OBSERVE>, context: Context): Promise<Notice> {
  const { lang } = context;
  const project = await context.project();
  if (input.command === undefined && input.evidence.length === 0 && project.config.sources.length === 0) {
    misuse(inputMessages.missing(usageOf(OBSERVE.evidence), OBSERVE.command.about));
  }
  const inputs = input.evidence.length === 0 && input.command !== undefined ? [STANDARD_INPUT] : input.evidence;
  const observed = await observeFor(project, measureNamed(project, input.id), { ...input, inputs }, lang);
  const closing = [...labelExplained(observed.labelled), afterLabelling(observed.labelled)];
  return { kind: "notice", exitCode: 0, lines: [...observed.lines, ...closing, ...observed.notes] };
}

export async function observeFor(project: Project, measure: Measure, how: Observing, lang: Lang): Promise<Observed> {
  const { root, language, config } = project;
  const { label } = how;
  const capture = await captured(project, measure, how);
  const { verdict, tables, today } = capture;
  const fields = tables.flatMap((table) => [...table.fields()]);
  const keptFields = (how.keptFields ?? []).map((typed) =>
    [typed, ...tables.map(({ name }) => canonicalField(name, typed))].find((name) => fields.includes(name)) ?? typed
  );
  const unknown = keptFields.find((field) => !fields.includes(field));
  if (unknown !== undefined) throw new Fault(words.noSuchField(unknown, didYouMean(unknown, fields)));

  const excerpt = new Excerpt(verdict.measure, capture, keptFields, language);
  // Where the measure is said to be wrong, it cannot be the judge of which rows matter.
  const isDisputed = label !== undefined && (label === "verde_correcto") !== (verdict.kind === "green");
  const chosen = isDisputed ? excerpt.rows : excerpt.rowsThatMatter(mutantSet(config)(verdict.measure));
  const kept = withStandIns(chosen, excerpt, keptFields);
  const labelled: Labelled = {
    label: label ?? (verdict.kind === "green" ? "verde_correcto" : "falso_verde"),
    got: verdict.kind,
    owed: label === "verde_correcto" ? "green" : isDisputed ? "red" : verdict.kind,
  };
  const size = (rows: Rows): number => [...rows.values()].reduce((sum, facts) => sum + facts.length, 0);
  const [group, name] = splitId(measure.id);
  const document = caseDocument(root, {
    id: numbered(freeNumber(root, ""), name, lang === "en" ? "observed" : "observado"),
    date: today,
    measureId: measure.id,
    outcome: labelled.owed,
    label: labelled.label,
    provenance: "observada",
    detectedBy: "observacion",
    title: words.observedTitle(how.command ?? capture.files.join(", ")),
    symptom: words.observedSymptom(displayed(verdict.value), size(excerpt.rows), size(kept), excerpt.masked, MASK),
    lesson: listed(labelExplained(labelled), "\n"),
    origin: {
      commit: await commitOf(root, "HEAD").catch(() => lang === "en" ? "no-commit" : "sin-commit"),
      cuando_utc: nowUtc(),
      ...originOf(how, capture, root),
    },
    evidence: evidenceSpelledFor(measure, kept, project.ownNames),
  }, lang);
  const stored = [...new Set([...kept.values()].flat().flatMap((fact) => [...fact.keys()]))];
  const contents = { tone: "quiet", text: words.holds(size(kept), stored.join(", ")) } as const;
  const lines = [...written(caseFile(root, group, document, lang)), contents];
  return { case: checkCase(document, language.limits), verdict, labelled, lines, notes: capture.notes };
}

/** Captures each case's evidence again, and says whether its measure still gives the case's verdict. */
export async function revalidate(
  { ids, encoding }: { ids: readonly string[]; encoding?: string },
  context: Context,
): Promise<FindingsReport> {
  const project = await context.project();
  const { ownCases } = await loadStored(project);
  const findings: Finding[] = [];
  const closing: Message[] = [];
  for (const asked of ids) {
    const found = ownCases.find(({ value }) => value.id === asked.replace(/^.*[/\\]|\.cas[oe]$/g, ""));
    if (!found) throw new Fault(words.unknownCase(asked));
    const { id, measureId, expected, document } = found.value;
    const { file } = found.document;
    const origin = originIn(document);
    const capture = recordedCapture(origin, project.root);
    if (!capture || measureId === null) {
      findings.push({ id, file, status: "unknown", message: words.notObserved });
      continue;
    }
    const again = { ...capture, encoding: encoding ?? capture.encoding };
    const { verdict, hash, notes } = await captured(project, measureNamed(project, measureId), again);
    closing.push(...notes);
    const message = hash === origin.get("evidencia_sha256") ? words.unchanged : words.stillHolds;
    if (verdict.kind === expected) findings.push({ id, file, status: "holds", message });
    else findings.push({ id, file, status: "fails", message: words.differs(displayed(verdict.value)) });
  }
  const exitCode = findings.every(({ status }) => status === "holds") ? 0 : 1;
  return { kind: "findings", schema: "oracle.revalidacion/v1", exitCode, findings, closing };
}
