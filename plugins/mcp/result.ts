/** Answers as MCP results that fit in a model's context. Lists and texts are cut; a verdict never is. */
import type { Lang } from "../../core/diagnostic.ts";
import { factsAt } from "../../core/engine/frame.ts";
import { writeJson } from "../../core/json/write.ts";
import { isForgiven, type Judged } from "../../core/judge.ts";
import type { Json } from "../../core/value.ts";
import type { JudgeReport } from "../../report/model.ts";
import { alcanceOf } from "../../report/verdict.ts";
import type { CallToolResult } from "./sdk.ts";
import type { Answer } from "./tool.ts";

export const LONGEST_RESULT = 40_000;
const WITNESSES_SHOWN = 5;
const STATES = { "green": "verde", "red": "rojo", "no-evidence": "sin_evidencia" } as const;
/** The most items of a list, and characters of a text, from the loosest to the tightest. */
const CUTS = [[Infinity, Infinity], [200, 16_000], [100, 4000], [40, 2000], [20, 1000], [10, 400], [5, 200], [2, 80], [
  0,
  80,
]];

const { rawJSON } = JSON as unknown as { rawJSON(text: string): object };

/** Goes out with the digits that the engine holds: `2.0`, or an integer past 2^53. */
export function exactly(value: Json): unknown {
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, member]) => [key, exactly(member)]));
  if (Array.isArray(value)) return value.map(exactly);
  return typeof value === "bigint" || Number.isFinite(value) ? rawJSON(writeJson(value)) : value;
}

export function resultOf(answer: Answer): CallToolResult {
  let result!: CallToolResult;
  for (const [items, characters] of CUTS) {
    const omitted: Record<string, number> = {}, kept = cut(answer, "", items, characters, omitted) as Answer;
    const structuredContent = Object.keys(omitted).length === 0 ? kept : { ...kept, omitidos: omitted };
    const text = JSON.stringify(structuredContent);
    result = { content: [{ type: "text", text }], structuredContent };
    if (text.length <= LONGEST_RESULT) break;
  }
  return result;
}

/** `omitted` counts what was left out, by the last two names of its path. */
function cut(
  value: unknown,
  path: string,
  items: number,
  characters: number,
  omitted: Record<string, number>,
): unknown {
  const first = <T extends string | unknown[]>(whole: T, most: number): T => {
    if (whole.length > most) omitted[path] = (omitted[path] ?? 0) + whole.length - most;
    return whole.slice(0, most) as T;
  };
  if (typeof value === "string") return first(value, characters).toWellFormed();
  if (typeof value === "bigint") return exactly(value);
  if (Array.isArray(value)) return first(value, items).map((item) => cut(item, path, items, characters, omitted));
  if (typeof value !== "object" || value === null || "rawJSON" in value && Object.isFrozen(value)) return value;
  return Object.fromEntries(
    first(Object.entries(value), Math.max(items, 40)).map(([key, member]) => {
      const name = key.slice(0, characters), inner = [...path.split(".").filter(Boolean).slice(-1), name].join(".");
      return [name, cut(member, inner, items, characters, omitted)];
    }),
  );
}

export function stateOf(kind: Judged["kind"]): string {
  return STATES[kind];
}

export function verdictAnswer(verdict: Judged): Answer {
  const { measure, shadow, witnesses } = verdict, shown = Math.min(witnesses.length, WITNESSES_SHOWN);
  return {
    estado: stateOf(verdict.kind),
    valor: exactly(verdict.value),
    umbral: thresholdAnswer(measure),
    sombra: shadow
      ? { desde: shadow.desde, porque: shadow.porque, cota: shadow.cota ?? null, perdona: isForgiven(verdict) }
      : null,
    testigos: Array.from({ length: shown }, (_, row) => exactly(factsAt(witnesses, row))),
    testigos_omitidos: witnesses.length - shown,
    alcance: measure.alcance,
  };
}

export function thresholdAnswer({ comparator, limit, segun, porque }: Judged["measure"]): Answer {
  return { operador: comparator, valor: exactly(limit), segun, porque };
}

/** A plugin's verdict: its own members, what stands against it, and on a pass what it did not look at. */
export function reportAnswer({ exitCode, verdicts, errors, sensed }: JudgeReport, lang: Lang): Answer {
  return {
    ...sensed?.json,
    ok: exitCode === 0,
    medidas_en_contra: verdicts.filter(({ kind }) => kind !== "green").map((each) => ({
      id: each.measure.id,
      ...verdictAnswer(each),
    })),
    ...errors.length > 0 &&
      { no_juzgaron: errors.map(({ measure, diagnostic }) => ({ id: measure.id, motivo: diagnostic.message[lang] })) },
    ...exitCode === 0 && { sin_mirar: [...new Set(verdicts.map((each) => alcanceOf(each)[lang]))] },
  };
}
