/** The two ends of an agent's turn, and a commit. What is decided here, the hooks put in their protocol. */
import { collecting } from "../../core/diagnostic.ts";
import type { TextLine } from "../../report/model.ts";
import { assess, type Assessment, type AssessOptions } from "./assess.ts";
import { closingFacts } from "./check.ts";
import { entryText } from "./log.ts";
import { Memory } from "./memory.ts";
import { words } from "./messages.ts";
import type { Guard } from "./model.ts";
import { FINDINGS_SHOWN, isExcepted, record } from "./record.ts";
import { findingText } from "./result.ts";
import { commandOf } from "./sense/criteria.ts";
import { append } from "./store/append.ts";
import { baselineAt, keysNow, takePin } from "./store/baseline.ts";
import { readLedger } from "./store/ledger.ts";
import { wiringOf } from "./wiring.ts";

export interface Ending {
  /** Why the work may not end, worst first, in four lines at most; none if it may. */
  readonly against: readonly TextLine[];
  readonly overflow: number;
  /** For the user. */
  readonly notes: readonly TextLine[];
}

/** What a person changed since the agent last stopped green is theirs, and becomes the baseline. Says if a task is open. */
export async function beginTurn({ root }: Guard): Promise<boolean> {
  const memory = new Memory(readLedger(root).entries);
  const { pin: held, session, isMidTurn, isExcused } = memory;
  const isHeld = session || (isMidTurn && held && collecting([], () => baselineAt(root, held)));
  const pin = isHeld
    ? undefined
    : await takePin(root, memory, await keysNow(root, held), isExcused ? "carry" : "fresh");
  append(root, ({ stamp }) => ({
    action: "prompt",
    ...stamp,
    facts: { pin: stamp.run_id ? undefined : pin, wiring: isMidTurn && memory.wiring ? undefined : wiringOf(root) },
  }));
  return session !== undefined;
}

/** After the settings were written. A first install pins the baseline; no later one moves it. */
export async function noteWiring({ root }: Guard, action: "install" | "uninstall"): Promise<void> {
  const memory = new Memory(readLedger(root).entries);
  const wiring = wiringOf(root);
  if (wiring === memory.wiring && (memory.pin || action === "uninstall")) return;
  const pin = memory.pin || action === "uninstall"
    ? undefined
    : await takePin(root, memory, await keysNow(root), "fresh");
  append(
    root,
    ({ stamp }) => ({
      action: action === "install" && memory.wiring ? "rewire" : action,
      ...stamp,
      facts: { pin, wiring },
    }),
  );
}

/** Whether the settings now differ, in what keeps the hooks running, from those that the agent's turn began with. */
export function isUnwiredMidTurn({ root }: Guard): boolean {
  const { entries } = readLedger(root);
  const { isMidTurn } = new Memory(entries);
  const { wiring } = new Memory(entries.slice(0, entries.findLastIndex(({ action }) => action === "prompt") + 1));
  return isMidTurn && wiring !== "" && wiring !== wiringOf(root);
}

/** A green end closes the task. `letsGo` says that a red one will not be refused. */
export async function endTurn(guard: Guard, letsGo: boolean): Promise<Ending> {
  const assessment = await assess(guard, { isStopping: true });
  const { memory, open } = assessment;
  const ending = endingOf(assessment);
  const isClosing = memory.session !== undefined && memory.state !== "discovery";
  if (memory.entries.length === 0) return ending;
  const result = open.length === 0 ? "green" : letsGo ? "let-go" : "refused";
  try {
    const facts = { result, ...isClosing && await closingFacts(guard.root, assessment) };
    const shown = open.length > 0 ? open.slice(0, FINDINGS_SHOWN) : assessment.found;
    record(guard.root, assessment, { action: "stop", isClosing, facts, shown });
  } catch (error) {
    // A refusal is worth giving even unrecorded. A pass is not.
    if (open.length === 0) throw error;
  }
  return ending;
}

export async function judgeCommit(
  guard: Guard,
  staged: AssessOptions["staged"],
): Promise<Ending & { isError: boolean }> {
  const assessment = await assess(guard, { staged });
  return { ...endingOf(assessment), isError: assessment.report.exitCode === 2 };
}

function endingOf(assessment: Assessment): Ending {
  const { memory, open, found, criteria, baseline, changed, facts } = assessment;
  const { latest, isJustClosed, states, untold } = memory;
  const ties = (): string[] =>
    latest!.task.criteria.map((each) =>
      `${each.id} ${criteria.get(each.id) ?? states.of("criterion", `${latest!.id}/${each.id}`)}: ${commandOf(each)}`
    );
  const notices = found.filter(({ tags, fingerprint }) =>
    tags.includes("for_the_user") && states.of("finding", fingerprint) !== "active"
  );
  const excepted = found.filter((each) => isExcepted(assessment, each)).length;
  const notes = [
    ...criteria.size > 0 || isJustClosed
      ? []
      : [baseline ? words.stoppedWithoutCriteria : words.stoppedWithoutBaseline],
    ...(criteria.size > 0 || isJustClosed) && open.length === 0 ? [words.taskDone(latest!.task.objective, ties())] : [],
    ...criteria.size === 0 && !isJustClosed && changed.length > 0 ? [words.changedUnproven(changed.length)] : [],
    ...memory.entries.length === 0 && facts.guardia_ganchos?.[0].actual ? [words.noLedger] : [],
    ...excepted > 0 ? [words.excepted(excepted)] : [],
    ...untold.length > 0 ? [words.meanwhile(untold.slice(-10).map(entryText).join("; "))] : [],
    ...notices.slice(0, FINDINGS_SHOWN).map(findingText),
  ];
  return {
    against: open.slice(0, FINDINGS_SHOWN).map(findingText),
    overflow: Math.max(0, open.length - FINDINGS_SHOWN),
    notes,
  };
}
