/** OpenAI's chat completions, which LM Studio, vLLM and llama.cpp also serve. */
import { isMapping } from "../settings/schemas.ts";
import type { ChatMessage, JsonObject } from "./chat.ts";
import { bearer, countOf, type Dialect, functionCalls, functionTools, objectOf, objectsOf, textOf } from "./wire.ts";

export const OPENAI: Dialect = {
  defaultUrl: "https://api.openai.com/v1",
  urlVariable: "OPENAI_BASE_URL",
  keyVariable: "OPENAI_API_KEY",
  endpoint: (base) =>
    `${base.replace(/\/chat\/completions$/, "")}${new URL(base).pathname === "/" ? "/v1" : ""}/chat/completions`,
  headers: bearer,
  body: (model, { messages, tools, format, temperature, seed, maxTokens }) => ({
    model,
    messages: messages.map(written),
    tools: functionTools(tools),
    response_format: format && { type: "json_schema", json_schema: { name: "reply", schema: format } },
    temperature,
    seed,
    max_tokens: maxTokens,
  }),
  reply(body) {
    const { message, finish_reason: reason } = objectsOf(body.choices)[0] ?? {}, usage = objectOf(body.usage);
    if (!isMapping(message)) return undefined;
    const { content, refusal } = message, isRefused = Boolean(refusal) || reason === "content_filter";
    return {
      text: textOf(refusal) || textOf(content) || objectsOf(content).map((part) => textOf(part.text)).join(""),
      toolCalls: functionCalls(message.tool_calls),
      cut: isRefused ? "refused" : reason === "length" ? "truncated" : undefined,
      usage: { input: countOf(usage.prompt_tokens), output: countOf(usage.completion_tokens) },
    };
  },
  // Every compatible server knows the old name, and OpenAI's reasoning models only the new.
  amended: ({ max_tokens, ...rest }, complaint) =>
    max_tokens !== undefined && complaint.includes("max_completion_tokens")
      ? { ...rest, max_completion_tokens: max_tokens }
      : undefined,
};

function written(message: ChatMessage): JsonObject {
  const plain = { role: message.role, content: message.text };
  if (message.role === "tool") return { ...plain, tool_call_id: message.call.id };
  if (message.role !== "assistant" || !message.toolCalls?.length) return plain;
  const calls = message.toolCalls.map((call) => ({
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  }));
  return { ...plain, tool_calls: calls };
}
