/**
 * Each kind of mutant gets some plain runs' worth of time. A quick suite earns too little that way to prove anything,
 * so a number of them are tried past it, for some seconds.
 */
const ALLOWANCES = {
  /** Those that can turn the verdict. */
  deciding: { plainRuns: 3, mutants: 150, seconds: 20 },
  /** Those whose survival is only shown. */
  advising: { plainRuns: 0.5, mutants: 12, seconds: 3 },
};

/** How long mutants may go on being tried, counted from when it is made. */
export class Budget {
  readonly #began = performance.now();
  readonly #taken = { deciding: 0, advising: 0 };

  /** `seconds` is the user's choice. */
  constructor(private readonly plainSeconds: number, private readonly seconds?: number) {}

  /** Whether one more may be begun. */
  take(kind: keyof typeof ALLOWANCES): boolean {
    const { plainRuns, mutants, seconds } = ALLOWANCES[kind];
    const spent = (performance.now() - this.#began) / 1000;
    const floor = this.#taken[kind]++ < mutants ? seconds : 0;
    return spent < (this.seconds ?? Math.max(plainRuns * this.plainSeconds, floor));
  }
}
