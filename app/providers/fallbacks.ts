/** What to change in a request that a server rejects. No API says what its models take, so its complaint decides. */
import type { Message } from "../../core/diagnostic.ts";
import type { ChatRequest, Fallback, FallbackKind } from "./chat.ts";
import type { Change, Changes } from "./client.ts";
import type { Api } from "./connection.ts";
import { messages } from "./messages.ts";

interface Rule {
  readonly complaint: RegExp;
  /** Whether the change would alter this request. */
  bears(request: ChatRequest, api: Api, changes: Changes): boolean;
}

/** In the order in which they are tried. */
const RULES: Readonly<Record<Change, Rule>> = {
  responses: { complaint: /v1\/responses|Responses API/i, bears: (_, api) => api === "completions" },
  max_tokens: { complaint: /max_completion_tokens/, bears: (_, api) => api === "completions" },
  temperature: { complaint: /temperature/i, bears: ({ temperature }) => temperature !== undefined },
  seed: { complaint: /\bseed\b/i, bears: ({ seed }) => seed !== undefined },
  signature: {
    complaint: /thought_?signature/i,
    bears: ({ messages }, api) => api === "completions" && messages.some(({ role }) => role === "tool"),
  },
  reasoning: {
    complaint: /thinking`? block|reasoning_content|encrypted.content/i,
    bears: ({ messages }) => messages.some((each) => each.role === "assistant" && each.original !== undefined),
  },
  effort: { complaint: /effort|think/i, bears: (_, __, changes) => changes.has("thinking") },
  // Some models are held to a schema by way of a tool.
  format: { complaint: /(\b|_)format\b|schema|grammar|structured|tool/i, bears: ({ format }) => format !== undefined },
  // No complaint leads to it, only a reply that was all thinking.
  thinking: { complaint: /(?!)/, bears: () => true },
};

export function changeFor(complaint: string, request: ChatRequest, api: Api, made: Changes): Change | undefined {
  return (Object.keys(RULES) as Change[]).find((change) =>
    !made.has(change) && RULES[change].complaint.test(complaint) && RULES[change].bears(request, api, made)
  );
}

/** The changes that alter this request. */
export function changesTo(request: ChatRequest, api: Api, changes: Changes): [Change, string][] {
  return [...changes].filter(([change]) => RULES[change].bears(request, api, changes));
}

/** The request without the settings that were rejected. The other changes are for each client to make. */
export function reduced(request: ChatRequest, changes: Changes): ChatRequest {
  const { temperature, seed, format, messages } = request;
  return {
    ...request,
    temperature: changes.has("temperature") ? undefined : temperature,
    seed: changes.has("seed") ? undefined : seed,
    format: changes.has("format") ? undefined : format,
    messages: changes.has("reasoning") ? messages.map((each) => ({ ...each, original: undefined })) : messages,
  };
}

export function fallback(kind: FallbackKind, model: string, why: string): Fallback {
  return { kind, text: messages.fallback(kind, model, why) };
}

/** A function that hands each fallback to `tell` the first time that it meets it. */
export function announcer(tell: (text: Message) => void): (fallbacks: readonly Fallback[]) => void {
  const told = new Set<string>();
  return (fallbacks) => {
    for (const { text } of fallbacks) {
      if (!told.has(text.en)) tell(text);
      told.add(text.en);
    }
  };
}
