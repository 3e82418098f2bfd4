/** The events that bound an agent's turn. */
import { join } from "node:path";
import { claimsIn } from "../../app/claims/mod.ts";
import { entryAt, relativePath } from "../../app/system/files.ts";
import { replaceFile } from "../../app/system/writing.ts";
import { sha256 } from "../../app/system/hash.ts";
import type { TextLine } from "../../report/model.ts";
import { isChecking, setAskedFor } from "../check/mod.ts";
import { type Ending, type Guard, places, turns } from "../guard/mod.ts";
import { uncheckedElsewhere } from "./elsewhere.ts";
import type { Judged } from "./judge_turn.ts";
import { words as hookWords } from "./messages.ts";
import { type Answer, block, type Call, errorText, guardOf, toAgent, toUser } from "./protocol.ts";
import { words } from "./turn_messages.ts";
import { type Changes, Work } from "./work.ts";

/** In a row. Claude Code itself gives up at eight, and would tell the user nothing of why. */
const MOST_REFUSALS = 5;
const LINES_SHOWN = 4;
const NOTES_SHOWN = 8;
/** These end, and wake their parent. A shell may be a server that never does. */
const AWAITED = /agent|workflow/;

/** With no `changes`, the work could not be told apart: there is no git, or it failed. */
interface Looked extends Judged {
  readonly work?: Work;
  readonly changes?: Changes;
  readonly isChecked?: boolean;
}

export async function onPrompt(call: Call): Promise<Answer> {
  const isFromPerson = call.source === "user";
  if (isFromPerson) await countRefusals(call, 0);
  const guard = await guardOf(call);
  const { beginTurn, wasReset } = await turns();
  const work = await Work.at(guard.root, call).catch(() => undefined);
  const [notes = [], { hasTask, notes: ofGuard }] = await Promise.all([
    work?.begin(wasReset(guard)).catch((error) => [words.notLookedAt(errorText(error, call.lang))]),
    beginTurn(guard, isFromPerson),
  ]);
  const advice = hasTask ? [hookWords.taskIsOpen] : work ? [] : [hookWords.howToStart];
  return { ...toAgent(call, [...advice, ...work ? [words.howToFinish] : []]), ...toUser(call, [...notes, ...ofGuard]) };
}

export async function onStop(call: Call): Promise<Answer> {
  if (isWaiting(call)) return await letWait(call);
  // With nowhere to count, the one thing known is whether this turn was refused before.
  const refusals = await countRefusals(call) ?? (call.wasRefused ? Infinity : 1);
  const letsGo = refusals > MOST_REFUSALS;
  const looked = await lookAtWork(call);
  const { work, asks, isChecked = false } = looked;
  const stopping = { letsGo, isRed: looked.against.length > 0 || asks !== undefined, isChecked };
  const ending = await guardOf(call).then(async (guard) => (await turns()).endTurn(guard, stopping))
    .catch((error): Ending => ({ against: [`✗ ${errorText(error, call.lang)}`], overflow: 0, notes: [] }));
  const isRed = stopping.isRed || ending.against.length > 0;
  if (
    asks && call.background.length > 0 && looked.against.length + ending.against.length === 0 && isChecking(work!.root)
  ) {
    return toUser(call, [words.waiting]);
  }
  if (isRed && !letsGo) {
    if (work && stopping.isRed) setAskedFor(work.root, true);
    return block(call, refusal(ending, looked, refusals));
  }
  await countRefusals(call, 0);
  const notes = [...firstOf(looked.notes, NOTES_SHOWN), ...ending.notes, ...await leave(call, looked)];
  return toUser(call, isRed ? [...stillRed(ending, looked), ...notes] : notes);
}

/** A teammate may idle for ever, so an agent that already claims success is not waiting for one. */
function isWaiting({ subagent, background, lastMessage }: Call): boolean {
  const isAwaited = (kind: string): boolean =>
    AWAITED.test(kind) || (/teammate/.test(kind) && !claimsSuccess(lastMessage));
  return !subagent && background.some(isAwaited);
}

function claimsSuccess(message: string): boolean {
  return claimsIn(message).some(({ tipo }) => tipo !== "fallan");
}

/** Ends the turn, and gives what the user should hear of work that it did not judge. */
async function leave(call: Call, { work, changes }: Looked): Promise<TextLine[]> {
  if (!work || !changes) return [];
  if (changes.areOld) work.suspend(changes);
  else work.end(changes);
  const elsewhere = call.subagent ? [] : await uncheckedElsewhere(call, work, changes)
    .catch((error) => [words.notLookedAt(errorText(error, call.lang))]);
  return [...changes.fromStash.length > 0 ? [words.fromStash(changes.fromStash)] : [], ...elsewhere];
}

function refusal(ending: Ending, { against, asks, advice = [], notes }: Judged, count: number): TextLine[] {
  return [
    ...ending.against,
    ...firstOf(against, LINES_SHOWN),
    ...asks ? [words.runCheck(asks, ending.needsARun), ...firstOf(notes, LINES_SHOWN)] : [],
    ...advice,
    ending.against.length > 0
      ? hookWords.notDone(ending.overflow, count, MOST_REFUSALS)
      : words.notDone(count, MOST_REFUSALS),
  ];
}

function stillRed(ending: Ending, { against, asks }: Judged): TextLine[] {
  return [
    ending.against.length > 0 ? hookWords.stillRed(ending.against.length + ending.overflow) : words.stillRed,
    ...ending.against,
    ...firstOf(against, LINES_SHOWN),
    ...asks ? [words.runCheck(asks, ending.needsARun)] : [],
  ];
}

function firstOf(lines: readonly TextLine[], most: number): TextLine[] {
  return lines.length > most ? [...lines.slice(0, most), words.more(lines.length - most)] : [...lines];
}

/** What keeps Oracle from looking is no fault of the agent's, so the user is told and nothing is refused. */
async function lookAtWork(call: Call): Promise<Looked> {
  let seen: Pick<Looked, "work" | "changes"> = {};
  try {
    const guard = await guardOf(call);
    const work = await Work.at(guard.root, call);
    const claimsToPass = claimsIn(call.lastMessage).some(({ tipo }) => tipo === "pasan");
    if (!work) return { against: [], notes: claimsToPass ? [words.claimWithoutGit] : [] };
    const changes = await work.changes();
    seen = { work, changes };
    await adoptUpstream(guard, work, changes);
    return { ...seen, isChecked: true, ...await judged(call, work, changes) };
  } catch (error) {
    return { ...seen, against: [], notes: [words.notLookedAt(errorText(error, call.lang))] };
  }
}

/** The measures are loaded only if there is something for them to read. */
async function judged(call: Call, work: Work, changes: Changes): Promise<Looked> {
  const { baseTree, tree, areOld } = changes;
  if (!claimsSuccess(call.lastMessage) && (areOld || tree === baseTree)) {
    return { against: [], notes: areOld ? [words.unchecked(await work.paths(baseTree, tree))] : [] };
  }
  const { judgeTurn } = await import("./judge_turn.ts");
  return {
    ...await judgeTurn(call, work, changes, claimsIn(call.lastMessage)),
    changes: { ...changes, areOld: false },
  };
}

async function adoptUpstream(guard: Guard, work: Work, changes: Changes): Promise<void> {
  const fromGuard = (paths: readonly string[]): Set<string> =>
    new Set(paths.map((path) => relativePath(guard.root, join(work.root, path))));
  const brought = fromGuard(changes.fromUpstream);
  const { adoptFiles, adoptWiring } = await turns();
  if (brought.size > 0) await adoptFiles(guard, (path) => brought.has(path), true);
  adoptWiring(guard, brought.union(fromGuard(await work.stashedAway(changes))));
}

/** The turn stays open, and is judged at the stop that follows the task's end. */
async function letWait(call: Call): Promise<Answer> {
  const work = await Work.at((await guardOf(call)).root, call);
  const changes = await work?.changes();
  const hasChanged = changes !== undefined && changes.tree !== changes.baseTree;
  return toUser(call, hasChanged || claimsSuccess(call.lastMessage) ? [words.waiting] : []);
}

/**
 * In a worktree of its own, a sub-agent is held to all that its parent is. In a shared tree the changes may be another's,
 * and half done: it hears of findings once, and the parent's stop settles them.
 */
export async function onSubagentStop(call: Call): Promise<Answer> {
  const guard = await guardOf(call);
  const first = (await places()).guardRoot(call.project ?? call.cwd);
  const running = guard.root === first ? undefined : (await Work.at(guard.root, call))?.running;
  const isParentHere = guard.root === first || (running && running.subagent !== call.subagent);
  if (!isParentHere) return await onStop(call);
  if (call.wasRefused) return {};
  const { against } = await lookAtWork({ ...call, lastMessage: "" });
  const all = [...await (await turns()).criticalFindings(guard), ...against];
  return all.length === 0 ? {} : block(call, [...firstOf(all, LINES_SHOWN), words.ifItIsYours]);
}

/** The person pressed Esc, or the model's service failed: the turn ends with no Stop. */
export async function onInterrupt(call: Call): Promise<Answer> {
  await countRefusals(call, 0);
  if (call.subagent) return {};
  const guard = await guardOf(call);
  const work = await Work.at(guard.root, call);
  const changes = work?.running ? await work.changes() : undefined;
  if (changes) {
    await adoptUpstream(guard, work!, changes);
    work!.suspend(changes);
  }
  (await turns()).interruptTurn(guard);
  return {};
}

/** The running session keeps the hooks that it had, so Stop still gets to say what happened. */
export async function onConfigChange(call: Call): Promise<Answer> {
  return (await turns()).isUnwiredMidTurn(await guardOf(call)) ? block(call, [hookWords.settingsKept]) : {};
}

/** Sets this session's count, or adds one to it. It is no part of the ledger, which may be the very thing that is broken. */
async function countRefusals(call: Call, count?: number): Promise<number | undefined> {
  try {
    const folder = (await places()).madeStateFolder((await guardOf(call)).root);
    const path = join(folder, `refusals-${sha256(call.session + (call.subagent ?? "")).slice(0, 16)}`);
    const exists = entryAt(path);
    const now = count ?? 1 + (exists && Number(Deno.readTextFileSync(path)) || 0);
    if (now > 0) replaceFile(path, String(now));
    else if (exists) Deno.removeSync(path);
    return now;
  } catch {
    return undefined;
  }
}
