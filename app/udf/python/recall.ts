import type { Diagnostic } from "../../../core/diagnostic.ts";
import type { Json } from "../../../core/value.ts";

/** The results of a batch's rows, up to the first that failed. */
export interface Outcome {
  readonly results: readonly Json[];
  readonly fault?: Diagnostic;
}

const BATCHES_BEFORE_RECALL = 200;
const MOST_ROWS = 4096;
const KEPT_MS = 1000;

/**
 * A search for evidence sends the same few rows many thousands of times, and each trip to Python costs far more than
 * the call. So once a function has had many batches, what it gave in the last second is not asked for again.
 */
export class Recall {
  readonly #known = new Map<string, { readonly result: Json } | { readonly fault: Diagnostic }>();
  #batches = 0;
  #clearedAt = 0;

  outcomeOf(rows: readonly string[], ask: () => Outcome): Outcome {
    if (++this.#batches <= BATCHES_BEFORE_RECALL || rows.length > MOST_ROWS) return ask();
    if (performance.now() - this.#clearedAt > KEPT_MS) {
      this.#known.clear();
      this.#clearedAt = performance.now();
    }
    return this.#recalled(rows) ?? this.#remembered(rows, ask());
  }

  #recalled(rows: readonly string[]): Outcome | undefined {
    const results: Json[] = [];
    for (const row of rows) {
      const known = this.#known.get(row);
      if (!known) return undefined;
      if ("fault" in known) return { results, fault: known.fault };
      results.push(known.result);
    }
    return { results };
  }

  #remembered(rows: readonly string[], outcome: Outcome): Outcome {
    const { results, fault } = outcome;
    results.forEach((result, i) => this.#known.set(rows[i], { result }));
    if (fault) this.#known.set(rows[results.length], { fault });
    return outcome;
  }
}
