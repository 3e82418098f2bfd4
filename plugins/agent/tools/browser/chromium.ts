/** Headless Chromium, driven over its own pipe: JSON messages that end in a NUL, on descriptors 3 and 4. */
import { type ChildProcess, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { environmentVariable } from "../../../../app/system/environment.ts";
import { entryAt } from "../../../../app/system/files.ts";
import { endTree, newMark, residentBytes, type Tree, watchTree } from "../../../../app/system/process_tree.ts";
import { Scratch } from "../../../../app/system/scratch.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { type Members, oneLine } from "../../loose.ts";
import { findProgram } from "../programs.ts";
import { messages } from "./messages.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"];
const INSTALLED_AT = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];
const QUIET = [
  "--headless",
  "--disable-gpu",
  "--disable-dev-shm-usage",
  "--no-first-run",
  "--no-startup-window",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-default-apps",
  "--disable-extensions",
  "--disable-sync",
  "--disable-breakpad",
  // The last three would each start a renderer that nothing uses.
  "--disable-features=MediaRouter,WebRtcHideLocalIpsWithMdns,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  "--password-store=basic",
  "--use-mock-keychain",
  "--mute-audio",
  "--window-size=1280,800",
];
/** No name or address resolves, so nothing connects. The page's own files come through the pipe. */
const NO_NETWORK = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--no-proxy-server",
  "--disable-quic",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];
const MEMORY_EVERY_MS = 250;
/** It puts a socket in its temporary folder, and a socket's path has about 100 characters at most. */
const LONGEST_TEMPORARY = 55;

interface Incoming {
  readonly id?: number;
  readonly method?: string;
  readonly params?: unknown;
  readonly result?: unknown;
  readonly error?: { readonly message: string };
}

/** The browser refused one command, and can take others. */
export class CommandRefused extends Fault {}

export class Chromium implements AsyncDisposable {
  /** Rejects with the cause, once the browser can no longer be used. */
  readonly failure: Promise<never>;
  readonly fail: (cause: unknown) => void;
  readonly #cleanUp = new AsyncDisposableStack();
  readonly #waiting = new Map<number, (message: Incoming) => void>();
  readonly #listeners = new Map<string, (params: never) => unknown>();
  readonly #commands: Writable;
  #lastId = 0;

  constructor(mebibytes: number, signal?: AbortSignal) {
    const program = environmentVariable("ORACLE_CHROMIUM") ?? findProgram(NAMES) ??
      INSTALLED_AT.find((path) => entryAt(path, true));
    if (!program) throw new Fault(messages.noChromium());
    ({ promise: this.failure, reject: this.fail } = Promise.withResolvers<never>());
    this.failure.catch(() => {});
    const profile = this.#cleanUp.use(new Scratch("oracle-browser-")).path;
    const mark = newMark();
    // It does not start as root with its own sandbox on.
    const asRoot = Deno.build.os !== "windows" && Deno.uid() === 0 ? ["--no-sandbox"] : [];
    const flags = [...QUIET, ...NO_NETWORK, ...asRoot, `--user-data-dir=${profile}`, "--remote-debugging-pipe"];
    const child = spawn(program, flags, {
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
      detached: Deno.build.os !== "windows",
      env: { ...variablesFor(profile), [mark]: "1" },
    });
    this.#commands = child.stdio[3] as Writable;
    this.#listenTo(child);
    if (child.pid !== undefined) this.#watch({ pid: child.pid, mark }, mebibytes);
    const abort = (): void => this.fail(signal?.reason);
    signal?.addEventListener("abort", abort);
    this.#cleanUp.defer(() => signal?.removeEventListener("abort", abort));
  }

  #listenTo(child: ChildProcess): void {
    let log = "";
    let rest = "";
    child.stderr?.setEncoding("utf8").on("data", (text: string) => log = (log + text).slice(-600));
    this.#commands?.on("error", () => {});
    (child.stdio[4] as Readable | undefined)?.setEncoding("utf8").on("error", () => {}).on("data", (text: string) => {
      const pieces = text.split("\0");
      pieces[0] = rest + pieces[0];
      rest = pieces.pop()!;
      for (const piece of pieces) this.#hear(JSON.parse(piece));
    });
    const ended = new Promise<unknown>((resolve) => child.on("error", resolve).on("exit", resolve));
    ended.then((how) => this.fail(new Fault(messages.browserEnded(oneLine(log, 400) || String(how)))));
    this.#cleanUp.defer(async () => {
      await ended;
      for (const stream of child.stdio) stream?.destroy();
    });
  }

  #watch(tree: Tree, mebibytes: number): void {
    const gauge = setInterval(() => this.#weigh(mebibytes).catch(this.fail), MEMORY_EVERY_MS);
    this.#cleanUp.defer(watchTree(tree));
    this.#cleanUp.defer(() => {
      clearInterval(gauge);
      endTree(tree);
    });
  }

  /** It is asked for its processes, since they write over the variable that marks them. Only Linux shows their size. */
  async #weigh(mebibytes: number): Promise<void> {
    const { processInfo } = await this.send<{ processInfo: { id: number }[] }>("SystemInfo.getProcessInfo");
    if (processInfo.some(({ id }) => residentBytes(id) > mebibytes * 2 ** 20)) {
      this.fail(new Fault(messages.overMemory(mebibytes)));
    }
  }

  #hear(message: Incoming): void {
    if (message.id !== undefined) return this.#waiting.get(message.id)?.(message);
    // A request that was withdrawn meanwhile can no longer be answered.
    Promise.try(() => this.#listeners.get(message.method ?? "")?.(message.params as never))
      .catch((error) => error instanceof CommandRefused || this.fail(error));
  }

  /** One listener an event. */
  on<Params>(event: string, listener: (params: Params) => unknown): void {
    this.#listeners.set(event, listener);
  }

  async send<Result>(method: string, params: Members = {}, sessionId?: string): Promise<Result> {
    const id = ++this.#lastId;
    const answer = new Promise<Incoming>((resolve) => this.#waiting.set(id, resolve));
    this.#commands?.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await Promise.race([this.failure, answer]).finally(() => this.#waiting.delete(id));
    if (error) throw new CommandRefused(messages.browserSays(error.message));
    return result as Result;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#cleanUp.disposeAsync();
  }
}

/** None of our keys, and nothing written outside the profile. */
function variablesFor(profile: string): Record<string, string | undefined> {
  const kept = ["PATH", "HOME", "LANG", "TZ", "SystemRoot", "LOCALAPPDATA", "TEMP", "FONTCONFIG_PATH"];
  const own = { XDG_CONFIG_HOME: profile, TMPDIR: profile.length <= LONGEST_TEMPORARY ? profile : undefined };
  return { ...Object.fromEntries(kept.map((name) => [name, environmentVariable(name)])), ...own };
}
