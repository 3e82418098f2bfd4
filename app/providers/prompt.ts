/** Our conversation as the AI SDK takes it, with as much of the model's reasoning as its API will take back. */
import type { LanguageModelV4Content, LanguageModelV4Message } from "@ai-sdk/provider";
import { sha256 } from "../system/hash.ts";
import type { AssistantMessage, ChatMessage, ChatRequest, ToolCall } from "./chat.ts";
import type { Api } from "./connection.ts";
import { toolCall } from "./wire.ts";

type Part = Extract<LanguageModelV4Message, { role: "assistant" }>["content"][number];

/** Google's stand-in for the signature of a call that its model did not sign. */
const UNSIGNED = { google: { thought_signature: "skip_thought_signature_validator" } };

export interface Prompt {
  readonly messages: LanguageModelV4Message[];
  /** Of the tools and every message, as they are sent. */
  readonly digest: string;
}

export function promptOf({ messages, tools = [] }: ChatRequest, api: Api, mustSign: boolean): Prompt {
  const sent: LanguageModelV4Message[] = [];
  let digest = sha256(JSON.stringify(tools));
  for (const message of messages) {
    const written = message.role === "assistant"
      ? { role: message.role, content: partsOf(message, digest, api, mustSign) }
      : plainMessage(message);
    // Anthropic takes no empty message.
    if (written.content.length === 0) continue;
    sent.push(written);
    digest = sha256(digest + JSON.stringify(written));
  }
  return { messages: sent, digest };
}

function plainMessage(message: Exclude<ChatMessage, AssistantMessage>): LanguageModelV4Message {
  const { text } = message;
  if (message.role === "system") return { role: "system", content: text };
  if (message.role === "user") return { role: "user", content: textParts(text) };
  const { id, name } = message.call;
  const output = { type: message.isError ? "error-text" : "text", value: text } as const;
  return { role: "tool", content: [{ type: "tool-result", toolCallId: id, toolName: name, output }] };
}

function partsOf(message: AssistantMessage, digest: string, api: Api, mustSign: boolean): Part[] {
  const { text, toolCalls = [], original } = message;
  const given = (original?.parts ?? []) as Part[];
  if (api === "completions") {
    // Nothing here is bound to the conversation, and Gemini and DeepSeek insist on having theirs back.
    const calls = toolCalls.map((call, i) =>
      callPart(call, call.extra ?? (mustSign && i === 0 ? UNSIGNED : undefined))
    );
    return [...given.filter(({ type }) => type === "reasoning"), ...textParts(text), ...calls];
  }
  // Anthropic rejects signed thinking once anything before it has changed, as compaction does.
  const isIntact = original?.seal === sealOf(digest, message);
  return isIntact ? given : [...textParts(text), ...toolCalls.map((call) => callPart(call))];
}

function textParts(text: string): { type: "text"; text: string }[] {
  return text.trim() === "" ? [] : [{ type: "text", text }];
}

function callPart({ id, name, arguments: input }: ToolCall, extra?: ToolCall["extra"]): Part {
  const providerOptions = extra && { openaiCompatible: { extra_content: extra } };
  return { type: "tool-call", toolCallId: id, toolName: name, input, providerOptions } as Part;
}

function sealOf(digest: string, { text, toolCalls = [] }: Omit<AssistantMessage, "role">): string {
  return sha256(JSON.stringify([digest, text.trim(), toolCalls.map((call) => [call.id, call.name, call.arguments])]));
}

/** A reply that holds reasoning, kept in order and tied to the conversation that it answered. */
export function originalOf(
  content: readonly LanguageModelV4Content[],
  said: Omit<AssistantMessage, "role">,
  { digest }: Prompt,
): AssistantMessage["original"] {
  if (!content.some(({ type }) => type === "reasoning")) return undefined;
  const parts = content.flatMap((part): Part[] => {
    const providerOptions = part.providerMetadata;
    if (part.type === "tool-call") {
      return [{ ...callPart(toolCall(part.toolCallId, part.toolName, part.input)), providerOptions }];
    }
    const isKept = part.type === "reasoning" || part.type === "text" && part.text.trim() !== "";
    return isKept ? [{ type: part.type, text: part.text, providerOptions }] : [];
  });
  return { parts, seal: sealOf(digest, said) };
}
