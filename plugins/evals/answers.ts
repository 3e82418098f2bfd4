/** Puts every case to the agent, several at once, as many rounds as asked. */
import { inLanes } from "../../app/lanes.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { Agent, Outcome } from "./agent/agent.ts";
import { commandAgent } from "./agent/command.ts";
import { FunctionAgent } from "./agent/function.ts";
import { recordedAgent } from "./agent/recorded.ts";
import type { AgentSpec } from "./contract.ts";
import type { Case } from "./dataset.ts";

export interface Pace {
  readonly jobs?: number;
  /** For each case. */
  readonly seconds?: number;
  readonly repeat?: number;
  readonly onProgress?: (progress: { who: "agent" | "judge"; done: number; total: number }) => void;
}

export interface Answer {
  readonly case: Case;
  readonly round: number;
  readonly outcome: Outcome;
  readonly milliseconds: number;
}

/** The agent's own code is at fault, which is a verdict on it. */
export class BrokenAgent extends Fault {}

export function lanesFor(items: number, { jobs = navigator.hardwareConcurrency }: Pace): number {
  return Math.max(1, Math.min(jobs, items));
}

export async function answersOf(spec: AgentSpec, cases: readonly Case[], pace: Pace): Promise<Answer[]> {
  const { seconds = 60, onProgress } = pace, recorded = spec.kind === "recorded" ? recordedAgent(spec.path) : undefined;
  const newAgent = (): Agent => {
    if (spec.kind === "function") return new FunctionAgent(spec.path, spec.entry, seconds);
    return spec.kind === "command" ? commandAgent(spec.command, spec.folder, seconds) : recorded!;
  };
  const rounds = pace.repeat ?? recorded?.rounds ?? 1, total = rounds * cases.length, answers: Answer[][] = [];
  let done = 0;
  for (let round = 1; round <= rounds; round++) {
    // New processes each round, or an agent that remembers its answers would never look flaky.
    const agents = Array.from({ length: lanesFor(cases.length, pace) }, newAgent);
    try {
      onProgress?.({ who: "agent", done, total });
      const faults = await Promise.all(agents.map((agent) => agent.start?.()));
      if (round === 1 && faults.every(Boolean)) throw new BrokenAgent(faults[0]!);
      answers.push(
        await inLanes(agents, cases, async (agent, each) => {
          const began = performance.now(), outcome = await agent.answer(each, round);
          onProgress?.({ who: "agent", done: ++done, total });
          return { case: each, round, outcome, milliseconds: Math.round(performance.now() - began) };
        }),
      );
    } finally {
      await Promise.all(agents.map((agent) => agent.stop?.()));
    }
  }
  return answers.flat();
}
