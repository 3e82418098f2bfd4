import { Worker as Thread } from "node:worker_threads";
import { SANDBOX_ARGUMENT } from "../project/workspace.ts";
import { Breakdown, type Diagnostic, type Message } from "../../core/diagnostic.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import { BIG, BOOL, FLOAT, INT, TEXT } from "../../core/store/vector.ts";
import { bridge, type BridgeSetup } from "./bridge.ts";
import { callBatch } from "./batch.ts";
import { childEnvironment, denoArguments, SCRIPT_ARGUMENT } from "./child.ts";
import { host } from "./host.ts";
import { messages } from "./messages.ts";
import { dataUrl, type Reply, scriptOf, type Tags, unpack, WIRE } from "./protocol.ts";
import { worker } from "./worker.ts";

const LONGEST_REPLY = 2 ** 27;
const TAGS: Tags = { int: INT, float: FLOAT, bool: BOOL, text: TEXT, big: BIG };

function workerUrl(): string {
  return dataUrl(scriptOf(worker, JSON.stringify(TAGS), String(callBatch)));
}

/** What a binary does when it is started as its own sandbox. */
export async function serveAsSandbox(): Promise<void> {
  if (Deno.args[1] === SCRIPT_ARGUMENT) return (await import("./script_host.ts")).scriptHost();
  return host(WIRE, workerUrl(), Number(Deno.args[1]));
}

function childArguments(mebibytes: number): string[] {
  if (Deno.build.standalone) return [SANDBOX_ARGUMENT, String(mebibytes)];
  const script = scriptOf(host, JSON.stringify(workerUrl()), String(mebibytes));
  return denoArguments(script, mebibytes);
}

/** The child process, as a synchronous call. */
export class Sandbox {
  readonly #state = new Int32Array(new SharedArrayBuffer(8));
  readonly #mailbox = new Uint8Array(new SharedArrayBuffer(LONGEST_REPLY));
  readonly #thread: Thread;
  #end?: Diagnostic;

  constructor(readonly limits: Limits) {
    const setup: BridgeSetup = {
      program: Deno.execPath(),
      args: childArguments(limits.mib_de_escalares),
      env: childEnvironment(),
      state: this.#state.buffer,
      mailbox: this.#mailbox.buffer,
    };
    const script = `import { parentPort, workerData } from "node:worker_threads"; ${
      scriptOf(bridge, "parentPort", "workerData")
    }`;
    this.#thread = new Thread(new URL(dataUrl(script)), { workerData: setup });
    // A host that never closes its motor must still be able to exit; the child then sees its input close.
    this.#thread.unref();
  }

  /** `where` says what was being done, should the sandbox break down. */
  ask(request: Uint8Array, where: Message): ReturnType<typeof unpack<Exclude<Reply, { fatal: string }>>> {
    if (this.#end) throw new Breakdown(this.#end);
    const { limits } = this;
    this.#thread.postMessage(request.buffer, [request.buffer as ArrayBuffer]);
    if (Atomics.wait(this.#state, 0, 0, limits.segundos_de_escalares * 1000) === "timed-out") {
      const { es, en } = messages.timeSpent(where);
      this.#breakDown(overLimit("segundos_de_escalares", limits, es, en));
    }
    const reply = unpack<Reply>(this.#mailbox.slice(0, Atomics.load(this.#state, 0))), { header } = reply;
    Atomics.store(this.#state, 0, 0);
    if (!("fatal" in header)) return { ...reply, header };
    const { es, en } = messages.memoryUsed(where), detail = header.detail ?? "";
    this.#breakDown(
      {
        memory: overLimit("mib_de_escalares", limits, es, en),
        exit: messages.exited(where),
        crash: messages.crashed(where, detail),
        start: messages.cannotStart(detail),
      }[header.fatal],
    );
  }

  /** Returns once the child is gone. */
  close(reason: Diagnostic = messages.closed()): void {
    if (this.#end) return;
    this.#end = reason;
    this.#thread.postMessage("kill");
    Atomics.wait(this.#state, 1, 0, 5000);
    this.#thread.terminate();
  }

  #breakDown(reason: Diagnostic): never {
    this.close(reason);
    throw new Breakdown(reason);
  }
}
