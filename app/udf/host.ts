import type { Reply, Wire } from "./protocol.ts";

/**
 * The main thread of the child process, where no user code runs. It relays frames, watches memory, and ends the
 * process when Oracle's end of the pipe closes, however Oracle died. It is self-contained: see `protocol.ts`.
 */
export async function host(wire: Wire, workerUrl: string, mebibytes: number): Promise<never> {
  const send = (message: Uint8Array): void => {
    const frame = wire.framed(message);
    for (let written = 0; written < frame.length;) written += Deno.stdout.writeSync(frame.subarray(written));
  };
  const die = (reply: Reply): never => {
    send(wire.pack(reply, 0, 0).bytes);
    Deno.exit(1);
  };
  // V8's own cap does not see typed arrays; what the operating system says we hold does.
  const checkMemory = (): void => void (Deno.memoryUsage().rss > mebibytes * 2 ** 20 && die({ fatal: "memory" }));
  setInterval(checkMemory, 5);

  const sandbox = new Worker(workerUrl, { type: "module", deno: { permissions: "none" } } as WorkerOptions);
  sandbox.onmessage = ({ data }) => (checkMemory(), send(data));
  sandbox.onerror = (event) => {
    event.preventDefault();
    die({ fatal: "crash", detail: event.message.slice(0, 1000) });
  };
  await wire.readFrames(
    Deno.stdin.readable,
    2 ** 31,
    (message) => sandbox.postMessage(message, [message.buffer as ArrayBuffer]),
  );
  Deno.exit(0);
}
