/** Candidates as rows. Which are admitted, and which wins, is what the measures say of those rows. */
import { shownPath } from "../../app/system/files.ts";
import { decide } from "../../app/verdict/decide.ts";
import type { Decision } from "../../app/verdict/model.ts";
import { CATALOG, type Relations, type Rows } from "../../catalogs/solve/embedded.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { factsAt } from "../../core/engine/frame.ts";
import { type Judged, objections } from "../../core/judge.ts";
import { namesIn } from "../../core/measure/english.ts";
import { measureName } from "../../core/names.ts";
import { porqueOf, sensedText } from "../../report/verdict.ts";
import type { Candidate, Task } from "./model.ts";

const WITNESSES_TOLD = 3;
const OUTPUT_TOLD = 1500;
/** Fields that name the copy or the tests, or that would tell a model nothing. */
const UNTOLD = /^(archivo|linea|comando|contrato|candidato|salida|antes|despues|en_el_\w+)$/;

function decisionOn(facts: Rows, { gating }: Task): Decision {
  return decide({ kind: "observation", catalog: CATALOG, facts }, gating.project);
}

export function candidateOf(given: Pick<Candidate, "id" | "model" | "code" | "trial">, task: Task): Candidate {
  const { id, model, trial } = given;
  const { verdict = "INVALID", stage = "no-code" } = trial?.gate ?? {};
  const own = { candidato: id, archivo: shownPath(task.contract.target!) };
  const rows = { solucion_candidato: [{ modelo: model, veredicto: verdict, etapa: stage }], ...trial?.facts };
  const facts: Rows = Object.fromEntries(
    Object.entries(rows).map(([relation, each]) => [relation, each.map((row) => ({ ...own, ...row }))]),
  );
  const decision = decisionOn(facts, task);
  const against = objections(decision).map(({ id }) => id);
  // The gate's own stages and measures say more than that it failed.
  const besideGate = against.filter((id) => !decision.notes.get(id)?.tags.includes("gate"));
  const reasons = [...trial?.gate.failed_stages.map(({ stage }) => stage) ?? [stage], ...besideGate];
  if (!trial) return { ...given, facts, against, reasons, faults: ["The reply held no whole code block."] };

  const { report, contracts: [{ output }] } = trial.gate;
  const told = [...objections(report).map(({ id }) => id), ...besideGate];
  const faults = [...report.verdicts, ...decision.verdicts].filter(({ measure }) => told.includes(measure.id))
    .map((each) => faultText(each, task.context.lang));
  if (output !== undefined) faults.push(output.slice(-OUTPUT_TOLD).toWellFormed());
  return { ...given, facts, against, reasons, faults };
}

function faultText(verdict: Judged, lang: Lang): string {
  const { measure, witnesses } = verdict;
  const names = namesIn(verdict, lang);
  const rows = Array.from({ length: Math.min(witnesses.length, WITNESSES_TOLD) }, (_, row) => {
    const facts = factsAt(witnesses, row);
    const fields = [...facts.values()].flatMap((fact) => [...fact.keys()]);
    return sensedText(facts, true, lang, fields.filter((field) => !UNTOLD.test(field)), names);
  });
  return `${measureName(measure.id)[lang]}: ${porqueOf(verdict)[lang]} (${rows.join("; ")})`;
}

/** The first of those admitted against whose choice no measure stands. */
export function winnerOf(round: readonly Candidate[], task: Task): Candidate | undefined {
  return round.filter(isAdmitted).find((each) => decisionOn(closingFacts(round, each, task), task).exitCode === 0);
}

export function isAdmitted({ against, trial }: Candidate): boolean {
  return trial !== undefined && against.length === 0;
}

/** The winner's rows; without one, those of the whole round. */
export function closingFacts(round: readonly Candidate[], winner: Candidate | undefined, { contract }: Task): Rows {
  const facts: Record<string, unknown[]> = {};
  for (const [relation, rows] of (winner ? [winner] : round).flatMap((each) => Object.entries(each.facts))) {
    facts[relation] = [...facts[relation] ?? [], ...rows];
  }
  return {
    ...facts,
    solucion_tarea: [{ archivo: contract.file, ganadores: winner ? 1 : 0 }],
    solucion_admitido: round.filter(isAdmitted).map(rankingRow),
    solucion_ganador: winner ? [rankingRow(winner)] : [],
  };
}

function rankingRow({ id, trial }: Candidate): Relations["solucion_admitido"] {
  const { cyclomatic, nesting_depth, lines } = trial!.complexity;
  return { candidato: id, ciclomatica: cyclomatic, anidamiento: nesting_depth, lineas: lines };
}
