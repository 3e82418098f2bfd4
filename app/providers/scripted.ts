/** Replies written beforehand, so that a loop can be driven with no model. */
import { readSource } from "../system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import { type ChatReply, type ChatRequest, type Failure, FAILURES, type Provider, ProviderError } from "./chat.ts";
import { messages } from "./messages.ts";
import { countOf, isObject, objectOf, parsed, replyOf, toolCall } from "./wire.ts";

const SCHEMA = "oracle.guion/v1";

export type ScriptedReply = string | {
  readonly text?: string;
  /** In place of `text`: this value, written as JSON. */
  readonly json?: unknown;
  readonly tool_calls?: ReadonlyArray<{ readonly name: string; readonly arguments?: unknown }>;
  readonly stop?: "truncated" | "refused";
  readonly error?: Failure;
  readonly usage?: { readonly input?: number; readonly output?: number };
  /** Given only to a request whose last message holds this text. */
  readonly when?: string;
  /** It is never used up. */
  readonly repeat?: boolean;
};

const isText = (value: unknown): boolean => typeof value === "string";
const FITS = new Map<string, (value: unknown) => boolean>(Object.entries({
  text: isText,
  json: () => true,
  tool_calls: (calls: unknown) => Array.isArray(calls) && calls.every((call) => isText(objectOf(call).name)),
  stop: (stop: unknown) => stop === "truncated" || stop === "refused",
  error: (error: unknown) => FAILURES.includes(error as Failure),
  usage: isObject,
  when: isText,
  repeat: (repeat: unknown) => typeof repeat === "boolean",
}));

export class ScriptedProvider implements Provider {
  readonly name = "scripted";
  /** What it was asked, in order. */
  readonly requests: ChatRequest[] = [];
  readonly #left: Exclude<ScriptedReply, string>[];

  constructor(replies: readonly ScriptedReply[], readonly model: string = "scripted") {
    this.#left = replies.map((reply) => typeof reply === "string" ? { text: reply } : reply);
  }

  chat(request: ChatRequest): Promise<ChatReply> {
    return new Promise((resolve) => resolve(this.#answer(request)));
  }

  #answer(request: ChatRequest): ChatReply {
    const turn = this.requests.push({ ...request, messages: [...request.messages] });
    const fail = (failure: Failure): never => {
      throw new ProviderError(failure, messages.scriptFailed(failure, turn));
    };
    if (request.signal?.aborted) fail("aborted");
    const last = request.messages.at(-1)?.text ?? "",
      at = this.#left.findIndex(({ when }) => last.includes(when ?? ""));
    const { text = "", json, tool_calls = [], stop, error, usage, repeat } = this.#left[at] ?? fail("exhausted");
    if (!repeat) this.#left.splice(at, 1);
    if (error) fail(error);
    return replyOf({
      text: json === undefined ? text : JSON.stringify(json),
      toolCalls: tool_calls.map((call, i) => toolCall(`call_${turn}_${i + 1}`, call.name, call.arguments)),
      cut: stop,
      usage: { input: countOf(usage?.input), output: countOf(usage?.output) },
    }, this.model);
  }
}

/** A list of replies, bare or as the `replies` of an object that names its `schema`. */
export function readScript(path: string): ScriptedReply[] {
  const { file, text } = readSource(path), script = parsed(text);
  const replies = isObject(script) && script.schema === SCHEMA ? script.replies : script;
  if (!Array.isArray(replies)) throw new Fault({ ...messages.notScript(SCHEMA), file });
  for (const [i, reply] of replies.entries()) {
    const wrong = isObject(reply)
      ? Object.keys(reply).find((key) => !FITS.get(key)?.(reply[key]))
      : isText(reply)
      ? undefined
      : JSON.stringify(reply);
    if (wrong !== undefined) throw new Fault({ ...messages.badReply(i + 1, wrong, [...FITS.keys()].join(", ")), file });
  }
  return replies;
}
