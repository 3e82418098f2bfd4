import type { callBatch } from "./batch.ts";
import type { Exported, Module, Reply, Request, Tags, Wire } from "./protocol.ts";

type Callable = ((...args: unknown[]) => unknown) & { readonly escalar?: unknown };

/** Runs the user's code, in a Worker that has no permission. It is self-contained: see `protocol.ts`. */
export function worker(wire: Wire, tag: Tags, batch: typeof callBatch): void {
  const scope = globalThis as unknown as Record<string, unknown> & Pick<Worker, "postMessage" | "addEventListener">;
  const post = scope.postMessage.bind(scope) as (bytes: Uint8Array) => void, compile = Function, later = setTimeout;
  const reply = (header: Reply): void => post(wire.pack(header, 0, 0).bytes);
  const describe = (error: unknown): string =>
    (error instanceof Error ? `${error.name}: ${error.message}` : String(error)).slice(0, 1000);
  let functions: Record<string, Callable> = {};

  function lockDown(): void {
    const replace = (target: object, name: string, value: unknown): void =>
      void Object.defineProperty(target, name, { value });
    const denied = (what: string) =>
      function (): never {
        throw new Error(`${what} is not available in escalares.ts`);
      };
    // Standard output carries the replies.
    const ignore = (bytes: { length?: number } = {}): number => bytes?.length ?? 0;
    const sink = { writeSync: ignore, write: (bytes: Uint8Array) => Promise.resolve(ignore(bytes)) };
    for (const name of ["stdin", "stdout", "stderr"]) replace(Deno, name, sink);
    replace(scope, "console", new Proxy({}, { get: () => () => {} }));
    const exit = (): never => (reply({ fatal: "exit" }), denied("exit")());
    replace(Deno, "exit", exit);
    replace(scope, "close", exit);
    // Imports escape a Worker's permissions. None is left in the bundle, and with these gone none can be built.
    for (const sample of [function () {}, async function () {}, function* () {}, async function* () {}]) {
      replace(Object.getPrototypeOf(sample), "constructor", denied("Function"));
    }
    replace(scope, "Function", Object.assign(denied("Function"), { prototype: compile.prototype }));
    for (const name of ["eval", "Worker", "setTimeout", "setInterval", "postMessage"]) {
      replace(scope, name, denied(name));
    }
    replace(scope, "process", { stdout: sink, stderr: sink, exit, env: new Proxy({}, { get: denied("process.env") }) });
    for (const symbol of Object.getOwnPropertySymbols(Deno)) Reflect.deleteProperty(Deno, symbol);
  }

  async function load(bundle: string): Promise<void> {
    const modules: Module[] = compile(`return ${bundle}`)(), exports = modules.map(() => ({}));
    lockDown();
    for (const { id, links, run } of modules) {
      await run(exports[id], (specifier) => {
        if (Object.hasOwn(links, specifier)) return exports[links[specifier]];
        throw new Error(`importing "${specifier}" is not allowed`);
      });
    }
    const isFunction = (value: unknown): boolean => typeof value === "function" && !/^class\b/.test(String(value));
    functions = Object.fromEntries(
      Object.entries(exports[0]).filter(([, value]) => isFunction(value)),
    ) as typeof functions;
    const describeFunction = ([name, code]: [string, Callable]): Exported => ({
      name,
      text: String(code),
      length: code.length,
      declared: code.escalar,
    });
    reply({ exported: Object.entries(functions).map(describeFunction) });
  }

  /** A promise is no result, but why it was rejected says more than that it is one. */
  async function refuse(result: unknown, row: number): Promise<void> {
    try {
      if (result instanceof Promise) await Promise.race([result, new Promise((resolve) => later(resolve, 100))]);
      reply({
        returned: typeof result === "object" && result !== null
          ? result.constructor?.name ?? "Object"
          : typeof result === "function"
          ? "Function"
          : String(result),
        row,
      });
    } catch (error) {
      reply({ threw: describe(error), row });
    }
  }

  function call(request: Extract<Request, { call: string }>, inputs: ReturnType<Wire["pack"]>["columns"]): void {
    const outcome = batch(functions[request.call], request, inputs, wire, tag);
    if ("bytes" in outcome) post(outcome.bytes);
    else if ("error" in outcome) reply({ threw: describe(outcome.error), row: outcome.row });
    else refuse(outcome.result, outcome.row);
  }

  scope.addEventListener("message", (event) => {
    const { header, columns } = wire.unpack<Request>((event as MessageEvent).data);
    if ("load" in header) load(header.load).catch((error) => reply({ fatal: "crash", detail: describe(error) }));
    else call(header, columns(header.rows, header.columns));
  });
}
