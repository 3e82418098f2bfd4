/** Real evidence, stored as a case together with how to get it again. */
import { resolve } from "node:path";
import { expectationsOf } from "../../app/evidence/expectations.ts";
import { splitInput } from "../../app/evidence/input.ts";
import type { ReadOptions } from "../../app/evidence/intake.ts";
import { readEvidence } from "../../app/evidence/read.ts";
import { judgeEvidence, measureNamed } from "../../app/judge.ts";
import { messages as inputMessages } from "../../app/plugin/messages.ts";
import { type InputOf, misuse, usageOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Project } from "../../app/project/project.ts";
import { nowUtc } from "../../app/system/clock.ts";
import { relativePath } from "../../app/system/files.ts";
import { commitOf } from "../../app/system/git.ts";
import { sha256 } from "../../app/system/hash.ts";
import { runProgram } from "../../app/system/process.ts";
import { inShell } from "../../app/system/supervise.ts";
import { loadStored } from "../../app/test/stored.ts";
import { collecting, Fault, type Message } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { evaluate, type Verdict } from "../../core/engine/evaluate.ts";
import { writeJson } from "../../core/json/write.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { changesBehaviour, detect, mutantsOf } from "../../core/mutation/run.ts";
import { shrunk } from "../../core/search/search.ts";
import { type Evidence, evidenceFrom } from "../../core/store/evidence.ts";
import { isFilled, isScalar, type Json, type JsonObject } from "../../core/value.ts";
import { spell } from "../../dsl/keywords.ts";
import type { Finding, FindingsReport, Notice } from "../../report/model.ts";
import { OBSERVE } from "./input.ts";
import { caseWords as words } from "./messages.ts";
import { caseDocument, caseFile, created, freeNumber, numbered, splitId } from "./new_case.ts";

/** `command` runs first, in the project's folder; its output is the input `-`. */
interface Capture extends ReadOptions {
  readonly inputs: readonly string[];
  readonly command?: string;
}

const MOST_SHRINKING_TRIES = 3000;

export async function observe(input: InputOf<typeof OBSERVE>, context: Context): Promise<Notice> {
  const { label } = input;
  const { lang } = context;
  if (input.command === undefined && input.evidence.length === 0) {
    misuse(inputMessages.missing(usageOf(OBSERVE.evidence), OBSERVE.command.about));
  }
  const project = await context.project();
  const { root } = project;
  const measure = measureNamed(project, input.id);
  const [group, name] = splitId(measure.id);
  const capture = { ...input, inputs: input.evidence.length > 0 ? input.evidence : ["-"] };
  const { verdict, rows, hash, evidence, notes } = await captured(project, measure, capture);
  // Where the measure is said to be wrong, it cannot be the judge of which rows matter.
  const isDisputed = label !== undefined && (label === "verde_correcto") !== (verdict.kind === "green");
  const kept = isDisputed ? rows : rowsThatMatter(project, measure, evidence, verdict, rows);
  const size = (all: typeof rows): number => [...all.values()].reduce((sum, facts) => sum + facts.length, 0);
  const inputs = rebased(capture.inputs, (path) => relativePath(root, path));
  const files = inputs.map((each) => splitInput(each).path).filter((path) => path !== "-");
  const document = caseDocument(root, {
    id: numbered(freeNumber(root, ""), name, lang === "en" ? "observed" : "observado"),
    measureId: measure.id,
    outcome: isDisputed ? "red" : verdict.kind,
    label,
    provenance: "observada",
    detectedBy: "observacion",
    title: words.observedTitle(capture.command ?? files.join(", ")),
    symptom: words.observedSymptom(displayed(verdict.value), size(rows), size(kept)),
    lesson: words.observedLesson,
    origin: {
      commit: await commitOf(root, "HEAD").catch(() => "sin-commit"),
      cuando_utc: nowUtc(),
      comando: capture.command,
      registro: files.join(", ") || undefined,
      evidencia_sha256: hash,
      con: inputs,
      null_ausente: capture.nullIsAbsent || undefined,
      aplanar: capture.flatten || undefined,
      decimal: capture.decimal,
      codificacion: capture.encoding,
    },
    evidence: kept,
  }, lang);
  const closing = words.observed(spell("value", document.get("etiqueta") as string, lang));
  return created(caseFile(root, group, document, lang), closing, ...notes);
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
    const found = ownCases.find(({ value }) => value.id === asked.replace(/^.*[/\\]|\.caso$/g, ""));
    if (!found) throw new Fault(words.unknownCase(asked));
    const { id, measureId, expected, document } = found.value;
    const { file } = found.document;
    const written = document.get("origen");
    const origin: JsonObject = written instanceof Map ? written : new Map();
    const capture = recordedCapture(origin, project.root);
    if (capture.inputs.length === 0 || measureId === null) {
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

function recordedCapture(origin: JsonObject, root: string): Capture {
  const command = [origin.get("comando")].find(isFilled);
  const inputs = [origin.get("con") ?? (command ? "-" : origin.get("registro"))].flat().filter(isFilled);
  return {
    inputs: rebased(inputs, (path) => resolve(root, path)),
    command,
    nullIsAbsent: origin.get("null_ausente") === true,
    flatten: origin.get("aplanar") === true,
    decimal: ([".", ","] as const).find((mark) => mark === origin.get("decimal")),
    encoding: [origin.get("codificacion")].find(isFilled),
  };
}

function rebased(inputs: readonly string[], move: (path: string) => string): string[] {
  return inputs.map(splitInput).map(({ name, path }) =>
    (name === undefined ? "" : `${name}=`) + (path === "-" ? path : move(path))
  );
}

async function captured(project: Project, measure: Measure, capture: Capture) {
  const { command, inputs } = capture;
  if (command === undefined && inputs.some((input) => splitInput(input).path === "-")) {
    throw new Fault(words.stdinAlone());
  }
  const ran = command === undefined ? undefined : await runProgram(inShell(command), project.root);
  if (ran && ran.code !== 0) throw new Fault(words.commandFailed(ran.code, ran.stderr.trim().split("\n").at(-1)!));
  const { evidence, notes } = await readEvidence(inputs, {
    ...capture,
    limits: project.language.limits,
    expectations: expectationsOf(project),
    standardInput: ran?.stdout,
  });
  const { verdicts: [verdict], errors: [error] } = judgeEvidence(project, evidence, true, [measure]);
  if (error) throw new Fault([error.diagnostic, ...notes.map((message) => ({ message }))]);
  const names = new Set([...relationsRead(measure), ...measure.requirements.map(({ relation }) => relation)]);
  const rows = new Map<string, Json[]>();
  for (const [name, table] of evidence.relations) {
    const scalarsAt = (row: number): Json => new Map([...table.fact(row)].filter(([, value]) => isScalar(value)));
    if (names.has(name)) rows.set(name, Array.from({ length: table.length }, (_, row) => scalarsAt(row)));
  }
  return { verdict, rows, evidence, notes, hash: sha256(writeJson(rows)) };
}

/** The fewest rows found that keep the verdict, and still tell apart every mutant that all the rows did. */
function rowsThatMatter(
  { language }: Project,
  measure: Measure,
  all: Evidence,
  verdict: Verdict,
  rows: Map<string, Json[]>,
): Map<string, Json[]> {
  const mutants = mutantsOf(measure).map(({ tree }) => collecting([], () => compileMeasure(tree, language)));
  const told = mutants.filter((mutant) => changesBehaviour(detect(mutant, all, verdict)));
  return shrunk(rows, (fewer) => {
    const evidence = evidenceFrom(fewer, language.limits);
    const outcome = evaluate(measure, evidence);
    return outcome.kind === verdict.kind && told.every((mutant) => changesBehaviour(detect(mutant, evidence, outcome)));
  }, MOST_SHRINKING_TRIES);
}
