/** Act and observe, until the model says that one sub-task is done or can no longer be let go on. */
import type { ChatMessage, ChatReply, ToolCall } from "../../../app/providers/mod.ts";
import { oneLine } from "../loose.ts";
import { replies } from "../messages.ts";
import { type Session, tell } from "../session.ts";
import { PRESETS } from "../settings.ts";
import { perform } from "../tools/perform.ts";
import { callsIn } from "./calls.ts";
import { Memory } from "./memory.ts";
import { CUT_SHORT, NUDGE, WORKER, WRAP_UP } from "./prompts.ts";

export interface Closing {
  readonly ending: "cerrada" | "sin_pasos" | "repeticion";
  /** The model's own account. */
  readonly note: string;
}

const MOST_ALIKE = 3;
const MOST_NUDGES = 2;

export async function workOn(session: Session, brief: (room: number) => string): Promise<Closing> {
  const { model, ledger, settings } = session;
  const system = `${PRESETS[settings.preset].role} ${WORKER}`;
  const memory = new Memory(brief, (turns) => tell(session, { type: "compaction", turns }));
  const made: string[] = [];
  let nudges = 0;
  let isLooping = false;
  while (ledger.steps < session.lastStep) {
    ledger.steps++;
    const offered = isLooping ? [] : [...session.tools.values()];
    const reply: ChatReply = await model.act(system, offered, (room) => memory.within(room));
    const calls = callsIn(reply, made.length === 0 || ledger.actions.at(-1)?.resultado !== "bien");
    const text = reply.toolCalls.length < calls.length ? "" : reply.text;
    if (text !== "") tell(session, { type: "thought", text });
    if (calls.length > 0 && isLooping) return { ending: "repeticion", note: "" };
    if (calls.length > 0) {
      const { results, hasRepeated } = await answer(session, calls, made);
      isLooping = hasRepeated;
      memory.add({ ...reply, text, toolCalls: calls }, ...results);
      continue;
    }
    const nudge = reply.stop === "truncated" ? CUT_SHORT : ledger.actions.length === 0 ? NUDGE : undefined;
    if (!nudge || isLooping || nudges++ === MOST_NUDGES) return { ending: "cerrada", note: oneLine(text, 600) };
    memory.add({ role: "assistant", text: text || "…" }, { role: "user", text: nudge });
  }
  return { ending: "sin_pasos", note: "" };
}

/** A call is not run again straight after itself, nor more than a few times in all. */
async function answer(session: Session, calls: readonly ToolCall[], made: string[]) {
  const results: ChatMessage[] = [];
  const fresh = made.length;
  for (const call of calls) {
    const key = JSON.stringify([call.name, call.arguments]);
    if (made.at(-1) === key || made.filter((each) => each === key).length >= MOST_ALIKE) {
      const text = replies.repeated[session.settings.lang];
      tell(session, { type: "observation", tool: call.name, outcome: "refused", text });
      results.push({ role: "tool", call, text: made.length === fresh ? `${text} ${WRAP_UP}` : text, isError: true });
      continue;
    }
    made.push(key);
    const { outcome, text } = await perform(session, call);
    results.push({ role: "tool", call, text, isError: outcome !== "ok" });
  }
  return { results, hasRepeated: made.length === fresh };
}
