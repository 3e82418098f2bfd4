/** Likeness by shared words, for when there are no embeddings. */
import { fold } from "../../../core/suggest.ts";
import type { Likeness } from "./choose.ts";

/** Of the words of two lessons, the share that both must have to be one. */
const REPEAT = 0.8;
const UNSPACED = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]`;
/** Where words are not spaced, each pair of characters stands for one. */
const PAIRS = new RegExp(`(?=(${UNSPACED}{2}))`, "gu");
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const COMMON = new Set(
  ("about after also been before each every from have into many more most much only over please should some than that " +
    "their them then there these they this those using were what when where which will with would your " +
    "cada como cual cuales cuando cuanto cuantos desde donde entre esta estas este estos favor hasta para pero " +
    "sobre solo tiene toda todas todo todos usando").split(" "),
);

export function likenessByWords(objective: string): Likeness {
  const asked = telling(objective);
  return {
    bearing: (lesson) => overlap(asked, telling(lesson.objective)),
    isRepeat: (a, b) => overlap(wordsOf(a.text), wordsOf(b.text)) >= REPEAT,
  };
}

function wordsOf(text: string): Set<string> {
  const folded = fold(text);
  return new Set([...folded.match(WORD) ?? [], ...pairsIn(folded)]);
}

function telling(text: string): Set<string> {
  const folded = fold(text);
  const words = folded.match(/[\p{L}\p{M}]{4,}/gu) ?? [];
  return new Set([...words.filter((word) => !COMMON.has(word)), ...pairsIn(folded)]);
}

function pairsIn(text: string): string[] {
  return Array.from(text.matchAll(PAIRS), ([, pair]) => pair);
}

function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared && shared / Math.sqrt(a.size * b.size);
}
