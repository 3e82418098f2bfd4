/** Careful reading of what a model's server sends. */
import { parsedJson } from "../settings/json.ts";
import { isMapping } from "../settings/schemas.ts";
import type { ChatReply, JsonObject, ToolCall } from "./chat.ts";

export interface Said extends Pick<ChatReply, "text" | "toolCalls" | "original" | "usage"> {
  /** `invalid`: the server found that it breaks a schema. */
  readonly cut?: "truncated" | "refused" | "invalid";
}

export function replyOf({ cut, ...said }: Said, model: string): ChatReply {
  const reply = { role: "assistant", ...said, model, fallbacks: [] } as const;
  if (cut) return { ...reply, toolCalls: [], stop: cut === "refused" ? cut : "truncated" };
  return { ...reply, stop: said.toolCalls.length > 0 ? "tools" : "end" };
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
