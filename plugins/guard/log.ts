/** `guard log`: the ledger's entries, and whether its chain holds. */
import type { Context } from "../../app/plugin/plugin.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import type { Report } from "../../report/model.ts";
import { judgeGuard } from "./findings.ts";
import { words } from "./messages.ts";
import type { Entry, Guard } from "./model.ts";
import { ledgerFacts } from "./sense/records.ts";
import { repairLedger } from "./store/append.ts";
import { readLedger } from "./store/ledger.ts";

export interface LogOptions {
  readonly repair?: boolean;
  /** How many of the last entries to show. */
  readonly last?: number;
  readonly facts?: boolean;
}

export function entryText({ action, facts = {} }: Entry): string {
  const { task, run, result, reason } = facts, ran = run && `${run.criterion} ${run.ending} ${run.code}`;
  return [action, task && `${task.type}: ${task.objective}`, ran, result, reason].filter(Boolean).join(" ");
}

export async function showLog(guard: Guard, options: LogOptions, context?: Context): Promise<Report> {
  const { repair, last = 20 } = options;
  if (repair) repairLedger(guard.root);
  const ledger = readLedger(guard.root);
  const facts = ledgerFacts(guard, ledger);
  if (options.facts) return factsNotice(facts);
  // A project that does not load must not stand between anybody and a repair.
  const project = repair ? undefined : await context?.projectIfAny();
  const entries = ledger.entries.slice(-last);
  // Whether the ledger is whole is not the project's to say.
  const whole = judgeGuard(facts), report = whole.exitCode === 0 ? judgeGuard(facts, project) : whole;
  const isEmpty = ledger.entries.length === 0 && whole.exitCode === 0;
  const lines = [
    ...entries.map((entry) => {
      const moves = (entry.moves ?? []).filter(({ machine }) => machine === "session" || machine === "signal");
      const text = [entryText(entry), ...moves.map(({ to }) => to)].join(" → ");
      return `${String(entry.seq).padStart(4)} ${entry.at.replace(/\.\d+/, "")} ${
        (entry.run_id ?? "").padEnd(8)
      } ${text}`;
    }),
    ...isEmpty ? [words.emptyLedger] : whole.exitCode === 0 ? [] : [words.howToRepair],
  ];
  const sensed = { lines, json: { entries }, fields: { "guardia.registro_intacto": ["detalle"] } };
  return { ...report, ...isEmpty && { verdicts: [], exitCode: 1 }, sensed };
}
