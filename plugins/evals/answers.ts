/** Puts every case to the agent, several at once, as many rounds as asked. */
import { inLanes } from "../../app/lanes.ts";
import type { Progress } from "../../app/plugin/plugin.ts";
import { type Agent, type Answer, withinLimits } from "./agent/agent.ts";
import { commandAgent } from "./agent/command.ts";
import { FunctionAgent } from "./agent/function.ts";
import { recordedAgent } from "./agent/recorded.ts";
import type { AgentSpec } from "./contract.ts";
import type { Case } from "./dataset.ts";
import type { EvalInput } from "./input.ts";
import { messages } from "./messages.ts";
import { BrokenAgent } from "./stages.ts";

/** A batch that took less than this is followed by one twice as large. */
const QUICK_MILLISECONDS = 50;
const LARGEST_BATCH = 2048;

export function lanesFor(items: number, jobs = navigator.hardwareConcurrency): number {
  return Math.max(1, Math.min(jobs, items));
}

export async function answersOf(
  spec: AgentSpec,
  cases: readonly Case[],
  input: EvalInput & { readonly timeout: number },
  progress: Progress,
): Promise<Answer[]> {
  const seconds = input.timeout;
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
      const answered = (count: number): void => progress.status(messages.answering(done += count, total));
      answers.push(await answerRound(agents, cases, round, answered));
    } finally {
      await Promise.all(agents.map((agent) => agent.stop?.()));
    }
  }
  return answers.flat();
}

/** A quick agent gets its cases in batches, since waiting for each reply would cost more than the answer. */
async function answerRound(
  agents: readonly Agent[],
  cases: readonly Case[],
  round: number,
  answered: (count: number) => void,
): Promise<Answer[]> {
  const answers: Answer[] = new Array(cases.length);
  let size = 1;
  function* batches(): Generator<{ from: number; to: number }> {
    for (let from = 0, to = 0; from < cases.length; from = to) {
      // No lane takes so many that the others would wait for it, should the cases turn slow.
      to = from + Math.min(size, Math.ceil((cases.length - from) / (4 * agents.length)));
      yield { from, to };
    }
  }
  // An error in one loop over a generator closes it for all.
  const queue = batches();
  await inLanes(agents, agents, async (_, agent) => {
    for (const { from, to } of queue) {
      const began = performance.now();
      for (let at = from; at < to;) {
        const given = await agent.answer(cases.slice(at, to), round);
        for (const answer of given) answers[at++] = withinLimits(answer);
        answered(given.length);
      }
      size = performance.now() - began < QUICK_MILLISECONDS ? Math.min(2 * size, LARGEST_BATCH) : Math.ceil(size / 2);
    }
  });
  return answers;
}
