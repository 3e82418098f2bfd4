/** Replies written beforehand, so that a loop can be driven with no model. */
import * as v from "valibot";
import { checked, mustBe } from "../settings/check.ts";
import { jsonLocator, parsedJson } from "../settings/json.ts";
import { forms } from "../settings/messages.ts";
import { isMapping, listOf, mapping, oneOf, text } from "../settings/schemas.ts";
import { readSource } from "../system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import { type ChatReply, type ChatRequest, type Provider, ProviderError } from "./chat.ts";
import { isCued, type ScriptedEmbedding } from "./embeddings.ts";
import { type Failure, FAILURES, messages } from "./messages.ts";
import { countOf, replyOf, toolCall } from "./wire.ts";

const SCHEMA = "oracle.guion/v1";

const REPLY = mapping({
  text: v.optional(text),
  /** In place of `text`: this value, written as JSON. */
  json: v.unknown(),
  tool_calls: v.optional(listOf(mapping({ name: text, arguments: v.unknown() }, { otherKeys: "ignore" }))),
  stop: v.optional(oneOf(["truncated", "refused"])),
  error: v.optional(oneOf(FAILURES)),
  usage: v.optional(mapping({ input: v.unknown(), output: v.unknown() }, { otherKeys: "ignore" })),
  /** Given only to a request whose last message holds this text. */
  when: v.optional(text),
  /** It is never used up. */
  repeat: v.optional(v.boolean(mustBe(forms.flag))),
});
const EMBEDDINGS = listOf(mapping({ when: v.optional(text), vector: listOf(v.number(mustBe(forms.number))) }));
const REPLIES = listOf(v.lazy((reply) => typeof reply === "string" ? text : REPLY));

type ScriptedReply = string | Partial<v.InferOutput<typeof REPLY>>;

export class ScriptedProvider implements Provider {
  readonly name = "scripted";
  /** What it was asked, in order. */
  readonly requests: ChatRequest[] = [];
  readonly #left: Exclude<ScriptedReply, string>[];

  constructor(replies: readonly ScriptedReply[], readonly model: string = "scripted") {
    this.#left = replies.map((reply) => typeof reply === "string" ? { text: reply } : reply);
  }

  // deno-lint-ignore require-await -- a failure must reject, as a server's does
  async chat(request: ChatRequest): Promise<ChatReply> {
    const turn = this.requests.push({ ...request, messages: [...request.messages] });
    const fail = (failure: Failure): never => {
      throw new ProviderError(failure, messages.scriptFailed(failure, turn));
    };
    if (request.signal?.aborted) fail("aborted");
    const last = request.messages.at(-1)?.text ?? "",
      at = this.#left.findIndex(({ when }) => isCued(last, when));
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
  const source = readSource(path);
  const script = parsedJson(source.text);
  const replies = isMapping(script) && script.schema === SCHEMA ? script.replies : script;
  if (!Array.isArray(replies)) throw new Fault({ ...messages.notScript(SCHEMA), file: source.file });
  const schema = script === replies ? REPLIES : mapping({ replies: REPLIES }, { otherKeys: "ignore" });
  checked<unknown>(schema, { data: script, locate: jsonLocator(source) });
  return replies;
}

/** The `embeddings` of a script. A bare list of replies has none. */
export function readEmbeddings(path: string): ScriptedEmbedding[] {
  const source = readSource(path);
  const script = parsedJson(source.text);
  if (Array.isArray(script)) return [];
  const isScript = isMapping(script) && script.schema === SCHEMA;
  if (!isScript) throw new Fault({ ...messages.notScript(SCHEMA), file: source.file });
  const schema = mapping({ embeddings: v.optional(EMBEDDINGS, []) }, { otherKeys: "ignore" });
  return checked(schema, { data: script, locate: jsonLocator(source) }).embeddings;
}
