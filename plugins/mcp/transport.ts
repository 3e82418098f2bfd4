/** JSON-RPC on standard input and output. Unlike the SDK's, it keeps each call's text, where `1.0` is not yet `1`. */
import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema, type RequestId, type Transport } from "./sdk.ts";

const LONGEST_MESSAGE = 64 << 20;

export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  /** The requests that await a reply. */
  readonly pending = new Map<RequestId, string>();
  #onIdle?: () => void;

  async start(): Promise<void> {}
  async close(): Promise<void> {}

  /** Ends once the input has, and every request has been answered. */
  async listen(): Promise<void> {
    let held = "";
    for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
      const [first, ...rest] = text.split("\n");
      if (held.length <= LONGEST_MESSAGE) held += first;
      for (const next of rest) {
        this.#receive(held);
        held = next;
      }
    }
    this.#receive(held);
    if (this.pending.size > 0) await new Promise<void>((resolve) => this.#onIdle = resolve);
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.#write(message);
    if (!("method" in message)) this.#settle(message.id);
    return Promise.resolve();
  }

  #receive(line: string): void {
    if (line.trim() === "") return;
    if (line.length > LONGEST_MESSAGE) return this.#refuse(null, ErrorCode.InvalidRequest, "Message over 64 MiB");
    let value;
    try {
      value = JSON.parse(line);
    } catch {
      return this.#refuse(null, ErrorCode.ParseError, "Parse error");
    }
    const { data: message } = JSONRPCMessageSchema.safeParse(value);
    if (!message) return this.#refuse(value?.id ?? null, ErrorCode.InvalidRequest, "Invalid Request");
    if ("method" in message && "id" in message) this.pending.set(message.id, line);
    this.onmessage?.(message);
    if (value.method === "notifications/cancelled") this.#settle(value.params?.requestId);
  }

  #settle(id: RequestId | undefined): void {
    this.pending.delete(id!);
    if (this.pending.size === 0) this.#onIdle?.();
  }

  #refuse(id: unknown, code: number, message: string): void {
    this.#write({ jsonrpc: "2.0", id, error: { code, message } });
  }

  #write(message: object): void {
    const bytes = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
    try {
      for (let written = 0; written < bytes.length;) written += Deno.stdout.writeSync(bytes.subarray(written));
    } catch (error) {
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    }
  }
}
