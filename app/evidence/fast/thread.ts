/** What a helping thread does: it claims the next chunk of a file, scans it into one of its slots, and says so. */
import { type Range, type Scan, scanRange } from "./slot.ts";

/** A part of a file, cut in chunks. */
export interface Job {
  readonly path: string;
  /** By which a thread knows that no other file has taken the path since. */
  readonly inode: number | null;
  readonly fileSize: number;
  readonly start: number;
  readonly chunkBytes: number;
  /** Read after a chunk, for the row that starts in it and ends in the next. */
  readonly overhang: number;
  readonly chunks: number;
  /** Shared: the next chunk to claim. */
  readonly next: Int32Array;
  /** Shared: how many chunks have been scanned. */
  readonly scanned: Int32Array;
  /** Shared: for each slot, 0 while it is free, and else the chunk that it holds, plus one. */
  readonly holding: Int32Array;
}

export interface Assignment {
  readonly job: Job;
  readonly module: WebAssembly.Module;
  readonly memories: readonly WebAssembly.Memory[];
  /** The place in `job.holding` of the first memory. */
  readonly firstSlot: number;
  readonly layout: { readonly input: number; readonly inputBytes: number; readonly rows: number };
}

export function rangeOf(job: Job, chunk: number): Range {
  const from = job.start + chunk * job.chunkBytes;
  const stop = from + job.chunkBytes;
  return { from, stop, to: stop + job.overhang, fileSize: job.fileSize, mustGuess: chunk > 0 };
}

/** It travels as text, so it uses nothing outside itself but its arguments. */
function serve(scanOne: typeof scanRange, rangeIn: typeof rangeOf): void {
  const scans: Scan[] = [];
  const work = ({ job, module, memories, firstSlot, layout }: Assignment, file: Deno.FsFile): void => {
    for (let own = 0;; own = (own + 1) % memories.length) {
      const memory = memories[own];
      scans[own] ??= new WebAssembly.Instance(module, { env: { memory } }).exports.scan as Scan;
      const heldNow = (): number => Atomics.load(job.holding, firstSlot + own);
      for (let held = heldNow(); held !== 0; held = heldNow()) Atomics.wait(job.holding, firstSlot + own, held);
      const chunk = Atomics.add(job.next, 0, 1);
      if (chunk >= job.chunks) return;
      try {
        scanOne(scans[own], new Uint8Array(memory.buffer, layout.input, layout.inputBytes), file, rangeIn(job, chunk));
      } catch {
        // The main thread scans a chunk with no rows again, and meets the fault itself.
        new Int32Array(memory.buffer, layout.rows, 1).fill(0);
      }
      Atomics.store(job.holding, firstSlot + own, chunk + 1);
      Atomics.add(job.scanned, 0, 1);
      Atomics.notify(job.scanned, 0);
    }
  };
  (globalThis as unknown as Worker).onmessage = ({ data }: MessageEvent<Assignment>) => {
    const file = Deno.openSync(data.job.path);
    try {
      if (file.statSync().ino === data.job.inode) work(data, file);
    } finally {
      file.close();
    }
  };
}

export function startThread(): Worker {
  const source = `(${serve})(${scanRange}, ${rangeOf})`;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  // It can only fail while it holds no chunk, and then the others do its share.
  worker.onerror = (event) => event.preventDefault();
  return worker;
}
