/** What a defence sensed, and the two ways in which it is told: as a report, and as a bounded result. */
import type { Project } from "../../app/project/project.ts";
import { type Facts, judgeFacts, type Row, witnessRows } from "../../app/verdict/facts.ts";
import { EMBEDDED } from "../../catalogs/grounding/embedded.ts";
import type { Lang, Message } from "../../core/diagnostic.ts";
import type { JudgeReport } from "../../report/model.ts";
import { alcanceOf } from "../../report/verdict.ts";

export interface Observation {
  readonly facts: Facts;
  /** What was compared with what, for a person. */
  readonly lines: readonly Message[];
}

export interface ResultOptions {
  /** Of `resumen` and `alcance`; Spanish unless given. */
  readonly lang?: Lang;
  /** The most rows or lines in each list; 50 unless given. */
  readonly most?: number;
}

export interface DefenceResult {
  readonly ok: boolean;
  readonly veredicto: "verde" | "rojo" | "sin_evidencia" | "error";
  readonly resumen: readonly string[];
  /** `valor` counts every offending row, and `testigos` holds the first of them. */
  readonly medidas: ReadonlyArray<{
    readonly id: string;
    readonly ok: boolean;
    readonly valor: number;
    readonly alcance: string;
    readonly testigos: readonly Row[];
  }>;
  /** The first rows that were sensed, by relation. */
  readonly hechos: Facts;
  /** Some list was cut. */
  readonly recortado: boolean;
}

const ALL_CHECKED = "afirmaciones.todas_se_comprobaron";
const FIELDS = {
  "respaldo.toda_cifra_tiene_respaldo": ["columna", "texto"],
  "afirmaciones.las_cuentas_cuadran": ["etiqueta", "calculado", "afirmado"],
  [ALL_CHECKED]: ["etiqueta"],
};

export function judgeObservation({ facts, lines }: Observation, project?: Project): JudgeReport {
  const report = judgeFacts(EMBEDDED, facts, project);
  const isUnjudged = report.exitCode !== 0 &&
    report.verdicts.some(({ measure, kind }) => measure.id === ALL_CHECKED && kind === "red");
  return {
    ...report,
    exitCode: isUnjudged ? 2 : report.exitCode,
    sensed: { lines, json: { hechos: facts }, fields: FIELDS },
  };
}

export function resultOf(observation: Observation, { lang = "es", most = 50 }: ResultOptions = {}): DefenceResult {
  const { exitCode, verdicts } = judgeObservation(observation), { facts, lines } = observation;
  const failure = verdicts.some(({ kind }) => kind === "red") ? "rojo" : "sin_evidencia";
  return {
    ok: exitCode === 0,
    veredicto: (["verde", failure, "error"] as const)[exitCode],
    resumen: lines.slice(0, most).map((line) => line[lang]),
    medidas: verdicts.map((verdict) => ({
      id: verdict.measure.id,
      ok: verdict.kind === "green",
      valor: Number(verdict.value),
      alcance: alcanceOf(verdict)[lang],
      testigos: witnessRows(verdict, most),
    })),
    hechos: Object.fromEntries(Object.entries(facts).map(([relation, rows]) => [relation, rows.slice(0, most)])),
    recortado: [lines, ...Object.values(facts)].some(({ length }) => length > most),
  };
}
