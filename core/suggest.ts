import { type Message, say } from "./diagnostic.ts";

const LISTED = 8;
const LONGEST_COMPARED = 200;

/** The candidate that `word` is most likely a misspelling of. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_COMPARED) return undefined;
  const typed = fold(word);
  let best: string | undefined;
  let tolerated = Math.min(3, Math.max(1, Math.floor((word.length + 1) / 3)));
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) > tolerated) continue;
    const edits = editDistance(typed, fold(candidate));
    if (edits > tolerated || edits >= Math.max(word.length, candidate.length)) continue;
    best = candidate;
    tolerated = edits - 1;
  }
  return best;
}

export function didYouMean(word: string, candidates: Iterable<string>): Message | undefined {
  const meant = nearest(word, candidates);
  return meant === undefined ? undefined : offering(say(meant, meant));
}

export function offering(meant: Message): Message {
  return say(`¿quisiste decir «${meant.es}»?`, `did you mean "${meant.en}"?`);
}

/** "Did you mean", or else the first few things that would have worked. */
export function suggest(word: string, candidates: Iterable<string>): Message | undefined {
  const all = [...new Set(candidates)];
  if (all.length === 0) return undefined;
  const shown = all.slice(0, LISTED).join(", ") + (all.length > LISTED ? ` (+${all.length - LISTED})` : "");
  return didYouMean(word, all) ?? say(`hay: ${shown}`, `there is: ${shown}`);
}

/** `suggest`, for things that have a name in each language. Each reader is offered those of their own first. */
export function suggestEach(word: string, spanish: readonly string[], english: readonly string[]): Message | undefined {
  const among = (own: readonly string[], other: readonly string[]): Message | undefined =>
    didYouMean(word, own) ?? didYouMean(word, other) ?? suggest(word, own);
  const [es, en] = [among(spanish, english), among(english, spanish)];
  return es && en && say(es.es, en.en);
}

/** Without accents or capitals. */
export function fold(word: string): string {
  return word.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

/** A name as people type it in a header or a file name, reduced to what a measure would write. */
export function plainName(name: string): string {
  return fold(name.trim()).replace(/[\s-]+/g, "_");
}

/** Insertions, deletions, substitutions and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    [older, previous] = [previous, row];
  }
  return previous[b.length];
}
