/** Ollama's own API, the only one that can be told a context size. */
import { type Message, Ollama, type Tool } from "ollama/browser";
import type { ChatMessage } from "./chat.ts";
import type { Client } from "./client.ts";
import { countOf, objectOf, objectsOf, textOf, toolCall } from "./wire.ts";

export const OLLAMA: Client = {
  async chat({ base, model }, request, changes, send) {
    const { messages, tools = [], format, temperature, seed, maxTokens, contextSize } = request;
    const reply = await new Ollama({ host: base, fetch: send }).chat({
      model,
      messages: messages.map(written),
      tools: tools.length === 0 ? undefined : tools.map((tool) => ({ type: "function", function: tool }) as Tool),
      format,
      // Thinking is on unless refused, and is paid from `num_predict`. Some models ignore `false`, and take a level.
      think: changes.has("thinking") && !changes.has("effort") ? "low" : false,
      options: { temperature, seed, num_predict: maxTokens, num_ctx: contextSize },
    });
    const { content, thinking, tool_calls } = reply.message;
    const calls = objectsOf(tool_calls).map((call) => objectOf(call.function));
    return {
      text: textOf(content),
      toolCalls: calls.map((call) => toolCall(undefined, call.name, call.arguments)),
      cut: reply.done_reason === "length" || reply.done === false ? "truncated" : undefined,
      usage: { input: countOf(reply.prompt_eval_count), output: countOf(reply.eval_count) },
      model: textOf(reply.model),
      hasThought: Boolean(thinking),
      omissions: [],
    };
  },

  async embed({ base, model }, input, send) {
    return (await new Ollama({ host: base, fetch: send }).embed({ model, input })).embeddings;
  },
};

function written(message: ChatMessage): Message {
  const plain = { role: message.role, content: message.text };
  if (message.role === "tool") return { ...plain, tool_name: message.call.name };
  if (message.role !== "assistant" || !message.toolCalls?.length) return plain;
  const calls = message.toolCalls.map((call) => ({ function: { name: call.name, arguments: call.arguments } }));
  return { ...plain, tool_calls: calls };
}
