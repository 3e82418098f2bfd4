/** Outputs that an agent gave earlier: JSON Lines, or a run that `--save` wrote. */
import { readSource } from "../../../app/system/files.ts";
import type { SourceText } from "../../../dsl/document.ts";
import { jsonLines } from "../dataset.ts";
import { faultAt, type Mapping, text } from "../fields.ts";
import { messages } from "../messages.ts";
import { savedRun } from "../saved.ts";
import type { Agent, Outcome } from "./agent.ts";

/** An id that comes again is that case's next round. */
export function recordedAgent(path: string): Agent & { readonly rounds: number } {
  const source = readSource(path);
  const outcomes = new Map<string, Outcome[]>();
  let rounds = 1;
  for (const [key, record] of recordsIn(source)) {
    const known = [...outcomes.get(key) ?? [], outcomeOf(record)];
    outcomes.set(key, known);
    rounds = Math.max(rounds, known.length);
  }
  const missing: Outcome = { state: "sin_salida", detail: source.file };
  return { rounds, answer: ({ key }, round) => Promise.resolve(outcomes.get(key)?.[round - 1] ?? missing) };
}

function recordsIn(source: SourceText): (readonly [string, Mapping])[] {
  const results = savedRun(source)?.results;
  if (results?.some(({ attempts }) => !attempts)) throw faultAt(source.file, 1, messages.noOutputsSaved());
  if (results) return results.flatMap(({ id, attempts }) => attempts!.map((attempt) => [id, attempt] as const));
  return jsonLines(source).map(({ fields }) => {
    const { id } = fields.read({ id: text });
    if (id === undefined) throw fields.fault([], messages.recordWithoutId());
    return [id, fields.data];
  });
}

function outcomeOf({ id: _, ...record }: Mapping): Outcome {
  const { error } = record;
  if (error) return { state: "error", detail: typeof error === "string" ? error : JSON.stringify(error) };
  if ("output" in record) return { state: "respondio", output: record.output };
  return Object.keys(record).length > 0 ? { state: "respondio", output: record } : { state: "sin_salida", detail: "" };
}
