/** Chat with a model: Ollama, an OpenAI-compatible server, Anthropic, or a script. */
import { type InputOf, misuse } from "../plugin/params.ts";
import { environmentVariable } from "../system/environment.ts";
import { ANTHROPIC } from "./anthropic.ts";
import { type Provider, type ProviderName, PROVIDERS } from "./chat.ts";
import { type Embedder, ScriptedEmbedder } from "./embeddings.ts";
import { type Connection, httpEmbedder, httpProvider } from "./http.ts";
import type { PROVIDER } from "./input.ts";
import { messages } from "./messages.ts";
import { OLLAMA } from "./ollama.ts";
import { OPENAI } from "./openai.ts";
import { readEmbeddings, readScript, ScriptedProvider } from "./scripted.ts";
import type { Dialect } from "./wire.ts";

export { ProviderError } from "./chat.ts";
export type { ChatMessage, ChatReply, ChatRequest, Provider, Tool, ToolCall } from "./chat.ts";
export { type Embedder, ScriptedEmbedder } from "./embeddings.ts";
export { keyHider, withholdSecret } from "./keys.ts";
export { ScriptedProvider } from "./scripted.ts";

export type ProviderSettings = Partial<InputOf<typeof PROVIDER>>;

const DIALECTS = { ollama: OLLAMA, openai: OPENAI, anthropic: ANTHROPIC };

/** With no `url`, the API's usual variable or address. It sends nothing yet. Settings that cannot work are a `Refusal`. */
export function openProvider(settings: ProviderSettings): Provider {
  const name = nameIn(settings);
  if (name === "scripted") return new ScriptedProvider(readScript(settings.script!), settings.model);
  return httpProvider(connectionTo(name, settings));
}

/** As `openProvider`, where `model` names a model of embeddings. */
export function openEmbedder(settings: ProviderSettings): Embedder {
  const name = nameIn(settings);
  if (name === "scripted") return new ScriptedEmbedder(readEmbeddings(settings.script!), settings.model);
  if (name === "anthropic") misuse(messages.noEmbeddings(name));
  return httpEmbedder(connectionTo(name, settings));
}

function nameIn({ script, provider = script ? "scripted" : "ollama" }: ProviderSettings): ProviderName {
  const name = PROVIDERS.find((known) => known === provider) ??
    misuse(messages.unknownProvider(provider, PROVIDERS.join(", ")));
  if ((name === "scripted") !== Boolean(script)) misuse(messages.noScript());
  return name;
}

function connectionTo(name: keyof typeof DIALECTS, settings: ProviderSettings): Connection {
  const { model, seconds = 300, retries = 2 } = settings;
  if (!model) misuse(messages.noModel(name));
  const dialect = DIALECTS[name], key = environmentVariable(dialect.keyVariable)?.trim();
  const base = settings.url ?? environmentVariable(dialect.urlVariable);
  if (!key && base === undefined && name !== "ollama") misuse(messages.noKey(dialect.keyVariable));
  if (key && /[^\x21-\x7e]/.test(key)) misuse(messages.badKey(dialect.keyVariable));
  const url = endpointOf(dialect, base ?? dialect.defaultUrl);
  return { name, model, dialect, url, key, seconds, retries };
}

function endpointOf(dialect: Dialect, written: string): string {
  const isBare = !written.includes("://"), address = isBare ? `http://${written}` : written;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    misuse(messages.badUrl(dialect.urlVariable));
  }
  // OLLAMA_HOST is often a host alone.
  if (isBare && dialect === OLLAMA && !/:\d+(\/|$)/.test(written)) url.port = new URL(OLLAMA.defaultUrl).port;
  return dialect.endpoint(url.origin + url.pathname.replace(/\/+$/, ""));
}
