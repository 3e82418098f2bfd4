/** A sub-task's working memory. The latest turns stay whole, and each older one shrinks to a line, with no model's help. */
import type { ChatMessage } from "../../../app/providers/mod.ts";
import { clipped, oneLine } from "../loose.ts";

/** A reply and what answered it. It stays or goes as one, since a call must not be parted from its result. */
type Turn = readonly ChatMessage[];

/** Signatures and reasoning are left out: they are long, cannot be shortened, and are no text in the context. */
function sizeOf(turn: Turn): number {
  return JSON.stringify(turn.map((message) => {
    const calls = message.role === "assistant" ? message.toolCalls ?? [] : [];
    return { role: message.role, text: message.text, calls: calls.map((call) => ({ ...call, extra: undefined })) };
  })).length;
}

/** Shares of a request's room: the brief's, the brief's with the whole turns, and one turn's of what the brief leaves. */
const FOR_BRIEF = 0.35;
const FOR_BRIEF_AND_TURNS = 0.85;
const FOR_ONE_TURN = 0.7;
/** For the call, the model's words beside it, and a closing note. */
const AROUND_A_RESULT = 400;

/** The length, as JSON, of the longest result that is never shortened. */
export function wholeResultRoom(room: number): number {
  const turn = room * (FOR_BRIEF_AND_TURNS - FOR_BRIEF) * FOR_ONE_TURN;
  return Math.floor(Math.max(turn - AROUND_A_RESULT, turn / 2));
}

export class Memory {
  readonly #turns: Turn[] = [];
  #folded = 0;

  constructor(readonly brief: (room: number) => string, readonly onCompaction: (turns: number) => void) {}

  add(...turn: Turn): void {
    this.#turns.push(turn);
  }

  within(room: number): ChatMessage[] {
    const brief = this.brief(room * FOR_BRIEF);
    const left = room * FOR_BRIEF_AND_TURNS - brief.length;
    const whole = this.#turns.slice(this.#folded).map((turn) => shortened(turn, left * FOR_ONE_TURN));
    const before = this.#folded;
    while (whole.length > 1 && whole.reduce((sum, turn) => sum + sizeOf(turn), 0) > left) {
      whole.shift();
      this.#folded++;
    }
    if (this.#folded > before) this.onCompaction(this.#folded);
    const digest = this.#turns.slice(0, this.#folded).flat().flatMap((message) =>
      message.role === "tool" ? [`- ${message.call.name}: ${oneLine(message.text, 160)}`] : []
    ).join("\n");
    const text = digest === "" ? brief : `${brief}\n\nYour earlier steps:\n${clipped(digest, room * 0.15)}`;
    return [{ role: "user", text }, ...whole.flat()];
  }
}

function shortened(turn: Turn, room: number): Turn {
  if (sizeOf(turn) <= room) return turn;
  const share = room / (2 * turn.length - 1);
  const shorter = (value: unknown): unknown => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return text.length > share ? clipped(text, share) : value;
  };
  return turn.map((message) => {
    const text = clipped(message.text, share);
    if (message.role !== "assistant") return { ...message, text };
    const toolCalls = message.toolCalls?.map((call) => ({
      ...call,
      arguments: Object.fromEntries(Object.entries(call.arguments).map(([name, value]) => [name, shorter(value)])),
    }));
    return { ...message, text, toolCalls };
  });
}
