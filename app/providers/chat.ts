/** One conversation with a model, whoever serves it. */
import { type Diagnostic, Fault, type Message } from "../../core/diagnostic.ts";
import type { Failure, FallbackKind } from "./messages.ts";

export type { FallbackKind };

export const PROVIDERS = ["ollama", "openai", "anthropic", "scripted"] as const;
export type ProviderName = typeof PROVIDERS[number];

export type JsonObject = Readonly<Record<string, unknown>>;

export interface Tool {
  readonly name: string;
  readonly description: string;
  /** A JSON Schema. */
  readonly parameters: JsonObject;
}

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** Unchecked: a model may invent parameters. Empty when `malformed` is set. */
  readonly arguments: JsonObject;
  /** What the model wrote, when that was no JSON object. */
  readonly malformed?: string;
  /** What the server wants back with the call: Gemini's `thought_signature`. */
  readonly extra?: JsonObject;
}

export interface AssistantMessage {
  readonly role: "assistant";
  readonly text: string;
  readonly toolCalls?: readonly ToolCall[];
  /** The reply with its reasoning, as it came. The provider knows when it can go back, so edit the rest freely. */
  readonly original?: { readonly parts: readonly unknown[]; readonly seal: string };
}

export type ChatMessage =
  | { readonly role: "system"; readonly text: string }
  | { readonly role: "user"; readonly text: string }
  | AssistantMessage
  | { readonly role: "tool"; readonly call: ToolCall; readonly text: string; readonly isError?: boolean };

export interface ChatRequest {
  readonly messages: readonly ChatMessage[];
  readonly tools?: readonly Tool[];
  readonly temperature?: number;
  readonly seed?: number;
  readonly maxTokens?: number;
  /** Only Ollama can be told; elsewhere it comes with the model. */
  readonly contextSize?: number;
  /** A JSON Schema for the reply. Not every server enforces it, so check the reply. */
  readonly format?: JsonObject;
  readonly signal?: AbortSignal;
}

/** Something that was done otherwise than it was asked. Whoever asked must tell the user: see `announcer`. */
export interface Fallback {
  readonly kind: FallbackKind;
  readonly text: Message;
}

/** It is also a message: append it to go on with the conversation. */
export interface ChatReply extends AssistantMessage {
  /** Empty when truncated or refused, since half a call must not run. */
  readonly toolCalls: readonly ToolCall[];
  readonly stop: "end" | "tools" | "truncated" | "refused";
  /** The model that answered, as the server names it. */
  readonly model: string;
  /** Tokens; zero where the server does not count them. */
  readonly usage: { readonly input: number; readonly output: number };
  /** All that bear on this reply, though an earlier one had them too. */
  readonly fallbacks: readonly Fallback[];
}

export interface Provider {
  readonly name: ProviderName;
  readonly model: string;
  /** Where its requests go. A script has no address. */
  readonly url?: string;
  /** Rejects with a `ProviderError`. */
  chat(request: ChatRequest): Promise<ChatReply>;
}

/** No reply came. Its wording holds no key. */
export class ProviderError extends Fault {
  /** `detail` is the server's own words, if any. */
  constructor(readonly failure: Failure, diagnostic: Diagnostic, readonly detail: string = "") {
    super(diagnostic);
  }
}
