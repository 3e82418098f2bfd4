/** Texts as vectors, so that they can be compared by meaning. */
import { ProviderError } from "./chat.ts";
import { messages } from "./messages.ts";

export interface Embedder {
  /** Vectors of two models cannot be compared, so store this beside them. */
  readonly model: string;
  /** One vector of length 1 for each text, in order: a dot product is a cosine. Rejects with a `ProviderError`. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<number[][]>;
}

/** Nothing, unless these are `count` vectors of one size, each with a direction. */
export function unitVectors(given: unknown, count: number): number[][] | undefined {
  if (!Array.isArray(given) || given.length !== count) return undefined;
  const vectors: number[][] = [];
  for (const vector of given) {
    if (!Array.isArray(vector) || vector.length !== given[0].length || !vector.every(Number.isFinite)) return undefined;
    const length = Math.hypot(...vector);
    if (length === 0) return undefined;
    vectors.push(vector.map((part) => part / length));
  }
  return vectors;
}

/** Whether a script's `when` occurs in a text, however either one composes its accents. */
export function isCued(text: string, when = ""): boolean {
  return text.normalize().includes(when.normalize());
}

export interface ScriptedEmbedding {
  readonly when?: string;
  readonly vector: readonly number[];
}

/** A text gets the vector of the first entry whose `when`, if any, occurs in it. */
export class ScriptedEmbedder implements Embedder {
  #requests = 0;

  constructor(readonly entries: readonly ScriptedEmbedding[], readonly model: string = "scripted") {}

  // deno-lint-ignore require-await -- a failure must reject, as a server's does
  async embed(texts: readonly string[], signal?: AbortSignal): Promise<number[][]> {
    const found = texts.map((text) => this.entries.find(({ when }) => isCued(text, when))?.vector);
    const vectors = unitVectors(found, texts.length);
    this.#requests++;
    if (vectors && !signal?.aborted) return vectors;
    const failure = signal?.aborted ? "aborted" : found.includes(undefined) ? "exhausted" : "malformed";
    throw new ProviderError(failure, messages.scriptFailed(failure, this.#requests));
  }
}
