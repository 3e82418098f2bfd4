/** Real evidence, stored as a case together with how to get it again. */
import { resolve } from "node:path";
import { collecting, Fault, type Lang } from "../../core/diagnostic.ts";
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
import { expectationsOf } from "../evidence/expectations.ts";
import type { ReadOptions } from "../evidence/intake.ts";
import { splitInput } from "../evidence/input.ts";
import { readEvidence } from "../evidence/read.ts";
import { judgeEvidence, measureNamed } from "../judge.ts";
import type { Project } from "../project/project.ts";
import { nowUtc } from "../system/clock.ts";
import { relativePath } from "../system/files.ts";
import { commitOf } from "../system/git.ts";
import { sha256 } from "../system/hash.ts";
import { runProgram } from "../system/process.ts";
import { loadStored } from "../test/stored.ts";
import { caseWords as words } from "./messages.ts";
import { caseDocument, caseFile, freeNumber, numbered, splitId } from "./new_case.ts";
import { created } from "./scaffold.ts";

/** `command` runs first, in the project's folder; its output is the input `-`. */
export interface Capture extends ReadOptions {
  readonly inputs: readonly string[];
  readonly command?: string;
}

const MOST_SHRINKING_TRIES = 3000;

export async function observe(
  project: Project,
  measure: Measure,
  capture: Capture,
  label: string | undefined,
  lang: Lang,
): Promise<Notice> {
  const { root } = project,
    [group, name] = splitId(measure.id),
    { verdict, rows, hash, evidence, notes } = await captured(project, measure, capture);
  // Where the measure is said to be wrong, it cannot be the judge of which rows matter.
  const isDisputed = label !== undefined && (label === "verde_correcto") !== (verdict.kind === "green");
  const kept = isDisputed ? rows : rowsThatMatter(project, measure, evidence, verdict, rows);
  const size = (all: typeof rows): number => [...all.values()].reduce((sum, facts) => sum + facts.length, 0);
  const inputs = rebased(capture.inputs, (path) => relativePath(root, path)),
    files = inputs.map((input) => splitInput(input).path).filter((path) => path !== "-");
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
  const notice = created(
    caseFile(root, group, document, lang),
    words.observed(spell("value", document.get("etiqueta") as string, lang)),
  );
  return { ...notice, lines: [...notice.lines ?? [], ...notes] };
}

/** Captures each case's evidence again, and says whether its measure still gives the case's verdict. */
export async function revalidate(project: Project, ids: readonly string[]): Promise<FindingsReport> {
  const { ownCases } = await loadStored(project), findings: Finding[] = [];
  for (const asked of ids) {
    const found = ownCases.find(({ value }) => value.id === asked.replace(/^.*[/\\]|\.caso$/g, ""));
    if (!found) throw new Fault(words.unknownCase(asked));
    const { id, measureId, expected, document } = found.value,
      { file } = found.document,
      written = document.get("origen");
    const origin: JsonObject = written instanceof Map ? written : new Map(), command = origin.get("comando");
    const inputs = [origin.get("con") ?? (isFilled(command) ? "-" : origin.get("registro"))].flat().filter(isFilled);
    if (inputs.length === 0 || measureId === null) {
      findings.push({ id, file, status: "unknown", message: words.notObserved });
      continue;
    }
    const { verdict, hash } = await captured(project, measureNamed(project, measureId), {
      inputs: rebased(inputs, (path) => resolve(project.root, path)),
      command: isFilled(command) ? command : undefined,
      nullIsAbsent: origin.get("null_ausente") === true,
      flatten: origin.get("aplanar") === true,
      decimal: ([".", ","] as const).find((mark) => mark === origin.get("decimal")),
      encoding: [origin.get("codificacion")].find(isFilled),
    });
    if (verdict.kind !== expected) {
      findings.push({ id, file, status: "fails", message: words.differs(displayed(verdict.value)) });
    } else {findings.push({
        id,
        file,
        status: "holds",
        message: hash === origin.get("evidencia_sha256") ? words.unchanged : words.stillHolds,
      });}
  }
  return {
    kind: "findings",
    schema: "oracle.revalidacion/v1",
    exitCode: findings.every(({ status }) => status === "holds") ? 0 : 1,
    findings,
    closing: [],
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
  const ran = command === undefined
    ? undefined
    : await runProgram(Deno.build.os === "windows" ? ["cmd", "/c", command] : ["sh", "-c", command], project.root);
  if (ran && ran.code !== 0) throw new Fault(words.commandFailed(ran.code, ran.stderr.trim().split("\n").at(-1)!));
  const { evidence, notes } = await readEvidence(inputs, {
    ...capture,
    limits: project.language.limits,
    expectations: expectationsOf(project),
    standardInput: ran?.stdout,
  });
  const { verdicts: [verdict], errors: [error] } = judgeEvidence(project, evidence, true, [measure]);
  if (error) throw new Fault(error.diagnostic);
  const names = new Set([...relationsRead(measure), ...measure.requirements.map(({ relation }) => relation)]);
  const rows = new Map(
    [...evidence.relations].filter(([name]) => names.has(name)).map(([name, table]) => [
      name,
      Array.from(
        { length: table.length },
        (_, row): Json => new Map([...table.fact(row)].filter(([, value]) => isScalar(value))),
      ),
    ]),
  );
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
    const evidence = evidenceFrom(fewer, language.limits), outcome = evaluate(measure, evidence);
    return outcome.kind === verdict.kind && told.every((mutant) => changesBehaviour(detect(mutant, evidence, outcome)));
  }, MOST_SHRINKING_TRIES);
}
