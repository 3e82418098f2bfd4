/** The threads that scan one file. Their chunks come back in the order of the file. */
import { INPUT, INPUT_BYTES, ROWS } from "./scanner/layout.ts";
import { returnSlots, scannerModule, type Slot, takeSlot } from "./slot.ts";
import { type Assignment, type Job, rangeOf, startThread } from "./thread.ts";
import type { Tuning } from "./purpose.ts";

const SLOTS_PER_THREAD = 3;

export type Chunking = Omit<Job, "next" | "scanned" | "holding">;

function sharedWords(count: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(count * 4));
}

export class Crew {
  readonly #threads: Worker[] = [];
  /** First those of the main thread, and then those of each other. */
  readonly #slots: Slot[];

  constructor(readonly file: Deno.FsFile, readonly tuning: Tuning) {
    this.#slots = Array.from({ length: tuning.chunksAhead }, takeSlot);
  }

  /** Each slot is good until the next is asked for. */
  *scan(chunking: Chunking, settings: Uint8Array): Generator<Slot, void> {
    const { chunksAhead, mostThreads } = this.tuning;
    const holding = sharedWords(chunksAhead + mostThreads * SLOTS_PER_THREAD);
    const job: Job = { ...chunking, next: sharedWords(1), scanned: sharedWords(1), holding };
    for (const slot of this.#slots) slot.configure(settings);
    this.#threads.forEach((_, thread) => this.#assign(thread, job));
    try {
      for (let chunk = 0; chunk < job.chunks; chunk++) {
        const place = this.#await(chunk, job, settings);
        this.#slots[place].from = rangeOf(job, chunk).from;
        yield this.#slots[place];
        Atomics.store(holding, place, 0);
        Atomics.notify(holding, place);
      }
    } finally {
      callOff(job);
    }
  }

  [Symbol.dispose](): void {
    for (const thread of this.#threads) thread.terminate();
    returnSlots(this.#slots);
  }

  /** The place of the slot that holds `chunk`. Sooner than wait for it, the main thread finds work to do. */
  #await(chunk: number, job: Job, settings: Uint8Array): number {
    for (;;) {
      const scanned = Atomics.load(job.scanned, 0);
      const place = this.#slots.findIndex((_, each) => Atomics.load(job.holding, each) === chunk + 1);
      if (place >= 0) return place;
      if (this.#wouldAnotherPay(job, scanned)) this.#addThread(job, settings);
      else if (!this.#scanAhead(job)) Atomics.wait(job.scanned, 0, scanned);
    }
  }

  /** A thread that was just started gets some chunks' time to show whether it is enough. */
  #wouldAnotherPay(job: Job, scanned: number): boolean {
    const count = this.#threads.length;
    const bytesLeft = (job.chunks - scanned) * job.chunkBytes;
    return count < this.tuning.mostThreads &&
      scanned >= count * 2 * SLOTS_PER_THREAD && bytesLeft > (count + 1) * this.tuning.bytesPerThread;
  }

  #addThread(job: Job, settings: Uint8Array): void {
    const slots = Array.from({ length: SLOTS_PER_THREAD }, takeSlot);
    for (const slot of slots) slot.configure(settings);
    this.#slots.push(...slots);
    this.#assign(this.#threads.push(startThread()) - 1, job);
  }

  #assign(thread: number, job: Job): void {
    const firstSlot = this.tuning.chunksAhead + thread * SLOTS_PER_THREAD;
    const assignment: Assignment = {
      job,
      firstSlot,
      module: scannerModule(),
      memories: this.#slots.slice(firstSlot, firstSlot + SLOTS_PER_THREAD).map(({ memory }) => memory),
      layout: { input: INPUT, inputBytes: INPUT_BYTES, rows: ROWS },
    };
    this.#threads[thread].postMessage(assignment);
  }

  #scanAhead(job: Job): boolean {
    const place = job.holding.subarray(0, this.tuning.chunksAhead).indexOf(0);
    if (place < 0) return false;
    const chunk = Atomics.add(job.next, 0, 1);
    if (chunk >= job.chunks) return false;
    try {
      this.#slots[place].scan(this.file, rangeOf(job, chunk));
      Atomics.store(job.holding, place, chunk + 1);
    } finally {
      Atomics.add(job.scanned, 0, 1);
    }
    return true;
  }
}

/** Once it returns, no thread touches a slot for this job. */
function callOff({ next, scanned, holding, chunks }: Job): void {
  const claimed = Math.min(Atomics.exchange(next, 0, chunks), chunks);
  for (let done = Atomics.load(scanned, 0); done < claimed; done = Atomics.load(scanned, 0)) {
    Atomics.wait(scanned, 0, done);
  }
  for (let place = 0; place < holding.length; place++) {
    Atomics.store(holding, place, 0);
    Atomics.notify(holding, place);
  }
}
