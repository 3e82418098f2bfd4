/** Likeness by meaning: the cosine of two embeddings, on a scale that is the same for every model. */
import { type Embedder, ScriptedEmbedder } from "../../../app/providers/mod.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { oneLine } from "../loose.ts";
import type { Lesson } from "../store/lessons.ts";
import { cosine, type Vector, type VectorStore } from "../store/vectors.ts";
import type { Likeness } from "./choose.ts";
import { messages } from "./messages.ts";

/** On the scale where unrelated texts have 0 and equal ones 1. docs/lessons.md says how they were chosen. */
export const THRESHOLDS = { recall: 0.4, repeat: 0.6 };

/** Small models read 256 or 512 tokens, and some servers refuse more. */
const LONGEST_TEXT = 480;
/** Each batch is stored as it comes, so an interrupted run loses little. */
const TEXTS_A_BATCH = 96;

/** They have nothing to do with each other. Some models give such texts a cosine near 0, and others near 0.8. */
const UNRELATED = [
  "Sort the invoices by their due date.",
  "Explain why the sky looks red at sunset.",
  "Fix the memory leak in the image decoder.",
  "Suggest a name for a new bakery.",
  "Estimate the weight of a steel bridge.",
  "Translate this song into Italian.",
  "List the side effects of the medicine.",
  "Draw a map of the hiking trails.",
];

/** Rejects with a `Fault` if the model gives no usable vectors. */
export async function likenessByMeaning(
  objective: string,
  lessons: readonly Lesson[],
  { embedder, store, signal }: { embedder: Embedder; store: VectorStore; signal?: AbortSignal },
  thresholds = THRESHOLDS,
): Promise<Likeness> {
  const embed = async (texts: readonly string[]): Promise<Vector[]> =>
    (await embedder.embed(texts.map(shortened), signal)).map((vector) => Float32Array.from(vector));
  // A script's author writes the cosines, and has no vector for our own texts.
  const [asked, ...unrelated] = await embed([objective, ...embedder instanceof ScriptedEmbedder ? [] : UNRELATED]);
  const space = store.spaceOf(embedder.model, unrelated[0] ?? asked.map((_, i) => Number(i === 0)));
  const texts = new Set(lessons.flatMap((lesson) => [lesson.objective, lesson.text]));
  const hashes = new Map([...texts].map((text) => [text, sha256(shortened(text))]));
  const vectors = store.keepOnly(space, [...hashes.values()]);
  const missing = [...texts].filter((text) => vectors.get(hashes.get(text)!)?.length !== asked.length);
  for (let start = 0; start < missing.length; start += TEXTS_A_BATCH) {
    const batch = missing.slice(start, start + TEXTS_A_BATCH);
    const made = await embed(batch);
    if (made[0].length !== asked.length) throw new Fault(messages.otherSize(embedder.model));
    const byHash = new Map(batch.map((text, i) => [hashes.get(text)!, made[i]]));
    store.add(space, byHash);
    for (const [hash, vector] of byHash) vectors.set(hash, vector);
  }

  const floor = floorOf(unrelated);
  const vectorOf = (text: string): Vector => vectors.get(hashes.get(text)!)!;
  const closeness = (a: Vector, b: Vector): number => (cosine(a, b) - floor) / (1 - floor);
  return {
    bearing(lesson) {
      const nearest = Math.max(closeness(asked, vectorOf(lesson.objective)), closeness(asked, vectorOf(lesson.text)));
      return nearest >= thresholds.recall ? nearest : 0;
    },
    isRepeat: (a, b) => closeness(vectorOf(a.text), vectorOf(b.text)) >= thresholds.repeat,
  };
}

function shortened(text: string): string {
  return oneLine(text, LONGEST_TEXT).toWellFormed();
}

/** The mean cosine of unrelated texts; 0 if that leaves no scale. */
function floorOf(unrelated: readonly Vector[]): number {
  const cosines = unrelated.flatMap((a, i) => unrelated.slice(0, i).map((b) => cosine(a, b)));
  const mean = cosines.reduce((sum, each) => sum + each, 0) / cosines.length;
  return mean < 0.99 ? mean : 0;
}
