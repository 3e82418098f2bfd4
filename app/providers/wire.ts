/** What an HTTP API must tell us of itself, and careful reading of what it sends. */
import { parsedJson } from "../settings/json.ts";
import { isMapping } from "../settings/schemas.ts";
import type { ChatReply, ChatRequest, JsonObject, Tool, ToolCall } from "./chat.ts";

export interface Dialect {
  readonly defaultUrl: string;
  readonly urlVariable: string;
  readonly keyVariable: string;
  endpoint(base: string): string;
  headers(key: string | undefined): Record<string, string>;
  body(model: string, request: ChatRequest): JsonObject;
  /** Nothing, if this is no reply of that API. */
  reply(body: JsonObject): Said | undefined;
  /** Another body to try, where a rejection says how to spell the same request. */
  amended?(body: JsonObject, complaint: string): JsonObject | undefined;
}

export interface Said extends Pick<ChatReply, "text" | "toolCalls" | "reasoning" | "usage"> {
  readonly cut?: "truncated" | "refused";
}

export function replyOf({ cut, ...said }: Said, model: string): ChatReply {
  const stop = cut ?? (said.toolCalls.length > 0 ? "tools" : "end");
  return { role: "assistant", ...said, toolCalls: cut ? [] : said.toolCalls, stop, model };
}

export const objectOf = (value: unknown): JsonObject => isMapping(value) ? value : {};
export const objectsOf = (value: unknown): JsonObject[] => Array.isArray(value) ? value.filter(isMapping) : [];
export const textOf = (value: unknown): string => typeof value === "string" ? value : "";
export const countOf = (value: unknown): number => typeof value === "number" ? value : 0;

export function toolCall(id: unknown, name: unknown, given: unknown): ToolCall {
  const call = { id: textOf(id) || `call_${crypto.randomUUID().slice(0, 8)}`, name: textOf(name) };
  const value = typeof given === "string" ? parsedJson(given.trim() || "{}") : given ?? {};
  if (isMapping(value)) return { ...call, arguments: value };
  return { ...call, arguments: {}, malformed: typeof given === "string" ? given : JSON.stringify(given) };
}

/** Ollama and OpenAI declare and call tools alike. */
export function functionTools(tools: readonly Tool[] = []): JsonObject[] | undefined {
  return tools.length === 0 ? undefined : tools.map((tool) => ({ type: "function", function: tool }));
}

export function functionCalls(calls: unknown): ToolCall[] {
  return objectsOf(calls).map((call) =>
    toolCall(call.id, objectOf(call.function).name, objectOf(call.function).arguments)
  );
}

export function bearer(key: string | undefined): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}
