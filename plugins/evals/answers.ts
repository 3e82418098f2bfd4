/** Puts every case to the agent, several at once, as many rounds as asked. */
import { inLanes } from "../../app/lanes.ts";
import type { Progress } from "../../app/plugin/plugin.ts";
import type { Agent, Answer } from "./agent/agent.ts";
import { commandAgent } from "./agent/command.ts";
import { FunctionAgent } from "./agent/function.ts";
import { recordedAgent } from "./agent/recorded.ts";
import type { AgentSpec } from "./contract.ts";
import type { Case } from "./dataset.ts";
import type { EvalInput } from "./input.ts";
import { messages } from "./messages.ts";
import { BrokenAgent } from "./stages.ts";

export function lanesFor(items: number, jobs = navigator.hardwareConcurrency): number {
  return Math.max(1, Math.min(jobs, items));
}

export async function answersOf(
  spec: AgentSpec,
  cases: readonly Case[],
  input: EvalInput,
  progress: Progress,
): Promise<Answer[]> {
  const seconds = input.timeout ?? 60;
  const recorded = spec.kind === "recorded" ? recordedAgent(spec.path) : undefined;
  const newAgent = (): Agent => {
    if (spec.kind === "function") return new FunctionAgent(spec.path, spec.entry, seconds);
    return spec.kind === "command" ? commandAgent(spec.command, spec.folder, seconds) : recorded!;
  };
  const rounds = input.repeat ?? recorded?.rounds ?? 1;
  const total = rounds * cases.length;
  const answers: Answer[][] = [];
  let done = 0;
  for (let round = 1; round <= rounds; round++) {
    // New processes each round, or an agent that remembers its answers would never look flaky.
    const agents = Array.from({ length: lanesFor(cases.length, input.jobs) }, newAgent);
    try {
      progress.status(messages.answering(done, total));
      const faults = await Promise.all(agents.map((agent) => agent.start?.()));
      if (round === 1 && faults.every(Boolean)) throw new BrokenAgent(faults[0]!);
      answers.push(
        await inLanes(agents, cases, async (agent, each) => {
          const began = performance.now();
          const outcome = await agent.answer(each, round);
          progress.status(messages.answering(++done, total));
          return { case: each, round, outcome, milliseconds: Math.round(performance.now() - began) };
        }),
      );
    } finally {
      await Promise.all(agents.map((agent) => agent.stop?.()));
    }
  }
  return answers.flat();
}
