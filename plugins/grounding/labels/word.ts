/** A word of a report or of a heading, with all that the vocabulary knows of it. */
import { fold } from "../../../core/suggest.ts";
import { COUNTED, isPlural, UNITS } from "../figures/words.ts";
import * as vocabulary from "./vocabulary.ts";

export interface Word {
  /** In lower case, with no accents. */
  readonly text: string;
  /** The same for its inflections, and for its synonyms in both languages. */
  readonly stem: string;
  readonly outcome?: vocabulary.Outcome;
  readonly thing?: string;
  readonly cue?: vocabulary.Cue;
  readonly isStatistic: boolean;
  /** It is in some list of the vocabulary. */
  readonly isKnown: boolean;
  readonly isPlural: boolean;
  /** It is part of a path or of an identifier, so `test_failed_login` tells of no failure. */
  readonly isCode: boolean;
}

/** A word, or a path or an identifier. */
export const TERM = /[\p{L}\d_]+(?:[./\\-]{1,2}[\p{L}\d_]+){0,20}/gu;
const PART = /\p{Lu}?\p{Ll}+\d*|[\p{Lu}\d]+\p{Ll}{0,2}(?!\p{Ll})|[\p{L}\d]+/gu;
const MOST_REMEMBERED = 20_000;
const remembered = new Map<string, readonly Word[]>();

export function wordsIn(text: string): Word[] {
  return (text.match(TERM) ?? []).flatMap(wordsOfTerm);
}

/** `tests_passed` and `auto-fixable` are read as words, and `cart.py` as code. */
export function wordsOfTerm(term: string): readonly Word[] {
  let words = remembered.get(term);
  if (words) return words;
  const parts = (term.slice(0, 200).replace(/^(doc)(tests?)$/i, "$1 $2").match(PART) ?? []).map(wordOf);
  const isIdentifier = /_|\p{Ll}\p{Lu}|\p{L}\d/u.test(term) && !parts.every(({ isKnown }) => isKnown);
  const isCode = isIdentifier || /\p{L}[./\\]\p{L}/u.test(term) && !/\/(?:op|s|sec)$/.test(term);
  words = isCode ? parts.map(asCode) : parts;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(term, words);
  return words;
}

function asCode({ text, stem, isStatistic }: Word): Word {
  return { text, stem, isStatistic, isKnown: false, isPlural: false, isCode: true };
}

function wordOf(written: string): Word {
  const { OUTCOMES, THINGS, STATISTICS, NOUNS, CUES, NEUTRAL, AUXILIARIES, LINKS, RUNNERS } = vocabulary;
  const lower = written.toLowerCase();
  // Spanish says "precisión" for accuracy as well as for precision, and "paso" is a step.
  const text = lower === "precisión" ? lower : fold(lower);
  const outcome = lower === "paso" ? undefined : OUTCOMES.get(text);
  const thing = THINGS.get(text);
  const term = outcome ?? thing ?? STATISTICS.get(text) ?? NOUNS.get(text);
  const cue = CUES.get(text);
  const isListed = [NEUTRAL, AUXILIARIES, LINKS, RUNNERS, UNITS].some((list) => list.has(text));
  return {
    text,
    stem: term ?? text.replace(/(?<=\p{L}{3})(?:es|s|e)$/u, ""),
    outcome,
    thing,
    cue,
    isStatistic: STATISTICS.has(text),
    isKnown: term !== undefined || cue !== undefined || isListed || /^\d+$/.test(text),
    isPlural: COUNTED.has(lower) || !isListed && cue === undefined && isPlural(lower),
    isCode: false,
  };
}

export function hasStem(words: readonly Word[], ...stems: string[]): boolean {
  return words.some(({ stem, isCode }) => !isCode && stems.includes(stem));
}

export function hasCue(words: readonly Word[], ...cues: vocabulary.Cue[]): boolean {
  return words.some(({ cue }) => cue !== undefined && cues.includes(cue));
}
