import type { TestRun } from "../../../app/test_runs/model.ts";

const PLAIN_RUNS = 3;
/** A quick suite earns too little time to prove anything, so it gets a number of mutants instead. */
const LEAST_MUTANTS = 40;
const MOST_SECONDS_FOR_THOSE = 45;

/** How long mutants may go on being tried, counted from when it is made. */
export class Budget {
  readonly #began = performance.now();
  #taken = 0;

  /** `seconds` is the user's choice. */
  constructor(private readonly plain: TestRun, private readonly seconds?: number) {}

  /** Whether one more may be begun. */
  take(): boolean {
    const spent = (performance.now() - this.#began) / 1000;
    const least = this.#taken++ < LEAST_MUTANTS ? MOST_SECONDS_FOR_THOSE : 0;
    return spent < (this.seconds ?? Math.max(PLAIN_RUNS * this.plain.seconds, least));
  }
}
