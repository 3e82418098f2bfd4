/** The operator's say on each action. There are two points, before and after, and neither is handed the report. */
import { shownPath } from "../../../app/system/files.ts";
import { Fault, type Message } from "../../../core/diagnostic.ts";
import type { Members } from "../loose.ts";
import { messages, replies } from "../messages.ts";
import { configFiles } from "../store/places.ts";
import { type HookReply, type HookRequest, type Host, pythonHost, typeScriptHost } from "./hosts.ts";

const BEFORE = ["antes_de_accion", "before_action"];
const AFTER = ["despues_de_accion", "after_action"];
const SECONDS = 20;

export class Hooks {
  readonly #hosts = new Map<string, Host>();
  /** Once a host has hung, its next reply could be the answer to an earlier question. */
  #hung?: HookReply;

  constructor(private readonly signal?: AbortSignal) {}

  /** A file that does not load, or defines no hook, is a `Fault`: no run starts unguarded. */
  async load(folders: readonly string[]): Promise<void> {
    for (const path of configFiles(folders, ["hooks.ts", "hooks.py"])) {
      const file = shownPath(path);
      const host = path.endsWith(".py") ? pythonHost(path) : typeScriptHost(path);
      this.#hosts.set(file, host);
      const { error, found } = await this.#ask(host, { names: [...BEFORE, ...AFTER], args: null });
      if (error !== undefined) throw new Fault({ ...messages.hooksBroken(error), file });
      if (!found) throw new Fault({ ...messages.noHooks([...BEFORE, ...AFTER].join(", ")), file });
    }
  }

  /** Why the action must not run, if there is a reason. A hook that fails is one. */
  async veto(tool: string, args: Members): Promise<Message | undefined> {
    for (const host of this.#hosts.values()) {
      const { error, reason } = await this.#ask(host, { names: BEFORE, args: [tool, args] });
      if (error !== undefined) return replies.hookFailed(error);
      if (typeof reason === "string") return replies.vetoed(reason);
    }
    return undefined;
  }

  /** What went wrong with the observers. The action has run by then, so nothing else comes of it. */
  async observe(tool: string, args: Members, succeeded: boolean, output: string): Promise<Message[]> {
    const faults: Message[] = [];
    for (const [file, host] of this.#hosts) {
      const { error } = await this.#ask(host, { names: AFTER, args: [tool, args, succeeded, output] });
      if (error !== undefined) faults.push(replies.observerFailed(file, error));
    }
    return faults;
  }

  async #ask(host: Host, request: HookRequest): Promise<HookReply> {
    this.signal?.throwIfAborted();
    if (this.#hung) return this.#hung;
    const { promise, resolve, reject } = Promise.withResolvers<HookReply>();
    const abort = (): void => reject(this.signal!.reason);
    this.signal?.addEventListener("abort", abort);
    const timer = setTimeout(() => {
      this.#hung = { error: `> ${SECONDS} s` };
      resolve(this.#hung);
    }, SECONDS * 1000);
    host.ask(request).then(resolve, (error) => resolve({ error: String(error) }));
    return await promise.finally(() => {
      clearTimeout(timer);
      this.signal?.removeEventListener("abort", abort);
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#hosts.values()].map((host) => host.close()));
  }
}
