/** What solving cost, beside an estimate of a large model working alone. The JSON's names are `ccdd-measure`'s. */
import type { TextLine } from "../../report/model.ts";
import type { Price } from "./input.ts";
import { words } from "./messages.ts";
import type { History, Tokens } from "./model.ts";

/** For a model with no price given: the small one runs on your machine, and the large one is a costly one. */
const REFERENCE: readonly Price[] = [[0, 0], [15, 75]];
const CHARACTERS_A_TOKEN = 4;

export interface Spending {
  readonly task: string;
  readonly verdict: string;
  /** Missing if no model could be asked. */
  readonly history?: History;
}

export function estimatedTokens(text: string): number {
  return Math.ceil(text.length / CHARACTERS_A_TOKEN);
}

export function costReport(
  all: readonly Spending[],
  given: readonly (Price | undefined)[],
): { lines: TextLine[]; json: Record<string, unknown> } {
  const [small, large] = REFERENCE.map((usual, at) => given[at] ?? usual);
  const tasks = all.map(({ task, verdict, history }) => ({
    task,
    result: verdict === "FAIL" ? "ESCALATE" : verdict,
    verdict,
    attempts: history ? history.rounds.length - 1 : 0,
    escalations: history?.escalations ?? 0,
    ours_usd: dollars(sum(history?.tiers ?? [], (tier, at) => priced(tier.counted, at === 0 ? small : large))),
    big_loop_usd: dollars(history ? priced(loopTokens(history), large) : 0),
  }));
  const ours = dollars(sum(tasks, (each) => each.ours_usd * 1e6));
  const loop = dollars(sum(tasks, (each) => each.big_loop_usd * 1e6));
  const totals = {
    tasks: tasks.length,
    passed: tasks.filter(({ verdict }) => verdict === "PASS").length,
    escalations: sum(tasks, (each) => each.escalations),
    gate_runs_at_0_tokens: sum(
      all,
      ({ history }) => history?.rounds.slice(1).flat().filter((it) => it.trial).length ?? 0,
    ),
    ours_usd: ours,
    big_loop_usd: loop,
    api_saving_pct: loop === 0 ? 0 : Math.round(1000 * (1 - ours / loop)) / 10,
  };
  return {
    lines: [
      ...tasks.length > 1 ? [...tasks.map(words.taskCost), words.passedOf(totals.passed, totals.tasks)] : [],
      // Nothing is saved on work that was not done.
      ...loop > 0 && totals.passed > 0
        ? [words.saving(ours, loop, totals.api_saving_pct), words.atPrices(small, large)]
        : [],
    ],
    json: {
      price_ref: { big_in: large[0], big_out: large[1], small_in: small[0], small_out: small[1] },
      per_task: tasks,
      totals,
    },
  };
}

/** One conversation, with one reply a round: each turn reads the task again, and every earlier reply with its faults. */
function loopTokens({ exchanges, rounds }: History): Tokens {
  const total = { input: 0, output: 0 };
  let conversation = exchanges.at(0)?.input ?? 0;
  for (const [at, { output }] of exchanges.entries()) {
    total.input += conversation;
    total.output += output;
    conversation += output + estimatedTokens(rounds[at + 1][0].faults.join("\n"));
  }
  return total;
}

/** In millionths of a dollar. */
function priced({ input, output }: Tokens, price: Price): number {
  return input * price[0] + output * price[1];
}

function dollars(millionths: number): number {
  return Math.round(millionths) / 1e6;
}

function sum<T>(items: readonly T[], amount: (item: T, at: number) => number): number {
  return items.reduce((total, item, at) => total + amount(item, at), 0);
}
