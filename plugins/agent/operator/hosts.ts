/** A hook file runs apart from the loop, so it sees only what it is handed, and for the whole run, so it can count. */
import { pathToFileURL } from "node:url";
import { shownPath } from "../../../app/system/files.ts";
import { LineChild } from "../../../app/system/line_child.ts";
import { collecting, Fault } from "../../../core/diagnostic.ts";
import { pythonCommand } from "../../../app/system/python.ts";
import { messages } from "../messages.ts";
import { SCRIPT } from "./hooks_host.py.ts";

/** Call the first of `names` that the file defines; with no `args`, only say whether there is one. */
export interface HookRequest {
  readonly names: readonly string[];
  readonly args: readonly unknown[] | null;
}

export interface HookReply {
  readonly found?: boolean;
  readonly reason?: string | null;
  readonly error?: string;
}

export interface Host {
  ask(request: HookRequest): Promise<HookReply>;
  close(): Promise<void>;
}

export function pythonHost(path: string): Host {
  const command = [pythonCommand(), "-I", "-B", "-u", "-X", "utf8", "-c", SCRIPT, path];
  // A hook may ask the operator on the terminal, or leave a notifier running.
  const child = collecting([], () => new LineChild(command, { isAttached: true }));
  if (!child) throw new Fault({ ...messages.noPython(), file: shownPath(path) });
  return {
    async ask(request) {
      const reply = await child.ask(JSON.stringify(request));
      if (reply.kind === "line") return JSON.parse(reply.text);
      return { error: reply.kind === "ended" ? `exit ${reply.status.code}` : reply.kind };
    },
    close: () => child.stop(),
  };
}

const WORKER = `console.log = console.info = console.debug = console.error;
onmessage = async ({ data: { url, names, args } }) => {
  try {
    const hooks = await import(url);
    const name = names.find((name) => name in hooks);
    const reason = name && args ? await hooks[name](...args) : null;
    postMessage({ found: name !== undefined, reason: reason == null ? null : String(reason) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};`;

export function typeScriptHost(path: string): Host {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(WORKER)}`, { type: "module" });
  let settle: (reply: HookReply) => void = () => {};
  worker.onmessage = ({ data }) => settle(data);
  worker.onerror = (event) => {
    event.preventDefault();
    settle({ error: event.message });
  };
  return {
    ask: (request) =>
      new Promise((resolve) => {
        settle = resolve;
        worker.postMessage({ ...request, url: pathToFileURL(path).href });
      }),
    close: () => Promise.resolve(worker.terminate()),
  };
}
