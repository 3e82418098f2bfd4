/**
 * The root and the abort signal of the call in progress, for the services that touch files and start programs. A server
 * binds them for each call, so one process can serve many without changing its current folder.
 */
import type { AsyncLocalStorage } from "node:async_hooks";

export interface CallScope {
  readonly root: string;
  readonly signal: AbortSignal;
}

let served: AsyncLocalStorage<CallScope> | undefined;
let onlyCall: CallScope | undefined;

/** For a process that makes one call. It spares a start the time of loading `node:async_hooks`. */
export function bindProcess(scope: CallScope): void {
  onlyCall = scope;
}

export async function bindCall<T>(scope: CallScope, work: () => Promise<T>): Promise<T> {
  const { AsyncLocalStorage } = await import("node:async_hooks");
  served ??= new AsyncLocalStorage();
  return served.run(scope, work);
}

/** What a relative path starts from. */
export function callRoot(): string {
  return served?.getStore()?.root ?? Deno.cwd();
}

/** There is none when a program uses Oracle as a library. */
export function callSignal(): AbortSignal | undefined {
  return (served?.getStore() ?? onlyCall)?.signal;
}
