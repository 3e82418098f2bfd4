/** Anthropic's Messages, OpenAI's Responses and everybody's chat completions, through the AI SDK's providers. */
import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4GenerateResult,
  SharedV4Warning,
} from "@ai-sdk/provider";
import { isMapping } from "../settings/schemas.ts";
import type { ChatRequest, JsonObject, ToolCall } from "./chat.ts";
import type { Answer, Changes, Client } from "./client.ts";
import type { Connection } from "./connection.ts";
import { mendCompletion, mending, mendMessage } from "./liberties.ts";
import { originalOf, promptOf } from "./prompt.ts";
import { AnthropicLanguageModel, createOpenAICompatible, OpenAIResponsesLanguageModel } from "./sdk.ts";
import { countOf, objectOf, objectsOf, toolCall } from "./wire.ts";

/** With none, the SDK asks Anthropic for the model's most, which takes a stream. */
const ANTHROPIC_MAX_TOKENS = 4096;
/** Strict mode takes no optional property. Nothing is stored at OpenAI, so reasoning travels encrypted. */
const OPTIONS = { openaiCompatible: { strictJsonSchema: false }, openai: { strictJsonSchema: false, store: false } };
/** A reply that ended for a reason not named here is not taken as whole. */
const WHOLE = /^(|stop|stop_sequence|end|end_turn|eos|eos_token|complete|normal|tool_calls?|tool_use|function_call)$/i;
const INVALID = /schema_enforcement_failed|malformed_function_call/i;

export const AI_SDK: Client = {
  async chat(connection, request, changes, send) {
    const { api } = connection;
    const prompt = promptOf(request, api, changes.has("signature"));
    const result = await modelOf(connection, changes, send).doGenerate({
      ...settingsOf(request),
      prompt: prompt.messages,
      maxOutputTokens: request.maxTokens ?? (api === "messages" ? ANTHROPIC_MAX_TOKENS : undefined),
      reasoning: changes.has("thinking") && !changes.has("effort") ? "low" : undefined,
      providerOptions: OPTIONS,
    });
    const { content, usage, response, warnings } = result;
    const text = content.map((part) => part.type === "text" ? part.text : "").join("");
    const said = { text, toolCalls: callsOf(result) };
    const original = originalOf(content, said, prompt);
    return {
      ...said,
      original,
      cut: cutOf(result),
      usage: { input: countOf(usage.inputTokens.total), output: countOf(usage.outputTokens.total) },
      model: response?.modelId,
      hasThought: original !== undefined || countsThinking(result),
      reason: result.finishReason.raw,
      omissions: warnings.map(omissionOf),
    };
  },

  async embed({ base, model }, values, send) {
    const provider = createOpenAICompatible({ name: "compatible", baseURL: base, fetch: send });
    return (await provider.embeddingModel(model).doEmbed({ values })).embeddings;
  },
};

function modelOf({ api, base, model }: Connection, changes: Changes, send: typeof fetch): LanguageModelV4 {
  // None is given the key, which is added on the way out.
  if (api === "responses") {
    const url = ({ path }: { path: string }): string => base + path;
    return new OpenAIResponsesLanguageModel(model, { provider: "openai.responses", baseURL: base, url, fetch: send });
  }
  if (api === "messages") {
    return new AnthropicLanguageModel(model, {
      provider: "anthropic.messages",
      baseURL: base,
      headers: { "anthropic-version": "2023-06-01" },
      fetch: mending(send, mendMessage),
    });
  }
  return createOpenAICompatible({
    baseURL: base,
    name: "compatible",
    fetch: mending(send, mendCompletion),
    supportsStructuredOutputs: true,
    // Every compatible server knows the old name, and OpenAI's reasoning models only the new.
    transformRequestBody: ({ max_tokens, ...body }) => ({
      ...body,
      [changes.has("max_tokens") ? "max_completion_tokens" : "max_tokens"]: max_tokens,
    }),
  }).chatModel(model);
}

function settingsOf({ tools = [], format, temperature, seed }: ChatRequest): Partial<LanguageModelV4CallOptions> {
  const declared = tools.map(({ name, description, parameters }) => (
    { type: "function", name, description, inputSchema: parameters } as const
  ));
  return {
    tools: declared.length > 0 ? declared : undefined,
    responseFormat: format && { type: "json", name: "reply", schema: format },
    temperature,
    seed,
  };
}

function writtenCalls(completion: unknown): JsonObject[] {
  return objectsOf(objectOf(objectsOf(objectOf(completion).choices)[0]?.message).tool_calls);
}

function callsOf({ content, response }: LanguageModelV4GenerateResult): ToolCall[] {
  const written = writtenCalls(response?.body);
  return content.filter((part) => part.type === "tool-call").map(({ toolCallId, toolName, input }, i) => {
    const extra = written[i]?.extra_content;
    return { ...toolCall(toolCallId, toolName, input), ...isMapping(extra) && { extra } };
  });
}

/** Gemini counts its thinking in the total alone. */
function countsThinking({ usage: { outputTokens, raw } }: LanguageModelV4GenerateResult): boolean {
  const { total_tokens, prompt_tokens, completion_tokens } = objectOf(raw);
  const isInTotal = prompt_tokens !== undefined &&
    countOf(total_tokens) > countOf(prompt_tokens) + countOf(completion_tokens);
  return isInTotal || countOf(outputTokens.reasoning) > 0;
}

function cutOf({ finishReason: { unified, raw = "" }, response }: LanguageModelV4GenerateResult): Answer["cut"] {
  if (INVALID.test(raw)) return "invalid";
  if (unified === "content-filter") return "refused";
  const { status = "completed" } = objectOf(response?.body);
  const isUnfinished = ["incomplete", "failed", "cancelled"].includes(String(status));
  return WHOLE.test(raw) && !isUnfinished ? undefined : "truncated";
}

function omissionOf(warning: SharedV4Warning): Answer["omissions"][number] {
  if (!("feature" in warning)) return { kind: "other", why: warning.message };
  const { feature, details } = warning;
  if (feature === "temperature" || feature === "seed") return { kind: feature, why: details ?? "" };
  return { kind: "other", why: details ?? feature };
}
