/** The four metrics of each function, for the severity bands of catalogs/complexity/ to judge. */
import { type Witness, witnessesOf } from "../../app/verdict/decide.ts";
import type { Decision, Observation } from "../../app/verdict/model.ts";
import { CATALOG, type Relations, type Rows } from "../../catalogs/complexity/embedded.ts";
import { causeAs, type SensedFile } from "../../profiles/profile.ts";

export const METRICS = ["cyclomatic", "nesting_depth", "parameter_count", "function_length"] as const;
/** Worst first. */
export const SEVERITIES = ["CRÍTICA", "ALTA", "MEDIA", "INFO"];
/** The bands that never fail unless the user asks. */
export const MILDER_BANDS = SEVERITIES.slice(1);

export type ComplexityFinding = Relations["metrica_de_funcion"] & { readonly severity: string };

/** `more` adds a baseline, or the files that were not read. */
export function observeFunctions(sensed: readonly SensedFile[], more: Rows = {}): Observation {
  const facts: Rows = {
    archivo_a_medir: sensed.map(fileRow),
    archivo_heredado: [],
    metrica_de_funcion: sensed.flatMap(metricRows),
    metrica_heredada: [],
    ...more,
  };
  return { kind: "observation", catalog: CATALOG, facts };
}

export function fileRow({ file, error }: SensedFile): Relations["archivo_a_medir"] {
  const estado = error ? "sintaxis" : "medido";
  return { ruta: file, linea: error?.line ?? 0, estado, ...causeAs("detalle", error), nombrado: false };
}

/** Namesakes in a file are ranked, largest value first, so that a baseline for one does not cover a second. */
export function metricRows({ file, functions }: SensedFile): Relations["metrica_de_funcion"][] {
  return [...Map.groupBy(functions, ({ name }) => name)].flatMap(([name, namesakes]) =>
    METRICS.flatMap((metric) =>
      namesakes.toSorted((a, b) => b[metric] - a[metric])
        .map((each, i) => ({ file, line: each.line, function: name, metric, value: each[metric], rank: i + 1 }))
    )
  );
}

/** A band's witness that names a function. Those of a project's replacement may not, if it groups its rows. */
export function isOfAFunction({ notes, row }: Witness): boolean {
  return notes.severity !== undefined && ["file", "line", "function", "metric", "value"].every((field) => field in row);
}

/** Of every band, worst first. */
export function findingsOf(
  decision: Decision,
  isWanted: (witness: Witness) => boolean = () => true,
): ComplexityFinding[] {
  const witnesses = witnessesOf(decision).filter(isOfAFunction).filter(isWanted);
  return SEVERITIES.flatMap((severity) =>
    witnesses.filter(({ notes }) => notes.severity === severity).map(({ row }) =>
      ({ ...row, severity }) as ComplexityFinding
    )
  );
}
