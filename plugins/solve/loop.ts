/** Rounds of candidates, until one wins or the models' turns are over. */
import { type ChatMessage, type ChatReply, fallback, ProviderError } from "../../app/providers/mod.ts";
import { Fault } from "../../core/diagnostic.ts";
import { estimatedTokens } from "./cost.ts";
import { candidateOf, winnerOf } from "./judging.ts";
import { messages, words } from "./messages.ts";
import type { Candidate, History, Task, Tier } from "./model.ts";
import { codeIn, promptFor } from "./prompt.ts";
import { trialsOf } from "./trial.ts";

const MAX_TOKENS = 4096;
const CONTEXT_STEP = 8192;
const CHARACTERS_A_TOKEN = 3;

export async function playRounds(task: Task, tiers: Tier[], onEscalation?: () => Promise<void>): Promise<History> {
  const tryCode = await trialsOf(task);
  const trial = await tryCode(task.original);
  const [run] = trial.gate.facts.contrato_corrida;
  if (run.fin === "unstarted" || run.fin === "missing") {
    throw new Fault(messages.cannotTest(`${run.salida}`, `${run.salida_en}`));
  }
  const asFound = [candidateOf({ id: "0", model: "", code: task.original, trial }, task)];
  const history: History = {
    tiers,
    rounds: [asFound],
    exchanges: [],
    problems: [],
    escalations: 0,
    winner: winnerOf(asFound, task),
  };
  for (const [index, tier] of tiers.entries()) {
    if (history.winner) break;
    history.escalations = index;
    history.stoppedBy = undefined;
    if (index > 0) await onEscalation?.();
    while (!history.winner && tier.spent.rounds < tier.rounds) {
      const replies = await askForRound(tier, history, task);
      if (replies.length === 0) break;
      const round: Candidate[] = [];
      for (const reply of replies) {
        const id = `${history.rounds.length}.${round.length + 1}`;
        task.context.progress.status(words.trying(id));
        const text = codeIn(reply, task.name);
        const code = task.original.includes("\r\n") ? text?.replaceAll("\n", "\r\n") : text;
        const trial = code === undefined ? undefined : await tryCode(code);
        round.push(candidateOf({ id, model: tier.provider.model, code, trial }, task));
      }
      tier.spent.rounds++;
      history.rounds.push(round);
      history.winner = winnerOf(round, task);
    }
  }
  return history;
}

async function askForRound(tier: Tier, history: History, task: Task): Promise<ChatReply[]> {
  const { contract, original, context } = task;
  const number = history.rounds.length;
  context.progress.status(words.asking(number, tier.provider.model, tier.candidates));
  const failed = number > 1 ? history.rounds.at(-1)! : [];
  const prompts = [promptFor(contract, original, failed), promptFor(contract, original, [])];
  const answers = await Promise.all(
    Array.from({ length: tier.candidates }, (_, index) => ask(tier, prompts, number * 1000 + index, task)),
  );
  context.signal.throwIfAborted();
  const replies = answers.filter((each): each is ChatReply => !(each instanceof ProviderError));
  // A script that has run out has not broken down.
  const failures = answers.flatMap((each) =>
    each instanceof ProviderError && each.failure !== "exhausted" ? each.diagnostics : []
  );
  const asked = estimatedTokens(prompts[0].map(({ text }) => text).join("\n"));
  const sizes = replies.map(({ usage, text }) => ({
    input: usage.input || asked,
    output: usage.output || estimatedTokens(text),
  }));
  for (const { input, output } of sizes) {
    tier.counted.input += input;
    tier.counted.output += output;
  }
  if (sizes.length > 0) history.exchanges.push(sizes[0]);
  history.problems.push(...failures);
  if (replies.length === 0) history.stoppedBy = failures.at(0);
  return replies;
}

/** Each prompt is shorter than the last, and is tried if that one did not fit. */
async function ask(tier: Tier, prompts: ChatMessage[][], seed: number, task: Task): Promise<ChatReply | ProviderError> {
  const [prompt, ...shorter] = prompts;
  const { maxTokens = MAX_TOKENS, temperature } = task.settings;
  const { signal } = task.context;
  const needed = prompt.reduce((sum, { text }) => sum + text.length / CHARACTERS_A_TOKEN, maxTokens);
  const contextSize = Math.ceil(needed / CONTEXT_STEP) * CONTEXT_STEP;
  try {
    const reply = await tier.provider.chat({ messages: prompt, maxTokens, temperature, seed, contextSize, signal });
    tier.spent.input += reply.usage.input;
    tier.spent.output += reply.usage.output;
    tier.announce(reply.fallbacks);
    return reply;
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    if (error.failure !== "context" || shorter.length === 0) return error;
    tier.announce([fallback("context", tier.provider.model, "")]);
    return ask(tier, shorter, seed, task);
  }
}
