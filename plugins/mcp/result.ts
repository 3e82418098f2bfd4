/** Answers as MCP results that fit in a model's context. Lists and texts are cut; a verdict never is. */
import { exactly } from "../../app/plugin/answer.ts";
import type { Answer } from "../../app/plugin/plugin.ts";
import { CodedFault, Refusal } from "../../app/refusal.ts";
import { Breakdown, type Diagnostic, Fault, type Lang } from "../../core/diagnostic.ts";
import { diagnosticLines } from "../../report/text/diagnostic.ts";
import { renderLine } from "../../report/text/terminal.ts";
import { messages } from "./messages.ts";
import type { CallToolResult } from "./sdk.ts";

const LONGEST_RESULT = 40_000;
const DIAGNOSTICS_SHOWN = 20;
/** The most items of a list, and characters of a text, from the loosest to the tightest. */
const CUTS = [[Infinity, Infinity], [200, 16_000], [100, 4000], [40, 2000], [20, 1000], [10, 400], [5, 200], [2, 80], [
  0,
  80,
]];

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

export function failureOf(error: unknown, lang: Lang): CallToolResult {
  const lines = diagnosticsIn(error).slice(0, DIAGNOSTICS_SHOWN)
    .flatMap((each) => [...diagnosticLines(each, `${codeOf(error)} — `)]);
  const text = lines.map((line) => renderLine(line, lang, false)).join("\n").slice(0, LONGEST_RESULT);
  return { isError: true, content: [{ type: "text", text }] };
}

function diagnosticsIn(error: unknown): readonly Diagnostic[] {
  if (error instanceof Fault) return error.diagnostics;
  return [error instanceof Breakdown ? error.diagnostic : messages.internal(String(error))];
}

function codeOf(error: unknown): string {
  if (error instanceof CodedFault) return error.code;
  if (error instanceof Refusal) return error.reason.toUpperCase();
  return error instanceof Fault ? "ENTRADA_INVALIDA" : "ERROR_INTERNO";
}
