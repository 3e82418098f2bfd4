/** A hook file runs apart from the loop, so it sees only what it is handed, and for the whole run, so it can count. */
import { pathToFileURL } from "node:url";
import { shownPath, usingFile } from "../../../app/system/files.ts";
import { collecting, Fault } from "../../../core/diagnostic.ts";
import { pythonCommand } from "../../../profiles/python/run.ts";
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
  const python = pythonCommand();
  const args = ["-I", "-B", "-u", "-X", "utf8", "-c", SCRIPT, path];
  const spawn = () => new Deno.Command(python, { args, stdin: "piped", stdout: "piped" }).spawn();
  const child = collecting([], () => usingFile(python, spawn));
  if (!child) throw new Fault({ ...messages.noPython(), file: shownPath(path) });
  const writer = child.stdin.getWriter(), reader = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  let hasEnded = false;
  const ended = child.status.then(() => hasEnded = true);
  return {
    async ask(request) {
      await writer.write(new TextEncoder().encode(`${JSON.stringify(request)}\n`));
      let line = "";
      while (!line.endsWith("\n")) {
        const { done, value } = await reader.read();
        if (done) return { error: `exit ${(await child.status).code}` };
        line += value;
      }
      return JSON.parse(line);
    },
    async close() {
      if (!hasEnded) child.kill("SIGKILL");
      await Promise.allSettled([ended, writer.close(), reader.cancel()]);
    },
  };
}

const WORKER = `console.log = console.info = console.debug = console.error;
onmessage = async ({ data: { url, names, args } }) => {
  try {
    const hooks = await import(url), name = names.find((name) => name in hooks);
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
