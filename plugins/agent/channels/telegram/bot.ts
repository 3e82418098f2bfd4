/** The bot's three jobs: taking messages in, running requests, and sending. They meet only in its state. */
import type { Message } from "grammy/types";
import type { Context } from "../../../../app/plugin/plugin.ts";
import { keyHider } from "../../../../app/providers/mod.ts";
import type { Message as Wording } from "../../../../core/diagnostic.ts";
import { worded } from "../../../../report/messages.ts";
import type { RunService } from "../../service/service.ts";
import { words as channelWords } from "../messages.ts";
import { pause } from "../waiting.ts";
import { type BotApi, CallFailed } from "./api.ts";
import { enqueue, intentOf, placeOf } from "./intake.ts";
import { replies, words } from "./messages.ts";
import { messagesOf, Sender } from "./outbox.ts";
import type { BotState, Outgoing, Place, Request } from "./state.ts";

export interface BotParts extends Pick<Context, "lang" | "progress" | "signal"> {
  readonly name: string;
  readonly allowed: ReadonlySet<number>;
  readonly api: BotApi;
  readonly state: BotState;
  readonly service: RunService;
}

const ALBUM_SECONDS = 1.5;
const TYPING_MS = 5000;

export class Bot {
  /** How many messages Telegram refused for good. */
  dropped = 0;
  readonly #sender: Sender;
  #offset?: number;
  #running?: Request;

  /** A request that a dead process had started is not run again, and a chat that is no longer allowed is forgotten. */
  constructor(private readonly parts: BotParts) {
    const { api, state, allowed, lang, signal } = parts;
    this.#sender = new Sender(api, lang, signal);
    state.change((now) => {
      for (const { place, started } of now.requests) if (started) this.#say(place, channelWords.cutShort);
      now.requests = now.requests.filter(({ place, started }) => !started && allowed.has(place.chat));
      now.outbox = now.outbox.filter(({ place }) => allowed.has(place.chat));
    });
  }

  /** Waits up to `seconds` for messages, and says whether there were any. */
  async receive(seconds: number): Promise<boolean> {
    const { api, state } = this.parts;
    const updates = await api.updates(this.#offset, seconds);
    // After a quiet week Telegram numbers its updates anew, so an offset is kept only until it has been told.
    this.#offset = updates.length > 0 ? updates.at(-1)!.update_id + 1 : undefined;
    if (updates.length === 0) return false;
    state.change((now) => {
      const fresh = updates.filter(({ update_id }) => !now.taken.includes(update_id));
      const touched = new Set(fresh.map(({ message }) => message && this.#takeIn(message)));
      for (const request of now.requests) if (touched.has(request)) this.#acknowledge(request);
      now.taken = updates.map(({ update_id }) => update_id);
    });
    return true;
  }

  #takeIn(message: Message): Request | undefined {
    const { allowed, name, state, progress } = this.parts;
    if (!allowed.has(message.chat.id)) {
      progress.say({ tone: "warning", text: words.stranger(message.chat.id) });
      return undefined;
    }
    const intent = intentOf(message, name);
    if (intent.kind === "request") {
      return enqueue(state.now.requests, { ...intent.request, objective: keyHider()(intent.request.objective) });
    }
    if (intent.kind === "cancel") this.#cancel(placeOf(message));
    if (intent.kind === "help") this.#say(placeOf(message), replies.help);
    if (intent.kind === "unreadable") this.#say(placeOf(message), replies.textOnly);
    return undefined;
  }

  #acknowledge(request: Request): void {
    const { place, objective, files } = request;
    if (objective === "") this.#say(place, replies.holding(files.map(({ name }) => name).join(", ")));
    else if (this.#running && this.#running !== request) this.#say(place, replies.queued);
  }

  #cancel(place: Place): void {
    const { state: { now }, service } = this.parts;
    now.requests = now.requests.filter((request) => request.place.chat !== place.chat);
    // A run that is stopped says so itself.
    if (this.#running?.place.chat === place.chat && service.current) service.current.cancel();
    else this.#say(place, replies.cancelled);
  }

  #say(place: Place, text: Wording): void {
    this.parts.state.now.outbox.push({ place, text: text[this.parts.lang] });
  }

  /** Runs the oldest request, and says whether there was one. */
  async work(): Promise<boolean> {
    const { api, state, progress, signal } = this.parts;
    const request = state.now.requests.find(({ objective }) => objective !== "");
    if (!request) return false;
    progress.say(words.request(request.place.chat));
    this.#running = request;
    api.showTyping(request.place);
    const typing = setInterval(() => api.showTyping(request.place), TYPING_MS);
    try {
      if (request.album !== undefined) await pause(ALBUM_SECONDS, signal);
      const answer = await this.#answer(request);
      if (!answer) return true;
      state.change((now) => {
        now.requests = now.requests.filter((other) => other !== request);
        now.outbox.push(...answer);
      });
      return true;
    } finally {
      clearInterval(typing);
      this.#running = undefined;
    }
  }

  /** Nothing if, before it started, it was cancelled or we were told to end. */
  async #answer(request: Request): Promise<Outgoing[] | undefined> {
    const { api, state, service, lang, signal } = this.parts;
    const { place, files } = request;
    const attachments = new Map<string, Uint8Array>();
    for (const { id, name } of files) {
      try {
        attachments.set(name, await api.download(id));
      } catch (error) {
        if (!(error instanceof CallFailed)) throw error;
        return signal.aborted ? undefined : [{ place, text: replies.unfetched(name, error.reason)[lang] }];
      }
    }
    if (signal.aborted || !state.now.requests.includes(request)) return undefined;
    state.change(() => request.started = true);
    return messagesOf(
      await service.run({ objective: request.objective, attachments: Object.fromEntries(attachments) }),
      place,
    );
  }

  /** Sends the oldest message, and says whether there was one. After a passing failure it is still there. */
  async send(): Promise<boolean> {
    const { state, progress } = this.parts;
    const [outgoing] = state.now.outbox;
    if (!outgoing) return false;
    try {
      await this.#sender.send(outgoing);
    } catch (error) {
      // These two are about this message or its chat, and would hold up the rest for ever.
      if (!(error instanceof CallFailed) || error.status !== 400 && error.status !== 403) throw error;
      progress.say({ tone: "warning", text: worded(error.diagnostics[0]) });
      this.dropped++;
    }
    state.change(({ outbox }) => outbox.shift());
    return true;
  }
}
