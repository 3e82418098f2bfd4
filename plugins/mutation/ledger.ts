import { type Identity, identityOf } from "./identity.ts";
import { type Earlier, earlierResults, manifestWriter } from "./manifest.ts";
import { words } from "./messages.ts";
import type { Plan, Result, Round, Summary } from "./model.ts";
import type { Prepared } from "./prepared.ts";
import type { Mutant } from "./targets.ts";

const LOG_EVERY_MS = 30_000;

/** The results of a round as they come in, which it passes on to the manifest and to whoever shows progress. */
export class Ledger {
  readonly #results = new Map<string, Result>();
  /** Only with a manifest. */
  readonly identity?: Identity;
  readonly earlier: Earlier = { same: [], others: [], uses: new Map() };
  readonly #save?: ReturnType<typeof manifestWriter>;
  #hasBegun = false;
  #reused = 0;
  #loggedAt = performance.now();
  #clock?: { readonly at: number; readonly done: number };

  constructor(readonly mutants: readonly Mutant[], readonly plan: Plan, readonly prepared: Prepared) {
    if (!plan.manifest) return;
    const identity = identityOf(prepared, plan);
    this.identity = identity;
    this.earlier = earlierResults(plan.manifest, identity);
    this.#save = manifestWriter(plan.manifest.path, identity, this.earlier.uses);
    if (this.earlier.others.length === 0) this.#save(this.earlier.same);
  }

  /** Once the controls have passed again, earlier results count. Gives the mutants that are left. */
  takeOver(stillHolding: readonly Result[] = []): Mutant[] {
    this.#hasBegun = true;
    for (const result of this.earlier.same) this.#results.set(result.id, result);
    for (const result of stillHolding) this.#results.set(result.id, result);
    this.#reused = this.results.length;
    return this.mutants.filter(({ id }) => !this.#results.has(id));
  }

  startClock(): void {
    this.#clock = { at: performance.now(), done: this.#results.size };
  }

  add(results: readonly Result[]): void {
    for (const result of results) this.#results.set(result.id, result);
    const inOrder = this.results;
    this.#save?.(inOrder);
    this.#showProgress(inOrder);
  }

  #showProgress(results: readonly Result[]): void {
    const done = results.length;
    const total = this.mutants.length;
    const survivors = results.filter((result) => result.estado === "pasaron" && !result.equivalente_declarado).length;
    const now = performance.now();
    const secondsLeft = this.#clock && (now - this.#clock.at) / 1000 / (done - this.#clock.done) * (total - done);
    const line = words.progress(done, total, survivors, secondsLeft);
    // A log gets no status line, so it gets a plain one now and then.
    if (Deno.stderr.isTerminal() || now - this.#loggedAt < LOG_EVERY_MS) return this.plan.progress?.status(line);
    this.#loggedAt = now;
    this.plan.progress?.say(line);
  }

  /** A round that never reached its mutants leaves the manifest's results as they were. */
  close(observed: Omit<Summary, "reutilizados">): Round {
    const summary = { ...observed, reutilizados: this.#reused };
    const { results } = this;
    if (this.#hasBegun || this.earlier.same.length + this.earlier.others.length === 0) this.#save?.(results, summary);
    return { ...summary, results };
  }

  /** In order. Of the kills, only the first keeps its output. */
  get results(): Result[] {
    const results = this.mutants.flatMap(({ id }) => this.#results.get(id) ?? []);
    const first = results.findIndex((result) => result.murio && !result.equivalente_declarado);
    return results.map((result, i) => {
      if (!result.murio || i === first || result.salida === "") return result;
      const brief = { ...result, salida: "", salida_truncada: false };
      this.#results.set(result.id, brief);
      return brief;
    });
  }
}
