/** The calls of the Bot API that we use. Each waits out a rate limit, and tries again after a passing failure. */
import { basename } from "node:path";
import { Api, GrammyError, HttpError, InputFile } from "grammy/web";
import type { Update, UserFromGetMe } from "grammy/types";
import { Fault } from "../../../../core/diagnostic.ts";
import { networkCause, shownCause } from "../trouble.ts";
import { backOff, pause } from "../waiting.ts";
import { messages } from "./messages.ts";
import type { BotSettings } from "./settings.ts";
import type { Place } from "./state.ts";

export class CallFailed extends Fault {
  constructor(method: string, readonly reason: string, readonly status?: number, readonly wait?: number) {
    super(messages.failed(method, reason, status));
  }

  get mayPass(): boolean {
    return this.status === undefined || this.status === 429 || this.status >= 500;
  }
}

/** grammY's types are those of its build for Node, which has a signal of its own. */
type Signal = Parameters<Api["getMe"]>[0];

const MOST_TRIES = 4;
const CALL_SECONDS = 120;

export class BotApi {
  readonly #api: Api;
  readonly #signal: Signal;

  constructor(private readonly settings: BotSettings, private readonly signal: AbortSignal) {
    this.#signal = signal as unknown as Signal;
    this.#api = new Api(settings.token, {
      apiRoot: settings.apiRoot,
      timeoutSeconds: CALL_SECONDS,
      // With its length stated, which some proxies need. A redirect would hand the token to whoever it names.
      fetch: async (url: string, init: RequestInit) =>
        await fetch(url, { ...init, body: await new Response(init.body).bytes(), redirect: "manual" }),
    });
  }

  me(): Promise<UserFromGetMe> {
    return this.#call("getMe", () => this.#api.getMe(this.#signal));
  }

  /** It confirms those before `offset`, and waits up to `seconds` for a new one. */
  updates(offset: number | undefined, seconds: number): Promise<Update[]> {
    const query = { offset, timeout: seconds, allowed_updates: ["message"] } as const;
    return this.#call("getUpdates", () => this.#api.getUpdates(query, this.#signal));
  }

  /** With no `parse_mode`, so that the text is shown as it is, and no mark can be hidden. */
  async sendText(place: Place, text: string): Promise<void> {
    const options = { ...replyOptions(place), link_preview_options: { is_disabled: true } };
    await this.#call("sendMessage", () => this.#api.sendMessage(place.chat, text, options, this.#signal));
  }

  async sendFile(place: Place, path: string, bytes: Uint8Array): Promise<void> {
    await this.#call(
      "sendDocument",
      () => this.#api.sendDocument(place.chat, new InputFile(bytes, basename(path)), replyOptions(place), this.#signal),
    );
  }

  /** It shows for five seconds, and matters too little to be tried again. */
  showTyping({ chat, topic }: Place): void {
    this.#api.sendChatAction(chat, "typing", { message_thread_id: topic }, this.#signal).catch(() => {});
  }

  async download(id: string): Promise<Uint8Array> {
    const { apiRoot, token } = this.settings;
    const { file_path: path } = await this.#call("getFile", () => this.#api.getFile(id, this.#signal));
    return await this.#call("getFile", async () => {
      const signal = AbortSignal.any([this.signal, AbortSignal.timeout(CALL_SECONDS * 1000)]);
      const response = await fetch(`${apiRoot}/file/bot${token}/${path}`, { redirect: "manual", signal });
      const bytes = await response.bytes();
      if (!response.ok) throw new CallFailed("getFile", `HTTP ${response.status}`, response.status);
      return bytes;
    });
  }

  async #call<T>(method: string, request: () => Promise<T>): Promise<T> {
    for (let tries = 1;; tries++) {
      try {
        return await request();
      } catch (error) {
        const failure = failureOf(method, error);
        if (!failure.mayPass || this.signal.aborted || tries >= MOST_TRIES && failure.wait === undefined) throw failure;
        await pause(Math.max(failure.wait ?? 0, backOff(tries)), this.signal);
      }
    }
  }
}

function replyOptions({ message, topic }: Place) {
  return { message_thread_id: topic, reply_parameters: { message_id: message, allow_sending_without_reply: true } };
}

function failureOf(method: string, error: unknown): CallFailed {
  if (error instanceof CallFailed) return error;
  if (error instanceof GrammyError) {
    return new CallFailed(method, shownCause(error.description ?? ""), error.error_code, error.parameters.retry_after);
  }
  return new CallFailed(method, networkCause(error instanceof HttpError ? error.error : error));
}
