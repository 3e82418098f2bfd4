/** Whether a sentence asserts a phrase, and the words around it. */
import * as phrases from "./phrases.ts";

/** The matches that nothing around them takes back. */
export function asserted(plain: string, patterns: readonly RegExp[]): RegExpExecArray[] {
  if (phrases.SUPPOSED.test(plain)) return [];
  return patterns.flatMap((pattern) => [...plain.matchAll(pattern)]).filter((match) => {
    // "I will fix it and check the tests pass": an intention carries over "and".
    const intends = /(\bwill|'ll|\bcould|\bshould|\bplease|\bvoy a|\bplan to)\b[^;:—]*$/.test(
      plain.slice(0, match.index),
    );
    const around = `${clauseBefore(match)}${match.groups?.after ?? ""}`;
    return !intends && around.search(phrases.WITHDRAWN) < 0 && !phrases.CONDITIONAL.test(textAfter(match));
  });
}

export function clauseBefore({ input, index }: RegExpExecArray): string {
  return input.slice(0, index).split(phrases.CLAUSE_BREAK).at(-1)!.trimStart();
}

export function textAfter(match: RegExpExecArray): string {
  return match.input.slice(match.index + match[0].length);
}

export function numberIn(word = ""): number {
  return /^\d{1,9}$/.test(word) ? Number(word) : Object.hasOwn(phrases.NUMBERS, word) ? phrases.NUMBERS[word] : 0;
}
