/** The events that bound an agent's turn. */
import { join } from "node:path";
import { entryAt, replaceFile } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { type Ending, places, turns } from "../guard/mod.ts";
import { words } from "./messages.ts";
import { type Answer, block, type Call, errorText, guardOf, toAgent, toUser } from "./protocol.ts";

/** In a row. Claude Code itself gives up at eight, and would tell the user nothing of why. */
const MOST_REFUSALS = 5;

export async function onPrompt(call: Call): Promise<Answer> {
  await countRefusals(call, 0);
  const hasTask = await (await turns()).beginTurn(await guardOf(call));
  return toAgent(call, [hasTask ? words.taskIsOpen : words.howToStart]);
}

export async function onStop(call: Call): Promise<Answer> {
  // With nowhere to count, the one thing known is whether this turn was refused before.
  const refusals = await countRefusals(call) ?? (call.wasRefused ? Infinity : 1);
  const letsGo = refusals > MOST_REFUSALS;
  const { against, overflow, notes } = await guardOf(call).then(async (guard) => (await turns()).endTurn(guard, letsGo))
    .catch((error): Ending => ({ against: [`✗ ${errorText(error, call.lang)}`], overflow: 0, notes: [] }));
  if (against.length > 0 && !letsGo) return block(call, [...against, words.notDone(overflow, refusals, MOST_REFUSALS)]);
  await countRefusals(call, 0);
  return toUser(call, against.length > 0 ? [words.stillRed(against.length + overflow), ...against, ...notes] : notes);
}

export function onSubagentStop(_call: Call): Promise<Answer> {
  return Promise.resolve({});
}

/** The person pressed Esc, or the model's service failed: the turn ends with no Stop. */
export async function onInterrupt(call: Call): Promise<Answer> {
  await countRefusals(call, 0);
  return {};
}

/** The running session keeps the hooks that it had, so Stop still gets to say what happened. */
export async function onConfigChange(call: Call): Promise<Answer> {
  return (await turns()).isUnwiredMidTurn(await guardOf(call)) ? block(call, [words.settingsKept]) : {};
}

/** Sets this session's count, or adds one to it. It is no part of the ledger, which may be the very thing that is broken. */
async function countRefusals(call: Call, count?: number): Promise<number | undefined> {
  try {
    const folder = (await places()).madeStateFolder((await guardOf(call)).root);
    const path = join(folder, `refusals-${sha256(call.session).slice(0, 16)}`);
    const exists = entryAt(path);
    const now = count ?? 1 + (exists && Number(Deno.readTextFileSync(path)) || 0);
    if (now > 0) replaceFile(path, String(now));
    else if (exists) Deno.removeSync(path);
    return now;
  } catch {
    return undefined;
  }
}
