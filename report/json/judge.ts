import type { Lang } from "../../core/diagnostic.ts";
import { factsAt, type Frame, originsAt } from "../../core/engine/frame.ts";
import { exceedsCota, type Judged, type Judgement } from "../../core/judge.ts";
import type { Rows, Table } from "../../core/store/table.ts";
import { thresholdText, unmetText } from "../verdict.ts";
import { diagnosticJson } from "./diagnostic.ts";
import { count, type Output } from "./stream.ts";

/** `locates` adds the file and line of each witness. A sensor's rows say theirs themselves. */
export function judgementJson(judgement: Judgement, ok: boolean, lang: Lang, locates = false): Record<string, Output> {
  const { verdicts, unapplied, errors } = judgement;
  return {
    ok,
    medidas: verdicts.map((verdict) => ({ ...verdictJson(verdict), ...locates && originsJson(verdict.witnesses) })),
    no_aplicadas: unapplied.map(({ measure, missing }) => ({ id: measure.id, faltan: missing })),
    ...errors.length > 0 && {
      no_juzgaron: errors.map(({ measure, diagnostic }) => ({ id: measure.id, motivo: diagnostic.message[lang] })),
      error: "error_al_evaluar",
      diagnosticos: errors.map(({ diagnostic }) => diagnosticJson(diagnostic, lang)),
    },
  };
}

export function verdictJson(verdict: Judged): Record<string, Output> {
  const { measure } = verdict;
  return {
    id: measure.id,
    valor: verdict.value,
    ok: verdict.kind === "green",
    umbral: thresholdText(measure),
    porque: measure.porque,
    alcance: measure.alcance,
    sin_evidencia: unmetText(verdict),
    testigos: witnessesJson(verdict.witnesses),
    ...verdict.witnesses.omitted !== undefined && { testigos_omitidos: BigInt(verdict.witnesses.omitted) },
    en_sombra: verdict.shadow !== undefined,
    supera_su_cota: exceedsCota(verdict),
  };
}

function* witnessesJson(witnesses: Frame): Iterable<Output> {
  for (let row = 0; row < witnesses.length; row++) yield factsAt(witnesses, row);
}

/** One plain JSON file or a pipe is the original's only evidence, and its report stays as the original writes it. */
function isPlainJson(rows: Rows): boolean {
  const { file = "", placeOf } = rows as Partial<Table>;
  return placeOf === undefined && /\.json$|^stdin$/.test(file);
}

function originsJson(witnesses: Frame): { origenes?: Iterable<Output> } {
  const isLocated = witnesses.length > 0 && originsAt(witnesses, 0).size > 0;
  function* origins(): Iterable<Output> {
    for (let row = 0; row < witnesses.length; row++) yield placesJson(witnesses, row);
  }
  return isLocated && !witnesses.bindings.every(({ rows }) => isPlainJson(rows)) ? { origenes: origins() } : {};
}

function placesJson(witnesses: Frame, row: number): Output {
  const places = [...originsAt(witnesses, row)];
  return Object.fromEntries(places.map(([alias, { file, line }]) => [alias, { archivo: file, linea: count(line) }]));
}
