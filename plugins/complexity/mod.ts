/** The four metrics of each function, judged by the severity bands of catalogs/complexity/. */
import type { Project } from "../../app/project/project.ts";
import { type Facts, judgeFacts, type Row, witnessRows } from "../../app/verdict/facts.ts";
import { EMBEDDED } from "../../catalogs/complexity/embedded.ts";
import { holds, type Judged, objections } from "../../core/judge.ts";
import { type ReadCode, unreadRows } from "../../profiles/read.ts";
import type { JudgeReport, TextLine } from "../../report/model.ts";
import { type Baseline, NO_BASELINE } from "./baseline.ts";
import { messages } from "./messages.ts";

export { readBaseline, writeBaseline } from "./baseline.ts";
export { messages } from "./messages.ts";

const METRICS = ["cyclomatic", "nesting_depth", "parameter_count", "function_length"] as const;
const SEVERITIES = { critica: "CRÍTICA", alta: "ALTA", media: "MEDIA", info: "INFO" } as const;
const BANDS = Object.keys(SEVERITIES) as Band[];
const ALL_MEASURED = "complejidad.todo_se_midio";
const ADVICE_SHOWN = 20;

export type Band = keyof typeof SEVERITIES;

export interface ComplexityFinding {
  readonly file: string;
  readonly line: number;
  readonly function: string;
  readonly metric: string;
  readonly value: number;
  readonly rank: number;
  readonly severity: typeof SEVERITIES[Band];
}

export interface ComplexityReport extends JudgeReport {
  /** Of every band, worst first. */
  readonly findings: readonly ComplexityFinding[];
}

/** `named` are the files that the user asked for by name, as reports show them. */
export function complexityFacts(code: ReadCode, named: readonly string[], baseline: Baseline = NO_BASELINE): Facts {
  const files = [
    ...code.sensed.filter(({ error }) => !error).map(({ file }) => ({
      ruta: file,
      linea: 0,
      estado: "medido",
      detalle: "",
    })),
    ...unreadRows(code).map(({ ruta, linea, motivo, detalle }) => ({ ruta, linea, estado: motivo, detalle })),
  ];
  return {
    archivo_a_medir: files.map((row) => ({ ...row, nombrado: named.includes(row.ruta) })),
    archivo_heredado: baseline.unread.map((ruta) => ({ ruta })),
    metrica_de_funcion: code.sensed.flatMap(metricRows),
    metrica_heredada: baseline.metrics,
  };
}

/** Namesakes in a file are ranked, largest value first, so that a baseline for one does not cover a second. */
function metricRows({ file, functions }: ReadCode["sensed"][number]): Row[] {
  return [...Map.groupBy(functions, ({ name }) => name)].flatMap(([name, namesakes]) =>
    METRICS.flatMap((metric) =>
      namesakes.toSorted((a, b) => b[metric] - a[metric])
        .map((each, i) => ({ file, line: each.line, function: name, metric, value: each[metric], rank: i + 1 }))
    )
  );
}

/** Bands milder than `failAt` are reported as advice, outside the verdict. */
export function judgeComplexity(facts: Facts, failAt: Band = "critica", project?: Project): ComplexityReport {
  const all = judgeFacts(EMBEDDED, facts, project), mild = BANDS.slice(BANDS.indexOf(failAt) + 1);
  const isMild = ({ measure }: Judged): boolean => mild.some((band) => measure.id === `complejidad.${band}`);
  const judgement = { ...all, verdicts: all.verdicts.filter((verdict) => !isMild(verdict)) };
  const findings = BANDS.flatMap((band) => findingsOf(all.verdicts, band));
  const isUnjudged = all.errors.length > 0 || objections(judgement, ["red"]).some(({ id }) => id === ALL_MEASURED);
  const advice = findings.filter(({ severity }) =>
    mild.some((band) => band !== "info" && SEVERITIES[band] === severity)
  );
  const functions = facts.metrica_de_funcion.length / METRICS.length;
  const measured = facts.archivo_a_medir.filter(({ estado }) => estado === "medido").length;
  const lines: TextLine[] = [
    messages.measured(functions, measured, facts.archivo_a_medir.length - measured),
    ...advice.slice(0, ADVICE_SHOWN).map((each): TextLine => ({ tone: "warning", text: `  ${findingText(each)}` })),
    ...advice.length > ADVICE_SHOWN ? [messages.moreAdvice(advice.length - ADVICE_SHOWN)] : [],
  ];
  const fields = Object.fromEntries(BANDS.map((band) => [`complejidad.${band}`, ["function", "metric", "value"]]));
  return {
    ...judgement,
    exitCode: isUnjudged ? 2 : holds(judgement) ? 0 : 1,
    findings,
    sensed: { lines, json: { findings }, fields: { ...fields, [ALL_MEASURED]: ["estado", "detalle"] } },
  };
}

export function findingText({ severity, file, line, function: name, metric, value }: ComplexityFinding): string {
  return `${severity} ${file}:${line} ${name}: ${metric} ${value}`;
}

function findingsOf(verdicts: readonly Judged[], band: Band): ComplexityFinding[] {
  return verdicts.filter(({ measure }) => measure.id === `complejidad.${band}`).flatMap((each) => witnessRows(each))
    .map((row) => ({ ...row, severity: SEVERITIES[band] }) as ComplexityFinding);
}
