/** Runs a user's command under limits, and sees that nothing which it started outlives it. */
import { callSignal } from "./call.ts";
import { CMD, startProgram } from "./process.ts";
import { endTree, largestProcess, newMark, watchTree } from "./process_tree.ts";

export interface Supervision {
  readonly cwd?: string;
  /** Added to our own environment, unless `clearEnv`. */
  readonly env?: Readonly<Record<string, string>>;
  readonly clearEnv?: boolean;
  readonly input?: string;
  readonly seconds: number;
  /** Bytes kept of each stream: half from its start, half from its end. */
  readonly outputLimit?: number;
  /** Bytes that any one of its processes may hold in memory, on Linux. Past that it is aborted. */
  readonly memoryLimit?: number;
  readonly signal?: AbortSignal;
}

export interface Supervised {
  /** `signal` is a death that we did not cause; `aborted` is one that the caller asked for. */
  readonly ending: "exit" | "signal" | "timeout" | "aborted";
  /** -1 unless it exited. */
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
  readonly isTruncated: boolean;
  readonly isOverMemory?: boolean;
  readonly seconds: number;
}

const LONGEST_TIMER = 2 ** 31 - 1;
const DRAIN_MS = 1000;
const MEMORY_EVERY_MS = 100;

/** The words that run a command line that the user wrote for a shell. */
export function inShell(command: string): string[] {
  return Deno.build.os === "windows" ? [...CMD, command] : ["sh", "-c", command];
}

/** A program that cannot be started is a `Fault`. If the call is aborted, it ends the command and throws. */
export async function supervise(words: readonly string[], options: Supervision): Promise<Supervised> {
  const { cwd, env, clearEnv, input, seconds, outputLimit = 1 << 20, memoryLimit, signal } = options;
  callSignal()?.throwIfAborted();
  const mark = newMark();
  const began = performance.now();
  const child = startProgram(words, {
    cwd,
    clearEnv,
    env: { ...env, [mark]: "1" },
    detached: Deno.build.os !== "windows",
    stdin: input === undefined ? "null" : "piped",
  });
  child.ref();
  const tree = { pid: child.pid, mark }, forget = watchTree(tree);
  let cause: "timeout" | "aborted" | undefined;
  const stop = (why: typeof cause): void => {
    cause ??= why;
    endTree(tree);
  };
  const abort = (): void => stop("aborted");
  const timer = setTimeout(() => stop("timeout"), Math.min(seconds * 1000, LONGEST_TIMER));
  // Watched, not capped: V8 cannot start under a cap on address space, and a refused allocation looks like a failing test.
  let isOverMemory = false;
  const gauge = !memoryLimit ? undefined : setInterval(() => {
    isOverMemory ||= largestProcess(tree) > memoryLimit;
    if (isOverMemory) abort();
  }, MEMORY_EVERY_MS);
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  const feeding = input === undefined ? undefined : new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const streams = [child.stdout, child.stderr].map((stream) => new Capture(stream, outputLimit));

  const status = await child.status, took = (performance.now() - began) / 1000;
  clearTimeout(timer);
  clearInterval(gauge);
  signal?.removeEventListener("abort", abort);
  endTree(tree);
  forget();
  // A process that slipped away may hold the pipes open for ever.
  const drain = setTimeout(() => streams.forEach((stream) => stream.abandon()), DRAIN_MS);
  const [stdout, stderr] = await Promise.all([...streams.map((stream) => stream.text), feeding]) as string[];
  clearTimeout(drain);
  callSignal()?.throwIfAborted();
  const ending = cause ?? (status.signal ? "signal" : "exit");
  const isTruncated = streams.some((stream) => stream.isTruncated);
  const code = ending === "exit" ? status.code : -1;
  return { ending, code, stdout, stderr, isTruncated, isOverMemory, seconds: took };
}

class Capture {
  readonly text: Promise<string>;
  isTruncated = false;
  readonly #reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>;

  constructor(stream: ReadableStream<Uint8Array<ArrayBuffer>>, limit: number) {
    this.#reader = stream.getReader();
    this.text = this.#read(limit);
  }

  abandon(): void {
    this.#reader.cancel().catch(() => {});
  }

  async #read(limit: number): Promise<string> {
    const chunks: Uint8Array<ArrayBuffer>[] = [], half = Math.ceil(limit / 2);
    let size = 0, headChunks = 0, headSize = 0;
    for (let next; !(next = await this.#reader.read()).done;) {
      chunks.push(next.value);
      size += next.value.length;
      if (headSize < half) [headChunks, headSize] = [chunks.length, size];
      while (chunks.length > headChunks && size - headSize - chunks[headChunks].length >= limit) {
        size -= chunks.splice(headChunks, 1)[0].length;
        this.isTruncated = true;
      }
    }
    const all = new Blob(chunks);
    this.isTruncated ||= size > limit;
    return await (this.isTruncated ? new Blob([all.slice(0, half), "\n…\n", all.slice(-half)]) : all).text();
  }
}
