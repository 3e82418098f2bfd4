/** Lends at most `size` things at once, and makes each only when it is first needed. */
export class Pool<Thing> {
  readonly made: Thing[] = [];
  readonly #free: Thing[] = [];
  readonly #waiting: ((thing: Thing) => void)[] = [];

  constructor(readonly size: number, readonly make: (index: number) => Thing) {}

  async use<T>(work: (thing: Thing) => Promise<T>): Promise<T> {
    if (this.#free.length === 0 && this.made.length < Math.max(this.size, 1)) {
      this.made.push(this.make(this.made.length));
      this.#free.push(this.made.at(-1)!);
    }
    const thing = this.#free.length > 0 ? this.#free.pop()! : await new Promise<Thing>((r) => this.#waiting.push(r));
    try {
      return await work(thing);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(thing);
      else this.#free.push(thing);
    }
  }
}
