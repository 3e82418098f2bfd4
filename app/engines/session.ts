/**
 * An engine's own client, kept running and sent one request at a time. After each it prints a mark on both of its
 * streams, and before the mark either a line of rows or, on standard error, why there are none.
 */
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import type { Cells } from "../../core/sql/table.ts";
import { Refusal } from "../refusal.ts";
import { startProgram } from "../system/process.ts";
import { Watchdog } from "../system/watchdog.ts";
import type { Deadline } from "./engine.ts";
import { messages } from "./messages.ts";

/** What the line of rows starts with. The rest is a JSON list of objects, with the keys `c1`, `c2`… */
export const ROWS = "oracle-rows:";

export interface Client {
  readonly title: string;
  readonly words: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly notInstalled: Diagnostic;
  /** Sent once, before any request. */
  readonly opening: string;
  request(sql: string, mark: string): string;
  /** The line that it prints for a query that was cancelled on the server. To ask again would defy whoever did that. */
  readonly cancelledLine?: string;
}

/** How long a client has to cancel its query, and to leave. */
const GRACE_MS = 2500;
const LONGEST_COMPLAINT = 600;
/** If we are killed, the server must still hear that the query is cancelled. */
const CANCEL_AND_END = 'kill -INT "-$1" && sleep 1 && kill -9 "-$1"';
const IS_WINDOWS = Deno.build.os === "windows";

export class Session implements AsyncDisposable {
  readonly #mark = `oracle-end-${crypto.randomUUID()}`;
  readonly #process: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #output: MarkedStream;
  readonly #errors: MarkedStream;
  readonly #timer: ReturnType<typeof setTimeout>;
  readonly #watchdog: Watchdog;
  #killer?: ReturnType<typeof setTimeout>;
  #isLate = false;
  #hasAnswered = false;

  constructor(private readonly client: Client, private readonly deadline: Deadline) {
    deadline.signal.throwIfAborted();
    try {
      // In a group of its own, so that it is we who tell it of a Ctrl-C, and once.
      this.#process = startProgram(client.words, { env: client.env, stdin: "piped", detached: !IS_WINDOWS });
    } catch (error) {
      throw error instanceof Fault ? new Refusal("motor_fallido", client.notInstalled) : error;
    }
    this.#process.ref();
    this.#watchdog = new Watchdog(CANCEL_AND_END, [String(this.#process.pid)]);
    this.#input = this.#process.stdin.getWriter();
    this.#output = new MarkedStream(this.#process.stdout, this.#mark);
    this.#errors = new MarkedStream(this.#process.stderr, this.#mark);
    this.#timer = setTimeout(() => {
      this.#isLate = true;
      this.#cancel();
    }, deadline.seconds * 1000);
    deadline.signal.addEventListener("abort", this.#cancel);
    this.send(client.opening);
  }

  async query(sql: string): Promise<Cells[]> {
    const { title } = this.client;
    this.#refuseIfCancelled();
    this.send(this.client.request(sql, this.#mark));
    const [output, errors] = await Promise.all([this.#output.next(), this.#errors.next()]);
    this.#refuseIfCancelled();
    const complaint = complaintIn(errors.text);
    if (output.hasEnded) {
      const failure = this.#hasAnswered ? messages.lostConnection : messages.cannotConnect;
      throw new Refusal("motor_fallido", failure(title, complaint));
    }
    this.#hasAnswered = true;
    const lines = output.text.split(/\r?\n/);
    if (lines.some((each) => each === this.client.cancelledLine)) {
      throw new Refusal("motor_fallido", messages.queryFailed(title, complaint));
    }
    const line = lines.find((each) => each.startsWith(ROWS));
    if (line === undefined) throw new Fault(messages.queryFailed(title, complaint));
    const rows: Record<string, string | null>[] = JSON.parse(line.slice(ROWS.length));
    return rows.map((row) => Object.keys(row).map((_, i) => row[`c${i + 1}`]));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearTimeout(this.#timer);
    this.deadline.signal.removeEventListener("abort", this.#cancel);
    this.#killer ??= setTimeout(() => this.#signal("SIGKILL"), GRACE_MS);
    this.#input.close().catch(() => {});
    await Promise.all([this.#process.status, this.#output.drain(), this.#errors.drain()]);
    clearTimeout(this.#killer);
    this.#watchdog[Symbol.dispose]();
  }

  /** For a statement that gives no rows. If it fails, the next query has its complaint. */
  send(text: string): void {
    this.#input.write(new TextEncoder().encode(text)).catch(() => {});
  }

  /** Each client takes SIGINT as the order to cancel its query on the server. */
  readonly #cancel = (): void => {
    if (this.#killer !== undefined) return;
    this.#signal("SIGINT");
    this.#killer = setTimeout(() => this.#signal("SIGKILL"), GRACE_MS);
  };

  /** To the whole group, since what is on the PATH may be a script that starts the client. */
  #signal(signal: Deno.Signal): void {
    try {
      if (IS_WINDOWS) this.#process.kill();
      else Deno.kill(-this.#process.pid, signal);
    } catch {
      // It has ended by itself.
    }
  }

  #refuseIfCancelled(): void {
    this.deadline.signal.throwIfAborted();
    if (this.#isLate) throw new Refusal("motor_fallido", messages.timedOut(this.client.title, this.deadline.seconds));
  }
}

/** Its first paragraph, without what follows: a quotation of our own SQL, or advice on options that are not the user's. */
function complaintIn(errors: string): string {
  const [first] = errors.trim().split(/\n\s*\n|\nLINE \d+:|Possible (?:fix|Solution)/);
  return first.replace(/^psql:(<stdin>:\d+:)?/gm, "").replace(/\s+/g, " ").trim().slice(0, LONGEST_COMPLAINT);
}

class MarkedStream {
  readonly #reader: ReadableStreamDefaultReader<string>;
  #text = "";

  constructor(stream: ReadableStream<BufferSource>, private readonly mark: string) {
    this.#reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  }

  /** The lines before the next one that holds the mark, or all that is left. */
  async next(): Promise<{ text: string; hasEnded: boolean }> {
    for (let searched = 0;;) {
      const at = this.#text.indexOf(this.mark, searched);
      const end = at < 0 ? -1 : this.#text.indexOf("\n", at);
      if (end >= 0) {
        const text = this.#text.slice(0, this.#text.lastIndexOf("\n", at) + 1);
        this.#text = this.#text.slice(end + 1);
        return { text, hasEnded: false };
      }
      searched = at >= 0 ? at : Math.max(0, this.#text.length - this.mark.length);
      const { done, value } = await this.#reader.read();
      if (done) return { text: this.#text, hasEnded: true };
      this.#text += value;
    }
  }

  async drain(): Promise<void> {
    while (!(await this.#reader.read()).done);
  }
}
