/** What the bot has been asked and has yet to say, kept so that a restart neither loses nor repeats any of it. */
import { join } from "node:path";
import * as v from "valibot";
import { sha256 } from "../../../../app/system/hash.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { messages } from "../messages.ts";
import { StoredFile } from "../stored.ts";

/** The message that is answered. */
const PLACE = v.object({ chat: v.number(), message: v.number(), topic: v.optional(v.number()) });
const FILE = v.object({ id: v.string(), name: v.string() });
const REQUEST = v.object({
  place: PLACE,
  /** Empty while its files wait for one. */
  objective: v.string(),
  files: v.array(FILE),
  album: v.optional(v.string()),
  started: v.optional(v.boolean()),
});
const OUTGOING = v.union([v.object({ place: PLACE, text: v.string() }), v.object({ place: PLACE, path: v.string() })]);
const STATE = v.object({
  /** The updates that were taken in last. Telegram sends them again until a later call confirms them. */
  taken: v.array(v.number()),
  requests: v.array(REQUEST),
  outbox: v.array(OUTGOING),
});

export type Place = v.InferOutput<typeof PLACE>;
export type SentFile = v.InferOutput<typeof FILE>;
export type Request = v.InferOutput<typeof REQUEST>;
export type Outgoing = v.InferOutput<typeof OUTGOING>;
export type State = v.InferOutput<typeof STATE>;

export class BotState implements Disposable {
  readonly now: State;
  readonly #file: StoredFile<State>;
  readonly #lock: Disposable;
  #changed = Promise.withResolvers<void>();

  /** `bot` is its number and its server, which outlast a token. */
  constructor(data: string, bot: string) {
    this.#file = new StoredFile(
      join(data, "telegram", `${sha256(bot).slice(0, 16)}.json`),
      "oracle.telegram/v1",
      STATE,
    );
    const lock = this.#file.tryLock();
    if (!lock) throw new Fault(messages.alreadyOn(bot));
    this.#lock = lock;
    this.now = this.#file.read() ?? { taken: [], requests: [], outbox: [] };
  }

  /** All of `edit` is stored, or none. */
  change(edit: (state: State) => void): void {
    edit(this.now);
    this.#file.write(this.now);
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }

  /** An abort ends the wait too. */
  async until(holds: (state: State) => boolean, signal: AbortSignal): Promise<void> {
    const wake = (): void => this.#changed.resolve();
    signal.addEventListener("abort", wake);
    while (!signal.aborted && !holds(this.now)) await this.#changed.promise;
    signal.removeEventListener("abort", wake);
  }

  [Symbol.dispose](): void {
    this.#lock[Symbol.dispose]();
  }
}
