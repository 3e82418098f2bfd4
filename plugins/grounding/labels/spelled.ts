/** Counts of tests and findings that a report gives in words: "three tests fail", "no warnings". */

const NUMBERS: ReadonlyMap<string, number> = new Map([
  ...[
    "zero one two three four five six seven eight nine ten eleven twelve",
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
  ].flatMap((words) => words.split(" ").map((word, value) => [word, value] as const)),
  ...["no hay", "no hubo", "no", "sin", "ningún", "ninguna"].map((word) => [word, 0] as const),
]);
const COUNTED =
  "tests?|failures?|failing|failed|errors?|warnings?|skipped|pruebas?|fallos?|errores|advertencias?|avisos?";
/** The English "once" is no eleven. */
const SPELLED = new RegExp(
  `(?<![\\p{L}\\d-])(?!once (?!pruebas|fallos|errores))(?:${
    [...NUMBERS.keys()].join("|")
  })(?= (?:${COUNTED})(?![\\p{L}_-]))`,
  "giu",
);

/** With each such word as digits that end where it did, so that places stay true. */
export function withDigits(text: string): string {
  return text.replace(SPELLED, (word) => String(NUMBERS.get(word.toLowerCase()) ?? word).padStart(word.length));
}

/** Where the word begins that `withDigits` turned into the digits that end at `end`, if it was a word. */
export function spelledAt(line: string, end: number): number | undefined {
  const from = Math.max(0, end - 12);
  const found = [...line.slice(from, end + 20).matchAll(SPELLED)].find(({ 0: word, index }) =>
    from + index + word.length === end
  );
  return found && from + found.index;
}
