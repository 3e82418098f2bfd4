/** Verdicts as a tool's answer. */
import type { Lang } from "../../core/diagnostic.ts";
import { factsAt } from "../../core/engine/frame.ts";
import { writeJson } from "../../core/json/write.ts";
import { isForgiven, type Judged } from "../../core/judge.ts";
import type { Json } from "../../core/value.ts";
import type { JudgeReport } from "../../report/model.ts";
import { alcanceOf, porqueOf } from "../../report/verdict.ts";
import type { Answer } from "./plugin.ts";

const WITNESSES_SHOWN = 5;
const STATES = { "green": "verde", "red": "rojo", "no-evidence": "sin_evidencia" } as const;

const { rawJSON } = JSON as unknown as { rawJSON(text: string): object };

/** Goes out with the digits that the engine holds: `2.0`, or an integer past 2^53. */
export function exactly(value: Json): unknown {
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, member]) => [key, exactly(member)]));
  if (Array.isArray(value)) return value.map(exactly);
  return typeof value === "bigint" || Number.isFinite(value) ? rawJSON(writeJson(value)) : value;
}

export function stateOf(kind: Judged["kind"]): string {
  return STATES[kind];
}

export function verdictAnswer(verdict: Judged, lang: Lang): Answer {
  const { measure, shadow, witnesses } = verdict, shown = Math.min(witnesses.length, WITNESSES_SHOWN);
  return {
    estado: stateOf(verdict.kind),
    valor: exactly(verdict.value),
    umbral: { ...thresholdAnswer(measure), porque: porqueOf(verdict)[lang] },
    sombra: shadow
      ? { desde: shadow.desde, porque: shadow.porque, cota: shadow.cota ?? null, perdona: isForgiven(verdict) }
      : null,
    testigos: Array.from({ length: shown }, (_, row) => exactly(factsAt(witnesses, row))),
    testigos_omitidos: witnesses.length - shown,
    alcance: alcanceOf(verdict)[lang],
  };
}

export function thresholdAnswer({ comparator, limit, segun, porque }: Judged["measure"]): Answer {
  return { operador: comparator, valor: exactly(limit), segun, porque };
}

/** A plugin's verdict: its own members, what stands against it, and on a pass what it did not look at. */
export function reportAnswer({ exitCode, verdicts, errors, hints, sensed }: JudgeReport, lang: Lang): Answer {
  return {
    ...sensed?.json,
    ok: exitCode === 0,
    medidas_en_contra: verdicts.filter(({ kind }) => kind !== "green").map((each) => ({
      id: each.measure.id,
      ...verdictAnswer(each, lang),
    })),
    ...errors.length > 0 &&
      { no_juzgaron: errors.map(({ measure, diagnostic }) => ({ id: measure.id, motivo: diagnostic.message[lang] })) },
    ...hints.length > 0 && { avisos: hints.map((hint) => hint[lang]) },
    ...exitCode === 0 && { sin_mirar: [...new Set(verdicts.map((each) => alcanceOf(each)[lang]))] },
  };
}
