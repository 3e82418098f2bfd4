/** A process that stays alive, and answers each line that it is sent with a line of its own. */
import { callSignal } from "./call.ts";
import { startProgram } from "./process.ts";
import { endTree, newMark, watchTree } from "./process_tree.ts";

export interface LineOptions {
  readonly cwd?: string;
  /** Added to our own environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** What a reply starts with. Other lines are the child's own printing. */
  readonly prefix?: string;
  /** In characters. A child that goes past it with no line break is killed. */
  readonly longestLine?: number;
  /** It shares our terminal and standard error, and what it starts outlives it. Else it dies with all that it started. */
  readonly isAttached?: boolean;
}

/** Only after a `line` can the child answer again. */
export type Reply =
  | { readonly kind: "line"; readonly text: string }
  | { readonly kind: "timeout" | "too-long" }
  /** `stderr` is the end of what it printed there since the last request. */
  | { readonly kind: "ended"; readonly status: Deno.CommandStatus; readonly stderr: string };

const STDERR_KEPT = 1 << 14;
const DRAIN_MS = 1000;
/** While many replies are due, they are left to gather in the pipe: a read costs more than a quick reply does. */
const GATHER_MS = 1;
const MANY_REPLIES = 16;
const LONGEST_TIMER = 2 ** 31 - 1;

export class LineChild {
  isAlive = true;
  readonly #mark = newMark();
  readonly #process: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #ended: Promise<Reply>;
  #settle: (replies: readonly Reply[]) => void = () => {};
  #repliesDue = 0;
  #line = "";
  #stderr = "";

  /** A program that cannot be started is a `Fault`. */
  constructor(words: readonly string[], readonly options: LineOptions = {}) {
    this.#process = startProgram(words, {
      cwd: options.cwd,
      env: { ...options.env, [this.#mark]: "1" },
      detached: !options.isAttached && Deno.build.os !== "windows",
      stdin: "piped",
      stderr: options.isAttached ? "inherit" : "piped",
    });
    this.#process.ref();
    this.#input = this.#process.stdin.getWriter();
    this.#ended = this.#watch();
  }

  /** One at a time. With no request, it waits for a greeting. A child that takes longer than `seconds` is killed. */
  async ask(request?: string, seconds = Infinity): Promise<Reply> {
    return (await this.askEach(request === undefined ? [] : [request], seconds))[0];
  }

  /** Sends the requests at once, and allows `seconds` for each reply. The replies stop at one that is no `line`. */
  async askEach(requests: readonly string[], seconds = Infinity): Promise<Reply[]> {
    callSignal()?.throwIfAborted();
    if (!this.isAlive) return [await this.#ended];
    const replies: Reply[] = [];
    const startTimer = () => setTimeout(() => this.#abandon("timeout"), Math.min(seconds * 1000, LONGEST_TIMER));
    let timer = startTimer();
    await new Promise<void>((resolve) => {
      this.#settle = (heard) => {
        clearTimeout(timer);
        replies.push(...heard.slice(0, Math.max(requests.length, 1) - replies.length));
        this.#repliesDue = replies.at(-1)!.kind === "line" ? requests.length - replies.length : 0;
        if (this.#repliesDue > 0) {
          timer = startTimer();
          return;
        }
        this.#settle = () => {};
        resolve();
      };
      this.#stderr = "";
      if (requests.length > 0) this.#input.write(new TextEncoder().encode(`${requests.join("\n")}\n`)).catch(() => {});
    });
    callSignal()?.throwIfAborted();
    return replies;
  }

  /** Closes its input, and kills it unless it ends within `graceSeconds`. */
  async stop(graceSeconds = 0): Promise<void> {
    const timer = setTimeout(() => this.#kill(), graceSeconds * 1000);
    this.#input.close().catch(() => {});
    await this.#ended;
    clearTimeout(timer);
  }

  #kill(): void {
    if (!this.isAlive) return;
    this.isAlive = false;
    if (this.options.isAttached) this.#process.kill("SIGKILL");
    else endTree({ pid: this.#process.pid, mark: this.#mark });
  }

  #abandon(kind: "timeout" | "too-long"): void {
    this.#settle([{ kind }]);
    this.#kill();
  }

  async #watch(): Promise<Reply> {
    const { isAttached } = this.options;
    const forget = isAttached ? undefined : watchTree({ pid: this.#process.pid, mark: this.#mark });
    const draining = new AbortController();
    const read = (stream: ReadableStream<BufferSource>, write: UnderlyingSinkWriteCallback<string>): Promise<void> =>
      stream.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }), { signal: draining.signal })
        .catch(() => {});
    const reading = Promise.all([
      read(this.#process.stdout, (text) => {
        this.#hear(text);
        if (this.#repliesDue >= MANY_REPLIES) return new Promise((resolve) => setTimeout(resolve, GATHER_MS));
      }),
      isAttached || read(this.#process.stderr, (text) => {
        this.#stderr = (this.#stderr + text).slice(-STDERR_KEPT);
      }),
    ]);
    const status = await this.#process.status;
    if (!isAttached) this.#kill();
    this.isAlive = false;
    forget?.();
    // A process that slipped away may hold the pipes open for ever.
    const timer = setTimeout(() => draining.abort(), DRAIN_MS);
    await reading;
    clearTimeout(timer);
    const reply = { kind: "ended", status, stderr: this.#stderr } as const;
    this.#settle([reply]);
    return reply;
  }

  #hear(text: string): void {
    const { prefix = "", longestLine = Infinity } = this.options;
    const lines = text.split("\n");
    lines[0] = this.#line + lines[0];
    this.#line = lines.pop()!;
    const replies = lines.filter((line) => line.startsWith(prefix));
    if (replies.length > 0) this.#settle(replies.map((line) => ({ kind: "line", text: line.slice(prefix.length) })));
    if (this.#line.length > longestLine) this.#abandon("too-long");
  }
}
