/**
 * A script's child process. Its functions are self-contained: see `protocol.ts`. So they keep `import`
 * in a string, where our bundler does not turn it into a call to its own helpers.
 */
import type * as Threads from "node:worker_threads";
import type { Module } from "./protocol.ts";

export interface ScriptSetup {
  readonly worker: string;
  readonly read: string[];
  readonly write: string[] | false;
  readonly mebibytes: number;
  /** The last words on standard error of a child that outgrew its memory. */
  readonly overMemory: string;
}

/** The main thread, where no user code runs. */
export async function scriptHost(): Promise<void> {
  const { worker, read, write, mebibytes, overMemory }: ScriptSetup = await new Response(Deno.stdin.readable).json();
  const checkMemory = (): void => {
    if (Deno.memoryUsage().rss <= mebibytes * 2 ** 20) return;
    console.error(overMemory);
    Deno.exit(1);
  };
  Deno.unrefTimer(setInterval(checkMemory, 5));
  const permissions = { read, write, env: false, net: false, run: false, ffi: false, sys: false, import: false };
  const sandbox = new Worker(worker, { type: "module", deno: { permissions } } as WorkerOptions);
  sandbox.onmessage = ({ data }) => (checkMemory(), Deno.exit(data));
  sandbox.onerror = (event) => (event.preventDefault(), console.error(event.message), Deno.exit(1));
}

/** Only a Worker can be given fewer permissions, and only a thread, which inherits them, ends when it is idle. */
export async function scriptWorker(url: string): Promise<void> {
  const load = Function("name", "return import(name)");
  const { Worker: Thread }: typeof Threads = await load("node:worker_threads");
  const end = (code: number): void => (globalThis as unknown as Worker).postMessage(code);
  // Until the script says otherwise: it may be left waiting for a promise that nothing will settle.
  let code = 1;
  new Thread(new URL(url)).on("error", () => end(1)).on("exit", () => end(code))
    .on("message", (said) => said.isNow ? end(said.code) : code = said.code);
}

export async function scriptThread(bundle: string, builtIns: readonly string[]): Promise<void> {
  const load = Function("name", "return import(name)");
  const { parentPort }: typeof Threads = await load("node:worker_threads"),
    { default: process } = await load("node:process");
  const post = (said: object): void => parentPort!.postMessage(said), loaded: Record<string, unknown> = {};
  const exit = (code = Deno.exitCode ?? 0): void => {
    post({ code, isNow: true });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  };
  const fail = (error: unknown): void => {
    // The frames name this script's own URL, which holds all the code.
    console.error(`Uncaught ${error instanceof Error ? `${error.name}: ${error.message}` : Deno.inspect(error)}`);
    exit(1);
  };
  addEventListener("error", (event) => fail(event.error));
  addEventListener("unhandledrejection", (event) => fail(event.reason));
  for (const owner of [Deno, process]) Object.defineProperty(owner, "exit", { value: exit });
  for (const name of builtIns) loaded[name] = { ...await load(name), __esModule: true };

  const modules: Module[] = Function(`"use strict"; return ${bundle}`)(), exports = modules.map(() => ({}));
  for (const { id, links, run } of modules) {
    await run(exports[id], (specifier) => {
      if (Object.hasOwn(links, specifier)) return exports[links[specifier]];
      if (Object.hasOwn(loaded, specifier)) return loaded[specifier];
      throw new Error(`importing "${specifier}" is not allowed: write the path out in full`);
    }).catch(fail);
  }
  post({ code: Deno.exitCode ?? 0 });
}
