/** The agent as a function. It needs the permissions that the command does. */
import { alcanceOf } from "../../report/verdict.ts";
import { openProvider } from "../../app/providers/mod.ts";
import { witnessRows } from "../../app/verdict/facts.ts";
import type { EmbeddingOptions } from "./lessons/source.ts";
import { runObjective } from "./run.ts";
import type { AgentOptions } from "./settings.ts";

export type { AgentEvent } from "./events.ts";
export type { AgentOptions } from "./settings.ts";

/** The values of the command's flags of the same names. */
export interface ModelOptions extends EmbeddingOptions {
  readonly provider?: "ollama" | "openai" | "anthropic" | "scripted";
  readonly model?: string;
  readonly url?: string;
  readonly script?: string;
}

export interface AgentResult {
  /** Every measure is green. */
  readonly ok: boolean;
  /** With a mark on each figure that is not backed, and on each declared judgment. */
  readonly report: string;
  readonly measures: ReadonlyArray<{
    readonly id: string;
    readonly ok: boolean;
    readonly blindSpot: string;
    readonly witnesses: ReadonlyArray<Readonly<Record<string, unknown>>>;
  }>;
  readonly artifacts: ReadonlyArray<{ readonly path: string; readonly sha256: string }>;
  /** Its number in the archive, if it was archived. */
  readonly id?: number;
}

/** Resolves for a red run as for a green one. Rejects when the run cannot start, the model fails, or it is aborted. */
export async function runAgent(objective: string, options: AgentOptions & ModelOptions): Promise<AgentResult> {
  const { id, report, verdict, artifacts } = await runObjective(objective, openProvider(options), options);
  const measures = verdict.verdicts.map((each) => ({
    id: each.measure.id,
    ok: each.kind === "green",
    blindSpot: alcanceOf(each)[options.lang ?? "es"],
    witnesses: each.kind === "red" ? witnessRows(each) : [],
  }));
  return { ok: verdict.exitCode === 0, report, measures, artifacts, id };
}
