/** Guesses which test will kill a mutant, from the kills so far. */
import type { TestResult } from "../../../../app/test_runs/model.ts";
import type { Mutant, Target } from "../../targets.ts";

/** A kill this many lines away counts half as much as one on the mutant's own line. */
const HALF_AT_LINES = 3;

export class KillerOrder {
  readonly #kills = new Map<Target, { line: number; test: number }[]>();
  /** Each test without its parameters. */
  readonly #families: readonly string[];

  constructor(readonly tests: readonly TestResult[]) {
    this.#families = tests.map(({ id }) => id.replace(/\[.*/s, ""));
  }

  noteKill({ target, line }: Mutant, test: number): void {
    this.#kills.getOrInsert(target, []).push({ line, test });
  }

  /** Every case of the `count` tests that killed most nearby, in their own order. */
  familiesNear(mutant: Mutant, count: number): number[] {
    const scores = new Map<string, number>();
    for (const [test, score] of this.#scores(mutant)) {
      scores.set(this.#families[test], (scores.get(this.#families[test]) ?? 0) + score);
    }
    const best = [...scores].sort((a, b) => b[1] - a[1]).slice(0, count).map(([family]) => family);
    return [...this.tests.keys()].filter((number) => best.includes(this.#families[number]));
  }

  functionsOf(numbers: readonly number[]): string[] {
    return [...new Set(numbers.map((number) => this.#families[number].split("::").at(-1)!))];
  }

  /** Those that killed nearby; then one case of each test before a second of any; then the quickest. */
  sorted(mutant: Mutant, numbers: readonly number[]): number[] {
    const scores = this.#scores(mutant);
    const counts = new Map<string, number>();
    const ranked = numbers.map((number) => {
      const turn = counts.get(this.#families[number]) ?? 0;
      counts.set(this.#families[number], turn + 1);
      return { number, turn, score: scores.get(number) ?? 0, seconds: this.tests[number].seconds };
    });
    ranked.sort((a, b) => b.score - a.score || a.turn - b.turn || a.seconds - b.seconds);
    return ranked.map(({ number }) => number);
  }

  #scores({ target, line }: Mutant): Map<number, number> {
    const scores = new Map<number, number>();
    for (const kill of this.#kills.get(target) ?? []) {
      const weight = 1 / (1 + (Math.abs(kill.line - line) / HALF_AT_LINES) ** 2);
      scores.set(kill.test, (scores.get(kill.test) ?? 0) + weight);
    }
    return scores;
  }
}
