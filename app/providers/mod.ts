/** Chat with a model: Ollama, an OpenAI-compatible server, Anthropic, or a script. */
import { misuse } from "../plugin/params.ts";
import { type Provider, type ProviderName, PROVIDERS } from "./chat.ts";
import { connectionTo, type ProviderSettings } from "./connection.ts";
import { type Embedder, ScriptedEmbedder } from "./embeddings.ts";
import { messages } from "./messages.ts";
import { listModels } from "./models.ts";
import { remoteEmbedder, remoteProvider } from "./remote.ts";
import { readEmbeddings, readScript, ScriptedProvider } from "./scripted.ts";

export { ProviderError } from "./chat.ts";
export type { ChatMessage, ChatReply, ChatRequest, Fallback, Provider, Tool, ToolCall } from "./chat.ts";
export type { ProviderSettings } from "./connection.ts";
export { type Embedder, ScriptedEmbedder } from "./embeddings.ts";
export { announcer, fallback } from "./fallbacks.ts";
export { keyHider, withholdSecret } from "./keys.ts";
export { ScriptedProvider } from "./scripted.ts";

/** With no `url`, the API's usual variable or address. It sends nothing yet. Settings that cannot work are a `Refusal`. */
export function openProvider(settings: ProviderSettings): Provider {
  const name = nameIn(settings);
  if (name === "scripted") return new ScriptedProvider(readScript(settings.script!), settings.model);
  return remoteProvider(connectionTo(name, settings));
}

/** As `openProvider`, where `model` names a model of embeddings. */
export function openEmbedder(settings: ProviderSettings): Embedder {
  const name = nameIn(settings);
  if (name === "scripted") return new ScriptedEmbedder(readEmbeddings(settings.script!), settings.model);
  if (name === "anthropic") misuse(messages.noEmbeddings(name));
  return remoteEmbedder(connectionTo(name, settings));
}

/** The names of the models on the server of Ollama or of an OpenAI-compatible provider. */
export function modelsAt(settings: ProviderSettings, signal?: AbortSignal): Promise<string[]> {
  const name = nameIn(settings);
  if (name === "scripted" || name === "anthropic") return Promise.resolve([]);
  return listModels(connectionTo(name, { ...settings, model: "?" }), signal);
}

function nameIn({ script, provider = script ? "scripted" : "ollama" }: ProviderSettings): ProviderName {
  const name = PROVIDERS.find((known) => known === provider) ??
    misuse(messages.unknownProvider(provider, PROVIDERS.join(", ")));
  if ((name === "scripted") !== Boolean(script)) misuse(messages.noScript());
  return name;
}
