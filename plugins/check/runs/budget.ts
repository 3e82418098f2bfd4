const PLAIN_RUNS = 3;

/** A quick suite earns too little time to prove anything, so some mutants are tried past it, for a while. */
const ALLOWANCES = {
  /** Those that can turn the verdict. */
  deciding: { mutants: 150, seconds: 90 },
  /** Those whose survival is only shown. */
  advising: { mutants: 12, seconds: 20 },
};

/** How long mutants may go on being tried, counted from when it is made. */
export class Budget {
  readonly #began = performance.now();
  readonly #taken = { deciding: 0, advising: 0 };

  /** `seconds` is the user's choice. */
  constructor(private readonly plainSeconds: number, private readonly seconds?: number) {}

  /** Whether one more may be begun. */
  take(kind: keyof typeof ALLOWANCES): boolean {
    const spent = (performance.now() - this.#began) / 1000;
    const allowance = this.#taken[kind]++ < ALLOWANCES[kind].mutants ? ALLOWANCES[kind].seconds : 0;
    return spent < (this.seconds ?? Math.max(PLAIN_RUNS * this.plainSeconds, allowance));
  }
}
