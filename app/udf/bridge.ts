import type { Reply, Wire } from "./protocol.ts";

export interface BridgeSetup {
  readonly words: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** Three integers: the length of the reply that waits in the mailbox, or 0; whether the child is gone; its id. */
  readonly state: SharedArrayBuffer;
  /** A bare buffer, since a thread's data is walked key by key, and a typed array has one for each byte. */
  readonly mailbox: SharedArrayBuffer;
}

interface Port {
  on(event: "message", listener: (message: ArrayBuffer | "kill") => void): void;
}

/**
 * Evaluation is synchronous and pipes are not, so this thread talks to the child while the main one waits on
 * shared memory. It is self-contained: see `protocol.ts`.
 */
export async function bridge(wire: Wire, port: Port, setup: BridgeSetup): Promise<void> {
  const { words: [program, ...args], env } = setup;
  const state = new Int32Array(setup.state);
  const mailbox = new Uint8Array(setup.mailbox);
  const signal = (index: number, value: number): void =>
    void (Atomics.store(state, index, value), Atomics.notify(state, index));
  const deliver = (message: Uint8Array): void => {
    if (Atomics.load(state, 0) !== 0) return; // The first word on a failure is the one that says why.
    mailbox.set(message);
    signal(0, message.length);
  };
  const report = (reply: Reply): void => deliver(wire.pack(reply, 0, 0).bytes);
  try {
    const child = new Deno.Command(program, {
      args,
      env,
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    signal(2, child.pid);
    const writer = child.stdin.getWriter();
    const kill = (): void => {
      try {
        child.kill("SIGKILL");
      } catch { /* It has ended already. */ }
    };
    port.on(
      "message",
      (message) => message === "kill" ? kill() : writer.write(wire.framed(new Uint8Array(message))).catch(kill),
    );
    let said = "";
    const listening = (async () => {
      for await (const piece of child.stderr) if (said.length < 4000) said += new TextDecoder().decode(piece);
    })();
    await wire.readFrames(child.stdout, mailbox.length, deliver).catch((error) => (said = String(error), kill()));
    const [{ code }] = await Promise.all([child.status, listening]);
    report(
      /out of memory/i.test(said)
        ? { fatal: "memory" }
        : { fatal: "crash", detail: said.trim().split("\n")[0] || `exit ${code}` },
    );
  } catch (error) {
    report({ fatal: "start", detail: String(error) });
  }
  signal(1, 1);
}
