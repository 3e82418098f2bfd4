import { isMapping } from "../settings/schemas.ts";
import type { ChatMessage, JsonObject } from "./chat.ts";
import { bearer, countOf, type Dialect, functionCalls, functionTools, textOf } from "./wire.ts";

export const OLLAMA: Dialect = {
  defaultUrl: "http://127.0.0.1:11434",
  urlVariable: "OLLAMA_HOST",
  keyVariable: "OLLAMA_API_KEY",
  endpoint: (base) => `${base.replace(/\/(v1|api(\/chat)?)$/, "")}/api/chat`,
  headers: bearer,
  body: (model, { messages, tools, format, temperature, seed, maxTokens, contextSize }) => ({
    model,
    messages: messages.map(written),
    tools: functionTools(tools),
    format,
    stream: false,
    options: { temperature, seed, num_predict: maxTokens, num_ctx: contextSize },
  }),
  reply: ({ message, done, done_reason, prompt_eval_count, eval_count }) =>
    !isMapping(message) ? undefined : {
      text: textOf(message.content),
      toolCalls: functionCalls(message.tool_calls),
      cut: done_reason === "length" || done === false ? "truncated" : undefined,
      usage: { input: countOf(prompt_eval_count), output: countOf(eval_count) },
    },
};

function written(message: ChatMessage): JsonObject {
  const plain = { role: message.role, content: message.text };
  if (message.role === "tool") return { ...plain, tool_name: message.call.name };
  if (message.role !== "assistant" || !message.toolCalls?.length) return plain;
  const calls = message.toolCalls.map((call) => ({ function: { name: call.name, arguments: call.arguments } }));
  return { ...plain, tool_calls: calls };
}
