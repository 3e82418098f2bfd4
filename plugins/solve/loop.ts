/** Rounds of candidates, until one wins or the models' turns are over. */
import { dirname } from "node:path";
import { physicalPath } from "../../app/system/containment.ts";
import { entryAt, makeFolder, readSource, replaceFile, shownPath } from "../../app/system/files.ts";
import { trustedKeys } from "../../app/system/signing.ts";
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { languageNamed, languageOfFile } from "../../profiles/mod.ts";
import { type Contract, type GateResult, readContract, rootOf, runGate } from "../gate/mod.ts";
import { type ChatMessage, type ChatReply, ProviderError } from "../../app/providers/mod.ts";
import { sandboxProblem } from "../../app/sandbox/mod.ts";
import { candidateOf, type Court, winnerOf } from "./judging.ts";
import { messages, words } from "./messages.ts";
import type { Candidate, SolveOptions, SolveResult, Trial } from "./model.ts";
import { type Tier, tiersOf } from "./models.ts";
import { codeIn, promptFor } from "./prompt.ts";
import { candidateLine, type History, refusedResult, resultOf } from "./report.ts";
import { type Task, trialsOf } from "./trial.ts";

const MAX_TOKENS = 4096, CONTEXT_STEP = 8192, CHARACTERS_A_TOKEN = 3;

interface Loop extends Task, Court {
  readonly options: SolveOptions;
  readonly history: History;
  /** The function's name. */
  readonly name: string;
  trialOf(code: string): Promise<Trial>;
}

export async function solveTask(path: string, given: SolveOptions): Promise<SolveResult> {
  const contract = readContract(path), root = given.root ?? rootOf(contract), tiers = tiersOf(given);
  if (contract.kind === "group") throw new Fault(messages.group(contract.file));
  const problem = given.isUnsandboxed ? undefined : await sandboxProblem();
  if (problem) throw new Fault({ ...problem, help: messages.orUnsandboxed(problem.help) });
  // The user's own tree is only read: a command that is never run stands in for the tests.
  const unrun = await runGate(path, { ...given, root, runTests: () => Promise.resolve(NOT_RUN) });
  if (isUnsolvable(unrun, contract)) return refusedResult(unrun);

  const { target, tests } = contract,
    terms = [contract.path, tests!],
    watched = [target!, ...terms],
    before = watched.map(textAt);
  if (terms.map(physicalPath).includes(physicalPath(target!))) throw new Fault(messages.targetIsTerms(contract.file));
  const trusted = given.trusted ?? await trustedKeys({ root, keysFile: given.keysFile, base: given.base });
  const options = { ...given, trusted, base: undefined }, [original] = before;
  const task = { contract, root, original, language: languageOfFile(target!) ?? languageNamed(contract.language)! };
  const history: History = { rounds: [], problems: [], spent: tiers.map(({ spent }) => spent), escalations: 0 };
  const name = String(unrun.facts.contrato_funcion?.[0].funcion ?? ""), { project, lang = "es" } = options;
  const loop = { ...task, project, lang, options, history, name, trialOf: remembering(await trialsOf(task, options)) };

  const winner = await firstWinner(loop, tiers);
  const changed = watched.find((each, i) => textAt(each) !== before[i]);
  if (winner && changed) history.stoppedBy = messages.changedMeanwhile(shownPath(changed));
  else if (winner && winner.code !== original) {
    makeFolder(dirname(target!));
    replaceFile(target!, winner.code!);
  }
  return resultOf(history, history.stoppedBy ? undefined : winner, loop, options);
}

const NOT_RUN = { ending: "aborted", code: -1, stdout: "", stderr: "", isTruncated: false, seconds: 0 } as const;

function textAt(path: string): string {
  return entryAt(path, true) ? readSource(path).text : "";
}

/** No text of the target could mend these: the gate would not get as far as the tests, or they do not parse. */
function isUnsolvable({ contracts: [summary], facts }: GateResult, { tests }: Contract): boolean {
  return summary.tests_run === undefined ||
    (facts.contrato_fuente ?? []).some(({ archivo, error }) => error && archivo === shownPath(tests!));
}

function remembering(trialOf: Loop["trialOf"]): Loop["trialOf"] {
  const known = new Map<string, Promise<Trial>>();
  return (code) => known.get(code) ?? known.set(code, trialOf(code)).get(code)!;
}

async function firstWinner(loop: Loop, tiers: readonly Tier[]): Promise<Candidate | undefined> {
  const { history, options, original: code } = loop;
  const found = candidateOf({ id: "0", model: "", code, trial: await loop.trialOf(code) }, loop);
  const run = found.trial!.gate.facts.contrato_corrida[0];
  if (run.fin === "unstarted" || run.fin === "missing") throw new Fault(messages.cannotTest(String(run.salida)));
  history.rounds.push([found]);
  let winner = winnerOf([found], loop);
  for (const [i, tier] of tiers.entries()) {
    if (winner || options.signal?.aborted) break;
    history.escalations = i;
    history.stoppedBy = undefined;
    if (i > 0) await options.onEscalation?.();
    while (!winner && tier.spent.rounds < tier.rounds && await playRound(loop, tier)) {
      winner = winnerOf(history.rounds.at(-1)!, loop);
    }
  }
  if (options.signal?.aborted) history.stoppedBy = messages.cancelled;
  return history.stoppedBy ? undefined : winner;
}

/** False if the model gave no reply at all, which ends its turn. */
async function playRound(loop: Loop, tier: Tier): Promise<boolean> {
  const { history, options, contract, original } = loop, number = history.rounds.length, { model } = tier.provider;
  options.onProgress?.(words.asking(number, model, tier.candidates));
  const prompts = [number > 1 ? history.rounds.at(-1)! : [], []].map((failed) => promptFor(contract, original, failed));
  const answers = await Promise.all(
    Array.from({ length: tier.candidates }, (_, i) => ask(tier, prompts, number * 1000 + i, options)),
  );
  const replies = answers.filter((each): each is ChatReply => !(each instanceof ProviderError));
  // A script that has run out has not broken down.
  const failures = answers.flatMap((each): readonly Diagnostic[] =>
    each instanceof ProviderError && each.failure !== "exhausted" ? each.diagnostics : []
  );
  history.problems.push(...failures);
  if (replies.length === 0) {
    history.stoppedBy = failures.at(0);
    return false;
  }
  const round: Candidate[] = [];
  tier.spent.rounds++;
  history.rounds.push(round);
  for (const reply of replies) {
    const text = codeIn(reply, loop.name), code = original.includes("\r\n") ? text?.replaceAll("\n", "\r\n") : text;
    const trial = code === undefined ? undefined : await loop.trialOf(code);
    round.push(candidateOf({ id: `${number}.${round.length + 1}`, model, code, trial }, loop));
    options.onProgress?.(candidateLine(round.at(-1)!));
  }
  return true;
}

/** Each prompt is shorter than the last, and is tried if that one did not fit. */
async function ask(
  tier: Tier,
  [prompt, ...shorter]: readonly ChatMessage[][],
  seed: number,
  options: SolveOptions,
): Promise<ChatReply | ProviderError> {
  const { maxTokens = MAX_TOKENS, temperature, signal } = options;
  const needed = prompt.reduce((sum, { text }) => sum + text.length / CHARACTERS_A_TOKEN, maxTokens);
  const contextSize = Math.ceil(needed / CONTEXT_STEP) * CONTEXT_STEP;
  try {
    const reply = await tier.provider.chat({ messages: prompt, maxTokens, temperature, seed, contextSize, signal });
    tier.spent.input += reply.usage.input;
    tier.spent.output += reply.usage.output;
    return reply;
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    return error.failure === "context" && shorter.length > 0 ? ask(tier, shorter, seed, options) : error;
  }
}
