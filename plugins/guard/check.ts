/** `guard check` and `guard close`: run what is not proven, judge, record, and tell the news. */
import { Fault } from "../../core/diagnostic.ts";
import type { Report } from "../../report/model.ts";
import { assess, type Assessment } from "./assess.ts";
import { Memory } from "./memory.ts";
import { messages } from "./messages.ts";
import { type Event, type Guard, type Run, SUITES } from "./model.ts";
import { deltaOf, isCriticalExcused, record } from "./record.ts";
import { type Output, reportOf, type Result, resultOf } from "./result.ts";
import { abridged, runCriterion, type Runner } from "./runs.ts";
import { areSuitesDue } from "./sense/criteria.ts";
import { approvedProject } from "./sense/rules.ts";
import { readSignals } from "./signals/readings.ts";
import { append } from "./store/append.ts";
import { type Baseline, takePin } from "./store/baseline.ts";
import { readLedger } from "./store/ledger.ts";
import { changedPaths, snapshotOf, treeHash } from "./store/snapshot.ts";
import type { Criterion } from "./task.ts";

export interface CheckOptions {
  /** Runs proven criteria too. */
  readonly again?: boolean;
  readonly isClosing?: boolean;
}

const FILES_NAMED = 5;
const FILES_STORED = 200;

export async function check(guard: Guard, input: CheckOptions & Output): Promise<Report> {
  const result = await checkTask(guard, input);
  return reportOf(result, input.isClosing ? "closing" : "delta", input);
}

export function close(guard: Guard, input: CheckOptions & Output): Promise<Report> {
  return check(guard, { ...input, isClosing: true });
}

export async function checkTask(
  guard: Guard,
  { again = false, isClosing = false }: CheckOptions = {},
): Promise<Result> {
  const began = performance.now();
  const { root } = guard;
  const { session, states } = new Memory(readLedger(root).entries);
  if (isClosing && !session) throw new Fault(messages.noTask());
  if (isClosing && session?.task.type === "discovery") states.walk("session", session.id, "verifying");
  let assessment = await assess(guard, { isPassive: session !== undefined });
  if (session && assessment.baseline) {
    // A first run may leave files behind, such as a lock file, which a second leaves alone.
    if (await runPending(guard, assessment, again)) {
      await runPending(guard, await assess(guard, { isPassive: true }), false);
    }
    await runOwedSuites(guard, assessment.baseline, again);
    const inferences = await readSignals(root, assessment.baseline, assessment.memory);
    append(root, ({ stamp }) => ({ action: "signals", ...stamp, ...inferences }));
    assessment = await assess(guard);
  }
  const facts = isClosing ? await closingFacts(root, assessment) : {};
  const delta = assessment.memory.entries.length === 0
    ? deltaOf(assessment, states)
    : record(root, assessment, { action: isClosing ? "close" : "check", isClosing, facts });
  return resultOf(guard.lang, assessment, delta, performance.now() - began, isClosing);
}

/** A task that closes leaves its tree as the next baseline, except for what only an exception lets stand. */
export async function closingFacts(root: string, assessment: Assessment): Promise<Event["facts"]> {
  const { memory, open, changed } = assessment;
  if (open.length > 0) return {};
  const mode = isCriticalExcused(assessment) ? "carry" : "fresh";
  return { pin: await takePin(root, memory, memory.pin!.keys, mode), changed: changed.slice(0, FILES_STORED) };
}

/** Says whether any run changed the tree. */
async function runPending(
  guard: Guard,
  { memory, baseline, criteria, diff }: Assessment,
  again: boolean,
): Promise<boolean> {
  using project = await approvedProject(guard, baseline!).catch(() => undefined);
  const session = memory.session!;
  const runner = { ...guard, project, keys: baseline!.keys };
  const pending = session.task.criteria.filter(({ id }) =>
    again || ["unknown", "violated"].includes(criteria.get(id)!)
  );
  let hasWritten = false;
  for (const criterion of pending) {
    const run = await runOnce(runner, criterion, baseline!, again ? undefined : memory.runs.get(criterion.id));
    hasWritten ||= run.tree !== run.tree_after;
    recordRun(guard.root, session.id, diff, run);
  }
  return hasWritten;
}

function recordRun(root: string, sessionId: string, diff: string, run: Run): void {
  append(root, ({ stamp }) => {
    if (stamp.run_id !== sessionId) throw new Fault(messages.noTask());
    return { action: "run", ...stamp, diff, facts: { run } };
  });
}

/** Like a criterion, they are run again while anything stands against them. */
async function runOwedSuites(guard: Guard, baseline: Baseline, again: boolean): Promise<void> {
  const { memory, tree, changed, diff, open } = await assess(guard, { isPassive: true });
  const hash = treeHash(tree);
  if (!memory.session || !areSuitesDue(memory, hash, changed)) return;
  const isSettled = memory.runs.get(SUITES)?.tree === hash && !open.some(({ tags }) => tags.includes("suites"));
  if (isSettled && !again) return;
  const began = performance.now();
  const [{ changeOf }, { runSuites }] = await Promise.all([import("./change.ts"), import("./suites.ts")]);
  const found = await runSuites(guard, memory, await changeOf(guard.root, baseline, tree), tree);
  const ended = { ending: "exit", code: 0, output: "", ms: Math.round(performance.now() - began) };
  recordRun(guard.root, memory.session.id, diff, {
    criterion: SUITES,
    tree: hash,
    tree_after: hash,
    ...ended,
    ...found,
  });
}

async function runOnce(runner: Runner, criterion: Criterion, baseline: Baseline, last?: Run): Promise<Run> {
  const tree = snapshotOf(runner.root, baseline.tree);
  const began = performance.now();
  const outcome = await runCriterion(runner, criterion, runner.root);
  const ms = Math.round(performance.now() - began);
  const after = snapshotOf(runner.root, baseline.tree);
  const wrote = changedPaths(tree, after).slice(0, FILES_NAMED);
  const isWorthComparing = outcome.ending === "exit" && outcome.code === 0 && wrote.length === 0;
  const [{ changeOf }, { hasBefore, runBefore }] = await Promise.all([import("./change.ts"), import("./before.ts")]);
  const change = isWorthComparing && hasBefore(criterion) ? await changeOf(runner.root, baseline, tree) : undefined;
  return {
    criterion: criterion.id,
    ...abridged(outcome),
    tree: treeHash(tree),
    tree_after: treeHash(after),
    ...wrote.length > 0 && { wrote },
    ms,
    before: change && await runBefore(runner, criterion, { change, tree, now: outcome }, last?.before),
    owesSuites: true,
  };
}
