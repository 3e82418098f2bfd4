/** A run that this process is making, for any number of followers. */
import { Fault, type Lang } from "../../../core/diagnostic.ts";
import type { AgentEvent } from "../events.ts";
import { faultText } from "../tools/perform.ts";
import { resultOf, type RunResult } from "./result.ts";

type Work = (signal: AbortSignal, onEvent: (event: AgentEvent) => void) => Promise<unknown>;

export class LiveRun {
  /** Never rejects: a failure is a result too. */
  readonly result: Promise<RunResult>;
  readonly #events: AgentEvent[] = [];
  readonly #stop = new AbortController();
  #changed = Promise.withResolvers<void>();
  #isOver = false;

  constructor(readonly objective: string, readonly lang: Lang, work: Work) {
    this.result = this.#conduct(work);
  }

  /** Missing until it has started. */
  get id(): number | undefined {
    return this.#events.at(0)?.run;
  }

  get events(): readonly AgentEvent[] {
    return this.#events;
  }

  /** Its number, or nothing if it could not start, and then `result` says why. */
  async started(): Promise<number | undefined> {
    while (this.id === undefined && !this.#isOver) await this.#changed.promise;
    return this.id;
  }

  /** The events whose `seq` is above `after`, past and to come, until the run is over. */
  async *follow(after = 0): AsyncGenerator<AgentEvent> {
    for (let next = after; next < this.#events.length || !this.#isOver;) {
      // The end waits for the run to clean up, so that whoever hears it can start another at once.
      const event = this.#events.at(next);
      if (event && (event.type !== "end" || this.#isOver)) yield this.#events[next++];
      else await this.#changed.promise;
    }
  }

  cancel(): void {
    this.#stop.abort();
  }

  async #conduct(work: Work): Promise<RunResult> {
    let detail = "";
    try {
      await work(this.#stop.signal, (event) => {
        this.#events.push(event);
        this.#wake();
      });
    } catch (error) {
      detail = error instanceof Fault ? faultText(error)[this.lang] : String(error);
    }
    this.#isOver = true;
    this.#wake();
    const isStopped = this.#stop.signal.aborted;
    const end = isStopped ? { status: "interrupted", detail: "" } as const : { status: "error", detail } as const;
    return resultOf(this.objective, this.#events, this.lang, end);
  }

  #wake(): void {
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }
}
