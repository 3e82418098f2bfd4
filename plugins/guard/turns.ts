/** The two ends of an agent's turn, and a commit. What is decided here, the hooks put in their protocol. */
import { join } from "node:path";
import { entryAt } from "../../app/system/files.ts";
import { collecting, Fault, type Message } from "../../core/diagnostic.ts";
import { joined, listed } from "../../report/messages.ts";
import type { TextLine } from "../../report/model.ts";
import { HOOK_FILES } from "./agents.ts";
import { assess, type Assessment, type AssessOptions } from "./assess.ts";
import { closingFacts } from "./check.ts";
import type { Found } from "./findings.ts";
import { Memory } from "./memory.ts";
import { words } from "./messages.ts";
import type { Entry, Guard, Pin } from "./model.ts";
import { FINDINGS_SHOWN, isExcepted, record } from "./record.ts";
import { findingText } from "./result.ts";
import { commandOf } from "./sense/criteria.ts";
import { errorMessage } from "./sense/sensors.ts";
import { adoptedPin } from "./store/adopt.ts";
import { append, repairLedger } from "./store/append.ts";
import { baselineAt, keysNow, takePin } from "./store/baseline.ts";
import { readLedger } from "./store/ledger.ts";
import { LEDGER_FILE } from "./store/places.ts";
import { changedPaths, contentHash, snapshotOf } from "./store/snapshot.ts";
import { rewiredAgents, SETTINGS_FILES, wiringOf } from "./wiring.ts";

/** The result of a prompt at which the tree could not be looked at. */
const UNSEEN = "unseen";

export interface Ending {
  /** Why the work may not end, worst first, in four lines at most; none if it may. */
  readonly against: readonly TextLine[];
  readonly overflow: number;
  /** Some criterion has yet to be run on the tree as it is. */
  readonly needsARun?: boolean;
  /** For the user. */
  readonly notes: readonly TextLine[];
}

/**
 * What a person changed since the agent last stopped green, or was interrupted, is theirs, and joins the baseline. A
 * prompt that no person sent moves nothing.
 */
export async function beginTurn(guard: Guard, isFromPerson: boolean): Promise<{ hasTask: boolean; notes: TextLine[] }> {
  const { root } = guard;
  restoreLedger(root);
  const memory = new Memory(readLedger(root).entries);
  const { pin: held, session, isMidTurn, isExcused, interrupted } = memory;
  const isHeld = session || ((isMidTurn || !isFromPerson) && held && collecting([], () => baselineAt(root, held)));
  let pin: Pin | undefined;
  const unseen: Message[] = [];
  try {
    if (isHeld && interrupted && isFromPerson) await adoptFiles(guard, (path) => !interrupted.has(path), false);
    if (!isHeld) pin = await takePin(root, memory, await keysNow(root, held), isExcused ? "carry" : "fresh");
    // Only to learn whether it can be looked at.
    else if (!session) snapshotOf(root, baselineAt(root, held!).tree);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    unseen.push(errorMessage(error));
  }
  const keepsWiring = (isMidTurn || !isFromPerson) && memory.wiring;
  append(root, ({ stamp }) => ({
    action: "prompt",
    ...stamp,
    facts: {
      pin: stamp.run_id ? undefined : pin,
      wiring: keepsWiring ? undefined : wiringOf(root),
      result: unseen.length > 0 ? UNSEEN : undefined,
    },
  }));
  return { hasTask: session !== undefined, notes: unseen.map(words.notSeen) };
}

/** `git clean -x` takes the ledger out of the tree. Its copy is whole, and the user hears of the repair. */
function restoreLedger(root: string): void {
  if (entryAt(join(root, LEDGER_FILE))) return;
  const { head, copy } = readLedger(root);
  if (copy.reached === head?.hash) repairLedger(root);
}

/** Git moved these files, in a pull, a change of branch or a stash. If the hooks went with them, the user is told. */
export function adoptWiring({ root }: Guard, moved: ReadonlySet<string>): void {
  if (!SETTINGS_FILES.some((name) => moved.has(name))) return;
  const { wiring: before } = new Memory(readLedger(root).entries);
  const wiring = wiringOf(root);
  const files = rewiredAgents(before, wiring).map((agent) => HOOK_FILES[agent].find((name) => moved.has(name)));
  if (before === "" || files.length === 0 || files.includes(undefined)) return;
  const action = wiring === "" ? "uninstall" : "rewire";
  append(root, ({ stamp }) => ({ action, ...stamp, facts: { wiring, reason: `(git) ${files.join(", ")}` } }));
}

/** Whether a person has accepted the tree as it is since the last prompt. */
export function wasReset({ root }: Guard): boolean {
  return readLedger(root).entries.findLast(({ action }) => action === "prompt" || action === "reset")?.action ===
    "reset";
}

/** The agent's changes stay to be judged. Whatever else changes before the next prompt is the person's. */
export function interruptTurn({ root }: Guard): void {
  const { pin, isMidTurn, interrupted } = new Memory(readLedger(root).entries);
  if (!pin || !isMidTurn || interrupted) return;
  const { tree, rules, frozen } = baselineAt(root, pin);
  // A rule or a frozen file may be one that git ignores.
  const guarded = [frozen, ...Object.values(rules)].flatMap((hashes) => Object.entries(hashes))
    .filter(([path, hash]) => contentHash(join(root, path)) !== hash).map(([path]) => path);
  const changed = [...new Set([...changedPaths(tree, snapshotOf(root, tree)), ...guarded])];
  append(root, ({ stamp }) => ({ action: "interrupt", ...stamp, facts: { changed } }));
}

/** These files are not the agent's doing. With `tells`, the user hears of any rule or frozen file among them. */
export async function adoptFiles({ root }: Guard, isTheirs: (path: string) => boolean, tells: boolean): Promise<void> {
  const memory = new Memory(readLedger(root).entries);
  if (!memory.pin) return;
  const { pin, guarded } = await adoptedPin(root, memory, memory.pin, isTheirs);
  const reason = tells && guarded.length > 0 ? guarded.slice(0, FINDINGS_SHOWN).join(", ") : undefined;
  append(root, ({ stamp }) => ({ action: "adopt", ...stamp, facts: { pin, reason } }));
}

/** For a sub-agent's end: only what is critical, since the task is its parent's to finish. It records nothing. */
export async function criticalFindings(guard: Guard): Promise<TextLine[]> {
  return (await assess(guard)).open.filter(({ severity }) => severity === "critica").map(findingText);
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

export interface Stopping {
  /** A red end will not be refused. */
  readonly letsGo: boolean;
  /** The turn is red on other grounds. */
  readonly isRed: boolean;
  /** The check has judged the turn's changes, so the lack of a task is no news. */
  readonly isChecked: boolean;
}

/** A green end closes the task. */
export async function endTurn(guard: Guard, { letsGo, isRed, isChecked }: Stopping): Promise<Ending> {
  restoreLedger(guard.root);
  const assessment = lessUnseenAtPrompt(await assess(guard, { isStopping: true }));
  const { memory, open } = assessment;
  const ending = endingOf(assessment, isChecked);
  const isClosing = memory.session !== undefined && memory.state !== "discovery" && !isRed;
  if (memory.entries.length === 0) return ending;
  const result = open.length === 0 && (letsGo || !isRed) ? "green" : letsGo ? "let-go" : "refused";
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

/** With no task open, what could not be looked at as the turn began is not the turn's doing, and the user was told then. */
function lessUnseenAtPrompt(assessment: Assessment): Assessment {
  const { memory: { session, entries }, open, found } = assessment;
  if (session || entries.findLast(({ action }) => action === "prompt")?.facts?.result !== UNSEEN) return assessment;
  const wasSeen = ({ severity }: Found): boolean => severity !== "error";
  return { ...assessment, open: open.filter(wasSeen), found: found.filter(wasSeen) };
}

export async function judgeCommit(
  guard: Guard,
  staged: AssessOptions["staged"],
): Promise<Ending & { isError: boolean }> {
  const assessment = await assess(guard, { staged });
  return { ...endingOf(assessment), isError: assessment.report.exitCode === 2 };
}

function endingOf(assessment: Assessment, isChecked = false): Ending {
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
  const isUnproven = criteria.size === 0 && !isJustClosed && !isChecked;
  const notes = [
    ...isUnproven && !baseline ? [words.stoppedWithoutBaseline] : [],
    ...(criteria.size > 0 || isJustClosed) && open.length === 0 ? [words.taskDone(latest!.task.objective, ties())] : [],
    ...isUnproven && changed.length > 0 ? [words.stoppedWithoutCriteria, words.changedUnproven(changed.length)] : [],
    ...memory.entries.length === 0 && facts.guardia_ganchos?.[0].actual ? [words.noLedger] : [],
    ...excepted > 0 ? [words.excepted(excepted)] : [],
    ...untold.length > 0 ? [words.meanwhile(listed(untold.slice(-10).map(toldText), "; "))] : [],
    ...notices.slice(0, FINDINGS_SHOWN).map(findingText),
  ];
  return {
    against: open.slice(0, FINDINGS_SHOWN).map(findingText),
    overflow: Math.max(0, open.length - FINDINGS_SHOWN),
    needsARun: open.some(({ tags }) => tags.includes("unproven")),
    notes,
  };
}

function toldText({ action, facts = {} }: Entry): Message {
  const details = [facts.result, facts.reason].filter(Boolean).join(" ");
  return joined(words.told(action), details && `: ${details}`);
}
