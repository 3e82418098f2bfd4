/** The events that bound an agent's turn. */
import { join } from "node:path";
import { claimsIn } from "../../app/claims/mod.ts";
import { entryAt, relativePath, replaceFile } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import type { TextLine } from "../../report/model.ts";
import { differences, setAskedFor } from "../check/mod.ts";
import { type Ending, type Guard, places, turns } from "../guard/mod.ts";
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
const AWAITED = /agent|workflow|teammate/;

/** With no `changes`, the work could not be told apart: there is no git, or it failed. */
interface Looked extends Judged {
  readonly work?: Work;
  readonly changes?: Changes;
}

export async function onPrompt(call: Call): Promise<Answer> {
  const isFromPerson = call.source === "user";
  if (isFromPerson) await countRefusals(call, 0);
  const guard = await guardOf(call);
  const { beginTurn, wasReset } = await turns();
  const work = await Work.at(guard.root, call).catch(() => undefined);
  const [notes = [], { hasTask }] = await Promise.all([
    work?.begin(wasReset(guard)).catch((error) => [words.notLookedAt(errorText(error, call.lang))]),
    beginTurn(guard, isFromPerson),
  ]);
  const advice = hasTask ? [hookWords.taskIsOpen] : work ? [] : [hookWords.howToStart];
  return { ...toAgent(call, [...advice, ...work ? [words.howToFinish] : []]), ...toUser(call, notes) };
}

export async function onStop(call: Call): Promise<Answer> {
  if (!call.subagent && call.background.some((kind) => AWAITED.test(kind))) return await letWait(call);
  // With nowhere to count, the one thing known is whether this turn was refused before.
  const refusals = await countRefusals(call) ?? (call.wasRefused ? Infinity : 1);
  const letsGo = refusals > MOST_REFUSALS;
  const looked = await lookAtWork(call);
  const { work, changes, asks } = looked;
  const stopping = { letsGo, isRed: looked.against.length > 0 || asks !== undefined, isChecked: changes !== undefined };
  const ending = await guardOf(call).then(async (guard) => (await turns()).endTurn(guard, stopping))
    .catch((error): Ending => ({ against: [`✗ ${errorText(error, call.lang)}`], overflow: 0, notes: [] }));
  const isRed = stopping.isRed || ending.against.length > 0;
  // The check that was asked for may be what runs in the background.
  const mayBeChecking = call.wasRefused && call.background.length > 0;
  if (asks && mayBeChecking && looked.against.length + ending.against.length === 0) {
    return toUser(call, [words.waiting]);
  }
  if (isRed && !letsGo) {
    if (work && stopping.isRed) setAskedFor(work.root, true);
    return block(call, refusal(ending, looked, refusals));
  }
  await countRefusals(call, 0);
  if (changes) await (changes.areOld ? work!.suspend(changes) : work!.end(changes));
  const notes = [...firstOf(looked.notes, NOTES_SHOWN), ...ending.notes];
  return toUser(call, isRed ? [...stillRed(ending, looked), ...notes] : notes);
}

function refusal(ending: Ending, { against, asks, isAcceptable, notes }: Judged, count: number): TextLine[] {
  return [
    ...ending.against,
    ...firstOf(against, LINES_SHOWN),
    ...asks ? [words.runCheck(asks), ...firstOf(notes, LINES_SHOWN)] : [],
    ...isAcceptable ? [words.howToAccept] : [],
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
    ...asks ? [words.runCheck(asks)] : [],
  ];
}

function firstOf(lines: readonly TextLine[], most: number): TextLine[] {
  return lines.length > most ? [...lines.slice(0, most), words.more(lines.length - most)] : [...lines];
}

/** What keeps Oracle from looking is no fault of the agent's, so the user is told and nothing is refused. */
async function lookAtWork(call: Call): Promise<Looked> {
  const claims = claimsIn(call.lastMessage);
  const claimsToPass = claims.some(({ tipo }) => tipo === "pasan");
  try {
    const guard = await guardOf(call);
    const work = await Work.at(guard.root, call);
    if (!work) return { against: [], notes: claimsToPass ? [words.claimWithoutGit] : [] };
    const changes = await work.changes();
    await adoptUpstream(guard, work, changes);
    const isQuiet = claims.every(({ tipo }) => tipo === "fallan");
    if (isQuiet && changes.tree === changes.baseTree) return { work, changes, against: [], notes: [] };
    if (isQuiet && changes.areOld) return { work, changes, against: [], notes: [await unchecked(work, changes)] };
    const { judgeTurn } = await import("./judge_turn.ts");
    return { ...await judgeTurn(call, work, changes, claims), work, changes: { ...changes, areOld: false } };
  } catch (error) {
    return { against: [], notes: [words.notLookedAt(errorText(error, call.lang))] };
  }
}

async function adoptUpstream(guard: Guard, work: Work, { fromUpstream }: Changes): Promise<void> {
  const paths = new Set(fromUpstream.map((path) => relativePath(guard.root, join(work.root, path))));
  if (paths.size > 0) await (await turns()).adoptFiles(guard, (path) => paths.has(path), true);
}

async function unchecked(work: Work, { baseTree, tree }: Changes): Promise<Judged["notes"][number]> {
  return words.unchecked((await differences(work.root, baseTree, tree)).map(({ path }) => path));
}

/** The turn stays open, and is judged at the stop that follows the task's end. */
async function letWait(call: Call): Promise<Answer> {
  const work = await Work.at((await guardOf(call)).root, call);
  const changes = await work?.changes();
  const hasChanged = changes !== undefined && changes.tree !== changes.baseTree;
  const hasClaims = claimsIn(call.lastMessage).some(({ tipo }) => tipo !== "fallan");
  return toUser(call, hasChanged || hasClaims ? [words.waiting] : []);
}

/**
 * In a worktree of its own, a sub-agent is held to all that its parent is. In a shared tree the changes may be another's,
 * and half done: it hears of findings once, and the parent's stop settles them.
 */
export async function onSubagentStop(call: Call): Promise<Answer> {
  const guard = await guardOf(call);
  const first = (await places()).guardRoot(call.project ?? call.cwd);
  const isParentHere = guard.root === first || (await Work.at(guard.root, call))?.isRunning;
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
  const changes = work?.isRunning ? await work.changes() : undefined;
  if (changes) {
    await adoptUpstream(guard, work!, changes);
    await work!.suspend(changes);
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
