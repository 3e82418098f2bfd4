/** Outputs that an agent gave earlier: JSON Lines, or a run that `--save` wrote. */
import { readSource } from "../../../app/system/files.ts";
import type { SourceText } from "../../../dsl/document.ts";
import { type Case, idOf } from "../dataset.ts";
import { faultAt, isMapping, type Mapping } from "../fields.ts";
import { jsonLines } from "../json_lines.ts";
import { messages } from "../messages.ts";
import { savedRun } from "../saved.ts";
import { trajectoryOf } from "../trajectory.ts";
import type { Agent, Answer, Outcome } from "./agent.ts";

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
  const answerOf = (each: Case, round: number): Answer => (
    { case: each, round, outcome: outcomes.get(each.key)?.[round - 1] ?? missing, milliseconds: 0 }
  );
  return { rounds, answer: (cases, round) => Promise.resolve(cases.map((each) => answerOf(each, round))) };
}

function recordsIn(source: SourceText): (readonly [string, Mapping])[] {
  const results = savedRun(source)?.results;
  if (results?.some(({ attempts }) => !attempts)) throw faultAt(source.file, 1, messages.noOutputsSaved());
  if (results) return results.flatMap(({ id, attempts }) => attempts!.map((attempt) => [id, attempt] as const));
  return jsonLines(source).map(({ fields }) => {
    const id = idOf(fields);
    if (id === undefined) throw fields.fault([], messages.recordWithoutId());
    return [id, fields.data];
  });
}

/** Calls that were recorded beside the output, and not in it, are still the agent's. */
function withTrajectory({ output, ...beside }: Mapping): unknown {
  if (Object.keys(beside).length === 0) return output;
  const { calls, unread } = trajectoryOf(beside);
  const trajectory = calls.length > 0 || beside.trajectory ? [...calls, ...unread] : [];
  if (trajectory.length === 0 || trajectoryOf(output).steps > 0) return output;
  return isMapping(output) ? { ...output, trajectory } : { text: output, trajectory };
}

function outcomeOf({ id: _, ...record }: Mapping): Outcome {
  const { error } = record;
  if (error) return { state: "error", detail: typeof error === "string" ? error : JSON.stringify(error) };
  if ("output" in record) return { state: "respondio", output: withTrajectory(record) };
  return Object.keys(record).length > 0 ? { state: "respondio", output: record } : { state: "sin_salida", detail: "" };
}
