/** Candidates as rows. Which are admitted, and which wins, is what the measures say of those rows. */
import type { Project } from "../../app/project/project.ts";
import { type Facts, judgeFacts, type Row } from "../../app/verdict/facts.ts";
import { shownPath } from "../../app/system/files.ts";
import { EMBEDDED } from "../../catalogs/solve/embedded.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { factsAt } from "../../core/engine/frame.ts";
import { holds, objections } from "../../core/judge.ts";
import type { JudgeReport } from "../../report/model.ts";
import { sensedText } from "../../report/verdict.ts";
import type { Contract } from "../gate/mod.ts";
import type { Candidate } from "./model.ts";

const WITNESSES_TOLD = 3, OUTPUT_TOLD = 1500;
const UNTOLD = [
  "archivo",
  "linea",
  "comando",
  "contrato",
  "candidato",
  "salida",
  "antes",
  "despues",
  "en_el_original",
  "en_el_contrato",
];

export interface Court {
  readonly contract: Contract;
  readonly project?: Project;
  readonly lang: Lang;
}

export function candidateOf(given: Pick<Candidate, "id" | "model" | "code" | "trial">, court: Court): Candidate {
  const { id, model, trial } = given, { verdict = "INVALID", stage = "no-code" } = trial?.gate ?? {};
  const own = { candidato: id, archivo: shownPath(court.contract.target!) };
  const rows = { solucion_candidato: [{ modelo: model, veredicto: verdict, etapa: stage }], ...trial?.facts };
  const facts = Object.fromEntries(
    Object.entries(rows).map(([relation, each]) => [relation, each.map((row) => ({ ...own, ...row }))]),
  );
  const judged = judgeFacts(EMBEDDED, facts, court.project), output = trial?.gate.contracts[0].output;
  const faults = trial
    ? [
      ...faultsIn(trial.gate.report, court.lang),
      ...faultsIn(judged, court.lang),
      output?.slice(-OUTPUT_TOLD).toWellFormed(),
    ]
    : ["The reply held no whole code block."];
  return {
    ...given,
    facts,
    against: objections(judged).map(({ id }) => id),
    faults: faults.filter((each) => each !== undefined),
  };
}

function faultsIn(report: JudgeReport, lang: Lang): string[] {
  const against = objections(report), isTold = (field: string): boolean => !UNTOLD.includes(field);
  return report.verdicts.filter(({ measure }) => against.includes(measure) && measure.id !== "solucion.pasa_el_gate")
    .map(({ measure, english, witnesses }) => {
      const rows = Array.from(
        { length: Math.min(witnesses.length, WITNESSES_TOLD) },
        (_, row) => factsAt(witnesses, row),
      )
        .map((facts) =>
          sensedText(facts, true, [...facts.values()].flatMap((fact) => [...fact.keys()]).filter(isTold))
        );
      return `${measure.id}: ${lang === "en" && english?.porque || measure.porque} (${rows.join("; ")})`;
    });
}

/** The first of those admitted against whose choice no measure stands. */
export function winnerOf(round: readonly Candidate[], court: Court): Candidate | undefined {
  return admitted(round).find((each) => holds(judgeFacts(EMBEDDED, closingFacts(round, each, court), court.project)));
}

function admitted(round: readonly Candidate[]): Candidate[] {
  return round.filter(({ against, trial }) => trial && against.length === 0);
}

/** The winner's rows; without one, those of the whole round. */
export function closingFacts(round: readonly Candidate[], winner: Candidate | undefined, { contract }: Court): Facts {
  const ranked = ({ id, trial }: Candidate): Row => {
    const { cyclomatic, nesting_depth, lines } = trial!.complexity;
    return { candidato: id, ciclomatica: cyclomatic, anidamiento: nesting_depth, lineas: lines };
  };
  const facts: Record<string, Row[]> = {};
  for (const [relation, rows] of (winner ? [winner] : round).flatMap((each) => Object.entries(each.facts))) {
    (facts[relation] ??= []).push(...rows);
  }
  return {
    ...facts,
    solucion_tarea: [{ archivo: contract.file, ganadores: winner ? 1 : 0 }],
    solucion_admitido: admitted(round).map(ranked),
    solucion_ganador: winner ? [ranked(winner)] : [],
  };
}
