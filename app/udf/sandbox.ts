import { join } from "node:path";
import { Worker as Thread } from "node:worker_threads";
import { Breakdown, type Diagnostic, type Message, say } from "../../core/diagnostic.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import type { Resident } from "../sandbox/model.ts";
import { shownPath } from "../system/files.ts";
import { bridge, type BridgeSetup } from "./bridge.ts";
import { messages } from "./messages.ts";
import { dataUrl, type Fatal, type Place, type Reply, scriptOf, unpack } from "./protocol.ts";

const LONGEST_REPLY = 2 ** 27;
const MEMORY_EVERY_MS = 50;

export function placeText(root: string, { file, line }: Place): string {
  return `${shownPath(join(root, file))}:${line}`;
}

/** The child process, as a synchronous call. */
export class Sandbox {
  readonly #state = new Int32Array(new SharedArrayBuffer(12));
  readonly #mailbox = new Uint8Array(new SharedArrayBuffer(LONGEST_REPLY));
  readonly #thread: Thread;
  #end?: Diagnostic;
  #gaugedAt = performance.now();

  /** `graceSeconds` is added to the time limit, for a child that keeps it by itself. */
  constructor(readonly root: string, readonly child: Resident, readonly limits: Limits, readonly graceSeconds = 0) {
    const { words, env } = child;
    const setup: BridgeSetup = { words, env, state: this.#state.buffer, mailbox: this.#mailbox.buffer };
    const script = `import { parentPort, workerData } from "node:worker_threads"; ${
      scriptOf(bridge, "parentPort", "workerData")
    }`;
    this.#thread = new Thread(new URL(dataUrl(script)), { workerData: setup });
    // A host that never closes its motor must still be able to exit; the child then sees its input close.
    this.#thread.unref();
  }

  /** `where` says what was being done, should the sandbox break down. */
  ask<Answer extends object = Exclude<Reply, Fatal>>(
    request: Uint8Array,
    where: Message,
  ): ReturnType<typeof unpack<Answer>> {
    if (this.#end) throw new Breakdown(this.#end);
    this.#thread.postMessage(request.buffer, [request.buffer as ArrayBuffer]);
    this.#awaitReply(where);
    const reply = unpack<Answer | Fatal>(this.#mailbox.slice(0, Atomics.load(this.#state, 0)));
    Atomics.store(this.#state, 0, 0);
    const { header } = reply;
    return "fatal" in header ? this.#breakDown(header, where) : { ...reply, header };
  }

  /** Returns once the child is gone. */
  close(reason: Diagnostic = messages.closed()): void {
    if (this.#end) return;
    this.#end = reason;
    this.#thread.postMessage("kill");
    this.child.remove?.();
    Atomics.wait(this.#state, 1, 0, 5000);
    this.#thread.terminate();
  }

  #awaitReply(where: Message): void {
    const deadline = performance.now() + (this.limits.segundos_de_escalares + this.graceSeconds) * 1000;
    for (;;) {
      const hasReplied = Atomics.wait(this.#state, 0, 0, MEMORY_EVERY_MS) !== "timed-out";
      if (this.#isOverMemory()) this.#breakDown({ fatal: "memory" }, where);
      if (hasReplied) return;
      if (performance.now() > deadline) this.#breakDown({ fatal: "time" }, where);
    }
  }

  #isOverMemory(): boolean {
    const id = Atomics.load(this.#state, 2);
    if (!this.child.held || id === 0 || performance.now() - this.#gaugedAt < MEMORY_EVERY_MS) return false;
    const bytes = this.child.held(id);
    this.#gaugedAt = performance.now();
    return bytes > this.limits.mib_de_escalares * 2 ** 20;
  }

  #breakDown({ fatal, detail = "", place }: Fatal, doing: Message): never {
    const line = place ? ` (${placeText(this.root, place)})` : "";
    const where = say(doing.es + line, doing.en + line);
    const past = (limit: keyof Limits, { es, en }: Message): Diagnostic => overLimit(limit, this.limits, es, en);
    const reason = {
      time: past("segundos_de_escalares", messages.timeSpent(where)),
      memory: past("mib_de_escalares", messages.memoryUsed(where)),
      exit: messages.exited(where),
      crash: messages.crashed(where, detail),
      start: messages.cannotStart(detail),
    }[fatal];
    this.close(reason);
    throw new Breakdown(reason);
  }
}
