/** A process that answers line after line, each within a time limit, and dies with all that it started. */
import { endTree, TREE_MARK, watchTree } from "../../../app/system/process_tree.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { isMapping, parsedJson } from "../fields.ts";
import { died, LONGEST_OUTPUT, type Outcome, timedOut, TOO_LONG } from "./agent.ts";
import type { Host } from "./hosts.ts";

const STDERR_KEPT = 1 << 14, DRAIN_MS = 1000, LONGEST_TIMER = 2 ** 31 - 1;

export class Child {
  isAlive = true;
  readonly #mark = `${TREE_MARK}${crypto.randomUUID().replaceAll("-", "")}`;
  readonly #process: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #ended: Promise<void>;
  #settle: (outcome: Outcome) => void = () => {};
  #line = "";
  #stderr = "";

  constructor(host: Host) {
    try {
      this.#process = new Deno.Command(host.program, {
        args: host.args(this.#mark),
        env: { [this.#mark]: "1", NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1" },
        detached: Deno.build.os !== "windows",
        stdin: "piped",
        stdout: "piped",
        stderr: "piped",
      }).spawn();
    } catch {
      throw new Fault(host.missing);
    }
    this.#process.ref();
    this.#input = this.#process.stdin.getWriter();
    this.#ended = this.#watch();
  }

  /** With no request, it waits for the greeting. */
  async reply(seconds: number, request?: string): Promise<Outcome> {
    const timer = setTimeout(() => this.#abandon(timedOut(seconds)), Math.min(seconds * 1000, LONGEST_TIMER));
    const outcome = new Promise<Outcome>((resolve) => this.#settle = resolve);
    this.#stderr = "";
    if (request !== undefined) this.#input.write(new TextEncoder().encode(`${request}\n`)).catch(() => {});
    return await outcome.finally(() => clearTimeout(timer));
  }

  /** It gets a moment to run its exit handlers. */
  async stop(): Promise<void> {
    const timer = setTimeout(() => this.#kill(), DRAIN_MS);
    this.#input.close().catch(() => {});
    await this.#ended;
    clearTimeout(timer);
  }

  #kill(): void {
    if (this.isAlive) endTree({ pid: this.#process.pid, mark: this.#mark });
    this.isAlive = false;
  }

  #abandon(outcome: Outcome): void {
    this.#settle(outcome);
    this.#kill();
  }

  async #watch(): Promise<void> {
    const { pid, stdout, stderr, status } = this.#process, forget = watchTree({ pid, mark: this.#mark });
    const draining = new AbortController();
    const read = (stream: ReadableStream<BufferSource>, write: (text: string) => void): Promise<void> =>
      stream.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }), { signal: draining.signal })
        .catch(() => {});
    const reading = [
      read(stdout, (text) => this.#hear(text)),
      read(stderr, (text) => this.#stderr = (this.#stderr + text).slice(-STDERR_KEPT)),
    ];
    const { code, signal } = await status;
    this.#kill();
    forget();
    // A process that slipped away may hold the pipes open for ever.
    const timer = setTimeout(() => draining.abort(), DRAIN_MS);
    await Promise.all(reading);
    clearTimeout(timer);
    this.#settle(died(signal ?? `exit ${code}`, this.#stderr));
  }

  /** Lines without the mark are the agent's own printing. */
  #hear(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.#line + lines[0];
    this.#line = lines.pop()!;
    for (const line of lines.filter((each) => each.startsWith(this.#mark))) {
      const reply = parsedJson(line.slice(this.#mark.length));
      if (!isMapping(reply)) this.#abandon(died("JSON", ""));
      else if ("output" in reply) this.#settle({ state: "respondio", output: reply.output });
      else this.#settle({ state: reply.error ? "error" : "sin_salida", detail: String(reply.error ?? "undefined") });
    }
    if (this.#line.length > LONGEST_OUTPUT) this.#abandon(TOO_LONG);
  }
}
