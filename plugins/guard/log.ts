/** `guard log`: the ledger's entries, and whether its chain holds. */
import type { Context } from "../../app/plugin/plugin.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import type { Report } from "../../report/model.ts";
import { judgeGuard } from "./judge.ts";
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

function entryText({ action, facts = {} }: Entry): string {
  const { task, run, result, reason } = facts;
  const ran = run && (run.suites ? `suites ${run.suites.length}` : `${run.criterion} ${run.ending} ${run.code}`);
  return [action, task && `${task.type}: ${task.objective}`, ran, result, reason].filter(Boolean).join(" ");
}

export async function showLog(guard: Guard, options: LogOptions, context?: Context): Promise<Report> {
  const { repair, last = 20 } = options;
  if (repair) repairLedger(guard.root);
  const ledger = readLedger(guard.root);
  const facts = ledgerFacts(guard.root, ledger);
  if (options.facts) return factsNotice(facts);
  // A project that does not load must not stand between anybody and a repair.
  const project = repair ? undefined : await context?.projectIfAny();
  const entries = ledger.entries.slice(-last);
  // Whether the ledger is whole is not the project's to say.
  const whole = judgeGuard(facts);
  const report = whole.exitCode === 0 ? judgeGuard(facts, project) : whole;
  const isEmpty = ledger.entries.length === 0 && whole.exitCode === 0;
  const lines = isEmpty ? [words.emptyLedger] : entries.map(entryLine);
  const sensed = { ...report.sensed, lines, json: { entries } };
  return { ...report, ...isEmpty && { verdicts: [], exitCode: 1 }, sensed };
}

function entryLine(entry: Entry): string {
  const { seq, at, run_id = "", moves = [] } = entry;
  const states = moves.filter(({ machine }) => machine === "session" || machine === "signal").map(({ to }) => to);
  const text = [entryText(entry), ...states].join(" → ");
  return `${String(seq).padStart(4)} ${at.replace(/\.\d+/, "")} ${run_id.padEnd(8)} ${text}`;
}
