import type { Lang } from "../../core/diagnostic.ts";
import { factsAt, type Frame } from "../../core/engine/frame.ts";
import { exceedsCota, type Judged, type Judgement } from "../../core/judge.ts";
import { thresholdText, unmetText } from "../verdict.ts";
import { diagnosticJson } from "./diagnostic.ts";
import type { Output } from "./stream.ts";

export function judgementJson(judgement: Judgement, ok: boolean, lang: Lang): Record<string, Output> {
  const { verdicts, unapplied, errors } = judgement;
  return {
    ok,
    medidas: verdicts.map(verdictJson),
    no_aplicadas: unapplied.map(({ measure, missing }) => ({ id: measure.id, faltan: missing })),
    ...errors.length > 0 && {
      no_juzgaron: errors.map(({ measure, diagnostic }) => ({ id: measure.id, motivo: diagnostic.message[lang] })),
      error: "error_al_evaluar",
      diagnosticos: errors.map(({ diagnostic }) => diagnosticJson(diagnostic, lang)),
    },
  };
}

export function verdictJson(verdict: Judged): Output {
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
