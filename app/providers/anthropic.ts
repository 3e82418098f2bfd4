import type { ChatMessage, JsonObject } from "./chat.ts";
import { countOf, type Dialect, objectOf, objectsOf, type Said, textOf, toolCall } from "./wire.ts";

/** The API requires a limit. */
const MAX_TOKENS = 4096;
const CUTS = new Map<unknown, Said["cut"]>([
  ["max_tokens", "truncated"],
  ["model_context_window_exceeded", "truncated"],
  ["pause_turn", "truncated"],
  ["refusal", "refused"],
]);

export const ANTHROPIC: Dialect = {
  defaultUrl: "https://api.anthropic.com",
  urlVariable: "ANTHROPIC_BASE_URL",
  keyVariable: "ANTHROPIC_API_KEY",
  endpoint: (base) => `${base.replace(/\/v1(\/messages)?$/, "")}/v1/messages`,
  headers: (key) => ({ "anthropic-version": "2023-06-01", ...key && { "x-api-key": key } }),
  body(model, { messages, tools, format, temperature, maxTokens = MAX_TOKENS }) {
    const system = messages.filter(({ role }) => role === "system").map(({ text }) => text);
    return {
      model,
      system: system.join("\n\n") || undefined,
      messages: turns(messages),
      tools: tools?.length
        ? tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters }))
        : undefined,
      output_config: format && { format: { type: "json_schema", schema: format } },
      temperature,
      max_tokens: maxTokens,
    };
  },
  reply(body) {
    if (!Array.isArray(body.content)) return undefined;
    const blocks = (...types: unknown[]): JsonObject[] =>
      objectsOf(body.content).filter(({ type }) => types.includes(type));
    const usage = objectOf(body.usage), reasoning = blocks("thinking", "redacted_thinking");
    const cached = countOf(usage.cache_creation_input_tokens) + countOf(usage.cache_read_input_tokens);
    return {
      text: blocks("text").map(({ text }) => textOf(text)).join(""),
      toolCalls: blocks("tool_use").map(({ id, name, input }) => toolCall(id, name, input)),
      ...reasoning.length > 0 && { reasoning },
      cut: CUTS.get(body.stop_reason),
      usage: { input: countOf(usage.input_tokens) + cached, output: countOf(usage.output_tokens) },
    };
  },
};

/** The results of parallel calls must come in one turn, and no turn or text block may be empty. */
function turns(messages: readonly ChatMessage[]): JsonObject[] {
  const all: { role: string; content: JsonObject[] }[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user", content = blocksOf(message), last = all.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) all.push({ role, content });
  }
  return all;
}

function blocksOf(message: ChatMessage): JsonObject[] {
  if (message.role === "system") return [];
  if (message.role === "tool") {
    return [{ type: "tool_result", tool_use_id: message.call.id, content: message.text, is_error: message.isError }];
  }
  const text = message.text.trim() ? [{ type: "text", text: message.text }] : [];
  if (message.role === "user") return text;
  const calls = message.toolCalls?.map(({ id, name, arguments: input }) => ({ type: "tool_use", id, name, input }));
  return [...message.reasoning ?? [], ...text, ...calls ?? []];
}
