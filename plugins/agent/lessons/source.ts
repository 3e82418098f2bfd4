/** Where embeddings come from: the model that the operator named, or else one that the provider's server has. */
import { type Embedder, modelsAt, openEmbedder, type Provider, ScriptedEmbedder } from "../../../app/providers/mod.ts";
import type { ProviderSettings } from "../../../app/providers/mod.ts";
import { environmentVariable } from "../../../app/system/environment.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { messages } from "./messages.ts";

export interface EmbeddingOptions {
  /** Lessons are recalled by meaning with it; `off` recalls them by shared words. The server is asked unless given. */
  readonly embeddingModel?: string;
  /** Who serves that model; the agent's provider unless given, or Ollama if that one has no embeddings. */
  readonly embeddingProvider?: "ollama" | "openai";
  /** That server's address; the agent's unless given, if the provider is the same. */
  readonly embeddingUrl?: string;
}

/** Rejects with a `Fault` that says why there is none. */
export type EmbedderSource = (signal?: AbortSignal) => Promise<Embedder>;

/** A run can do without lessons, so it does not wait for them as it does for a reply. */
const PATIENCE = { seconds: 60, retries: 0 };
/** The usual families, the best first: most of the first four also read Spanish. */
const FAMILIES = [
  /text-embedding-3-small/,
  /multilingual|bge-m3/i,
  /embeddinggemma|gemini-embedding|qwen3-embedding/i,
  /embed/i,
  /minilm|mpnet|(?:^|[/-])(?:bge|gte|e5)\b/i,
];

/** Nothing, if the operator chose words. It sends nothing yet, and settings that cannot work are a `Refusal`. */
export function embedderSource(
  provider: Provider,
  options: EmbeddingOptions & Pick<ProviderSettings, "script">,
): EmbedderSource | undefined {
  const model = options.embeddingModel ?? environmentVariable("ORACLE_EMBEDDING_MODEL");
  const named = options.embeddingProvider ?? environmentVariable("ORACLE_EMBEDDING_PROVIDER");
  const url = options.embeddingUrl ?? environmentVariable("ORACLE_EMBEDDING_URL");
  if (model === "off") return undefined;
  const isChosenApart = named !== undefined || url !== undefined;
  if (provider.name === "scripted" && !isChosenApart) return () => scripted(options.script, model);
  const isOwn = provider.name === "ollama" || provider.name === "openai";
  if (!isOwn && !isChosenApart && model === undefined) {
    return () => Promise.reject(new Fault(messages.noneFrom(provider.name)));
  }
  const name = named ?? (isOwn ? provider.name : "ollama");
  const server = { ...PATIENCE, provider: name, url: url ?? (name === provider.name ? provider.url : undefined) };
  const embedder = openEmbedder({ ...server, model: model ?? "?" });
  return async (signal) => {
    if (model !== undefined) return embedder;
    const found = embeddingModelAmong(await modelsAt(server, signal), url !== undefined);
    if (found === undefined) throw new Fault(messages.noneFrom(name));
    return openEmbedder({ ...server, model: found });
  };
}

/** A server that was named for embeddings, and has one model, has it for that. */
export function embeddingModelAmong(listed: readonly string[], isForEmbeddings: boolean): string | undefined {
  const models = listed.filter((model) => !/rerank/i.test(model)).sort();
  const known = FAMILIES.map((family) => models.find((model) => family.test(model) && isEmbedder(model))).find(Boolean);
  return known ?? (isForEmbeddings && models.length === 1 ? models[0] : undefined);
}

/** A chat model may be called multilingual too. */
function isEmbedder(model: string): boolean {
  return /paraphrase/i.test(model) || FAMILIES.slice(-2).some((family) => family.test(model));
}

function scripted(script: string | undefined, model: string | undefined): Promise<Embedder> {
  const embedder = script === undefined ? undefined : openEmbedder({ script, model });
  const hasVectors = embedder instanceof ScriptedEmbedder && embedder.entries.length > 0;
  return hasVectors ? Promise.resolve(embedder) : Promise.reject(new Fault(messages.noneFrom("scripted")));
}
