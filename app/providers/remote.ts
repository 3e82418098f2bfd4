/** A model on a server. The library that speaks its API is loaded at the first request. */
import type { ChatReply, ChatRequest, Fallback, Provider } from "./chat.ts";
import type { Answer, Change, Changes, Client } from "./client.ts";
import { type Connection, PATHS } from "./connection.ts";
import { type Embedder, unitVectors } from "./embeddings.ts";
import { changeFor, changesTo, fallback, reduced } from "./fallbacks.ts";
import { persist, providerError, Setback } from "./http.ts";
import { keyHider } from "./keys.ts";
import { replyOf } from "./wire.ts";

const TEXTS_A_REQUEST = 96;

async function clientOf({ api }: Connection): Promise<Client> {
  return api === "ollama" ? (await import("./ollama.ts")).OLLAMA : (await import("./ai_sdk.ts")).AI_SDK;
}

export function remoteProvider(connection: Connection): Provider {
  const { name, model, base, api } = connection;
  const learnt = new Map<Change, string>();
  return {
    name,
    model,
    url: base + PATHS[api],
    async chat(request) {
      const changes = new Map(learnt);
      const reply = await negotiate(connection, request, changes);
      // Only now, since a change that brought no reply may have been a wrong guess.
      for (const [change, why] of changes) if (!learnt.has(change)) learnt.set(change, why);
      return { ...reply, fallbacks: [...fallbacksOf(connection, request, changes, learnt), ...reply.fallbacks] };
    },
  };
}

/** Asks until there is a reply or no change is left to try. It adds each change to `changes`, once, so it ends. */
async function negotiate(given: Connection, request: ChatRequest, changes: Map<Change, string>): Promise<ChatReply> {
  const client = await clientOf(given);
  const usage = { input: 0, output: 0 };
  const ask = async (connection: Connection, send: typeof fetch): Promise<Answer> => {
    const answer = await client.chat(connection, reduced(request, changes), changes, send);
    usage.input += answer.usage.input;
    usage.output += answer.usage.output;
    if (answer.cut === "invalid") throw new Setback("invalid", answer.reason ?? "");
    return answer;
  };
  for (;;) {
    const connection: Connection = changes.has("responses") ? { ...given, api: "responses" } : given;
    try {
      const answer = await persist(connection, request.signal, (send) => ask(connection, send));
      if (!isAllThinking(answer) || changes.has("thinking")) return replyFrom({ ...answer, usage }, given.model);
      changes.set("thinking", "");
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      // A gateway may pass on OpenAI's advice without serving the API that it names.
      const isMisled = error.failure === "not_found" && changes.has("responses");
      if (isMisled) throw failureOf(given, request, new Setback("request", changes.get("responses")!));
      const change = remedyFor(error, request, connection, changes);
      if (!change) throw failureOf(connection, request, error);
      changes.set(change, error.detail);
    }
  }
}

function remedyFor({ failure, detail }: Setback, request: ChatRequest, { api }: Connection, made: Changes) {
  if (failure === "invalid" && request.format && !made.has("format")) return "format";
  return failure === "request" ? changeFor(detail, request, api, made) : undefined;
}

/** A rejection is put down to the tools only if it names them. */
function failureOf(connection: Connection, { tools = [] }: ChatRequest, setback: Setback): Error {
  const isAboutTools = setback.failure === "request" && tools.length > 0 && /tool|function/i.test(setback.detail);
  return providerError(connection, isAboutTools ? new Setback("tools", setback.detail) : setback);
}

function isAllThinking({ cut, hasThought, text, toolCalls }: Answer): boolean {
  const isInlineThought = /^\s*<think>/.test(text) && !text.includes("</think>");
  return cut === "truncated" && toolCalls.length === 0 && (isInlineThought || hasThought && text.trim() === "");
}

function replyFrom(answer: Answer, asked: string): ChatReply {
  const { toolCalls, original, cut, usage, model, omissions } = answer;
  const hide = keyHider();
  const fallbacks = omissions.map(({ kind, why }) => fallback(kind, asked, hide(why)));
  if (isAllThinking(answer)) fallbacks.push(fallback("spent", asked, ""));
  return { ...replyOf({ text: hide(answer.text), toolCalls, original, cut, usage }, model || asked), fallbacks };
}

/** Worded as each was first learnt, so that requests made at once announce it alike. */
function fallbacksOf({ api, model }: Connection, request: ChatRequest, changes: Changes, learnt: Changes): Fallback[] {
  return changesTo(request, api, changes).flatMap(([change]) => {
    const isQuiet = change === "max_tokens" || change === "effort" || change === "thinking" && changes.has("effort");
    return isQuiet ? [] : [fallback(change, model, learnt.get(change)!)];
  });
}

export function remoteEmbedder(connection: Connection): Embedder {
  const path = connection.api === "ollama" ? "/api/embed" : "/embeddings";
  return {
    model: connection.model,
    async embed(texts, signal) {
      const vectors: number[][] = [];
      for (let start = 0; start < texts.length; start += TEXTS_A_REQUEST) {
        const batch = texts.slice(start, start + TEXTS_A_REQUEST);
        const client = await clientOf(connection);
        const asking = persist(connection, signal, async (send) => {
          const given = unitVectors(await client.embed(connection, batch, send), batch.length);
          if (!given) throw new TypeError("The reply has no vector for some text");
          return given;
        });
        vectors.push(...await asking.catch((setback) => Promise.reject(providerError(connection, setback, path))));
      }
      return vectors;
    },
  };
}
