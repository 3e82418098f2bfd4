/** One tab, whose every request is answered by us or refused. */
import { Fault, type Message } from "../../../../core/diagnostic.ts";
import { type Members, oneLine } from "../../loose.ts";
import type { Chromium } from "./chromium.ts";
import { messages, replies } from "./messages.ts";
import type { Origin } from "./source.ts";

/** However short the wait for an element, a busy machine gets this long to load a page, and to answer. */
const LEAST_TO_LOAD_MS = 30_000;
const LEAST_TO_ANSWER_MS = 5000;
const MOST_PROBLEMS = 10;
/** A page has its data once it asks for nothing in this long. One that never stops asking is taken as it is. */
const QUIET_MS = 100;
const MOST_QUIET_WAITS = 20;
/** The page's own time that passes after the last step, and how much of ours that may take. */
const AHEAD_MS = 5000;
const MOST_TO_RUN_AHEAD_MS = 3000;

interface RemoteValue {
  readonly value?: unknown;
  readonly description?: string;
  readonly unserializableValue?: string;
}

interface ExceptionDetails {
  readonly text: string;
  readonly exception?: RemoteValue;
  readonly url?: string;
  readonly lineNumber: number;
}

interface PausedRequest {
  readonly requestId: string;
  readonly request: { readonly url: string; readonly method: string };
}

export type Evaluation = { readonly value: unknown } | { readonly error: string };

const described = ({ value, description }: RemoteValue): string => String(value ?? description);

function errorText({ text, exception }: ExceptionDetails): string {
  return oneLine(exception ? described(exception).split(/\n\s+at /)[0] : text, 300);
}

export class Page {
  /** Errors of its scripts, and what it asked for in vain. Any of them fails the verification. */
  readonly problems: Message[] = [];
  /** One of them is an error that nothing caught. */
  hasThrown = false;
  #session = "";
  #requests = 0;
  #loaded: () => void = () => {};

  constructor(private readonly browser: Chromium, private readonly source: Origin, readonly patienceMs: number) {}

  async open(): Promise<void> {
    const { browser } = this;
    this.#listen();
    await this.#load(
      async () => {
        // On the browser itself, so that it covers workers, frames and new windows.
        await browser.send("Fetch.enable");
        await browser.send("Browser.setDownloadBehavior", { behavior: "deny" });
        const { targetId } = await browser.send<Members>("Target.createTarget", { url: "about:blank" });
        const attached = await browser.send<{ sessionId: string }>("Target.attachToTarget", {
          targetId,
          flatten: true,
        });
        this.#session = attached.sessionId;
        const domains = ["Page", "Runtime", "Log", "Inspector"];
        await browser.send("Emulation.setFocusEmulationEnabled", { enabled: true }, this.#session);
        await Promise.all(domains.map((domain) => browser.send(`${domain}.enable`, {}, this.#session)));
      },
      "Page.navigate",
      { url: this.source.url },
    );
  }

  reload(): Promise<void> {
    return this.#load(() => Promise.resolve(), "Page.reload");
  }

  #load(prepare: () => Promise<void>, command: string, params: Members = {}): Promise<void> {
    const loading = prepare().then(async () => {
      const loaded = new Promise<void>((resolve) => this.#loaded = resolve);
      const { errorText } = await this.browser.send<{ errorText?: string }>(command, params, this.#session);
      if (errorText) throw new Fault(messages.browserSays(errorText));
      await loaded;
      await this.#quiet();
    });
    return this.#within(Math.max(this.patienceMs, LEAST_TO_LOAD_MS), loading);
  }

  async #quiet(): Promise<void> {
    for (let waits = 0; waits < MOST_QUIET_WAITS; waits++) {
      const before = this.#requests;
      await this.pause(QUIET_MS);
      if (this.#requests === before) return;
    }
  }

  /** Runs the timers that are pending, without waiting for them, to see their errors. No step can follow. */
  async runAhead(): Promise<void> {
    const ran = new Promise<void>((resolve) => this.browser.on("Emulation.virtualTimeBudgetExpired", () => resolve()));
    // A click may have begun to load another page, and a frame may be still to be drawn.
    await this.pause(QUIET_MS);
    await this.send("Emulation.setVirtualTimePolicy", { policy: "pauseIfNetworkFetchesPending", budget: AHEAD_MS });
    await this.#until(MOST_TO_RUN_AHEAD_MS, ran, () => {});
  }

  #listen(): void {
    const { browser } = this;
    browser.on("Fetch.requestPaused", (paused: PausedRequest) => this.#answer(paused));
    browser.on("Page.loadEventFired", () => this.#loaded());
    browser.on("Inspector.targetCrashed", () => browser.fail(new Fault(messages.crashed())));
    browser.on(
      "Page.javascriptDialogOpening",
      () => browser.send("Page.handleJavaScriptDialog", { accept: true }, this.#session),
    );
    browser.on("Runtime.exceptionThrown", ({ exceptionDetails: details }: { exceptionDetails: ExceptionDetails }) => {
      this.hasThrown = true;
      const file = URL.parse(details.url ?? "")?.pathname;
      this.#note(replies.scriptError(errorText(details) + (file ? ` (${file}:${details.lineNumber + 1})` : "")));
    });
    browser.on("Runtime.consoleAPICalled", ({ type, args }: { type: string; args: RemoteValue[] }) => {
      const isError = type === "error" || type === "assert";
      if (isError) this.#note(replies.scriptError(oneLine(args.map(described).join(" "), 300)));
    });
    browser.on("Log.entryAdded", ({ entry }: { entry: { level: string; text: string } }) => {
      // A request that failed is noted where it is answered, with its cause.
      const isNew = entry.level === "error" && !entry.text.startsWith("Failed to load resource");
      if (isNew) this.#note(replies.scriptError(oneLine(entry.text, 300)));
    });
  }

  #note(problem: Message): void {
    const isKnown = this.problems.some(({ en }) => en === problem.en);
    if (!isKnown && this.problems.length < MOST_PROBLEMS) this.problems.push(problem);
  }

  async #answer({ requestId, request }: PausedRequest): Promise<void> {
    this.#requests++;
    const url = new URL(request.url);
    if (url.origin !== new URL(this.source.url).origin) {
      this.#note(replies.blocked(oneLine(request.url, 200)));
      await this.browser.send("Fetch.failRequest", { requestId, errorReason: "InternetDisconnected" });
      return;
    }
    const { status, headers, body } = await this.source.answer(url, request.method);
    // The browser asks for an icon on its own.
    if (status >= 400 && url.pathname !== "/favicon.ico") {
      this.#note(replies.notFound(oneLine(`${request.method} ${url.pathname}`, 200)));
    }
    const responseHeaders = Object.entries(headers).map(([name, value]) => ({ name, value }));
    const response = { requestId, responseCode: status, responseHeaders, body: body.toBase64() };
    await this.browser.send("Fetch.fulfillRequest", response);
  }

  /** A tab that another has come in front of takes no input. */
  async input(method: string, params: Members): Promise<void> {
    await this.send("Page.bringToFront", {});
    await this.send(`Input.${method}`, params);
  }

  send<Result>(method: string, params: Members): Promise<Result> {
    const limit = Math.max(this.patienceMs, LEAST_TO_ANSWER_MS);
    return this.#within(limit, this.browser.send<Result>(method, params, this.#session));
  }

  /** A promise is awaited. */
  async evaluate(expression: string): Promise<Evaluation> {
    const { result, exceptionDetails } = await this.send<{ result: RemoteValue; exceptionDetails?: ExceptionDetails }>(
      "Runtime.evaluate",
      { expression, returnByValue: true, awaitPromise: true },
    );
    if (exceptionDetails) return { error: errorText(exceptionDetails) };
    const { value, unserializableValue: special } = result;
    return { value: special === undefined ? value : Number(special.replace(/n$/, "")) };
  }

  async pause(milliseconds: number): Promise<void> {
    await this.#until(milliseconds, new Promise(() => {}), () => {});
  }

  #within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
    return this.#until(milliseconds, work, () => {
      throw new Fault(messages.noAnswer(milliseconds / 1000));
    });
  }

  async #until<T>(milliseconds: number, work: Promise<T>, otherwise: () => T): Promise<T> {
    const { promise: timeIsUp, resolve } = Promise.withResolvers();
    const timer = setTimeout(resolve, milliseconds);
    try {
      return await Promise.race([work, this.browser.failure, timeIsUp.then(otherwise)]);
    } finally {
      clearTimeout(timer);
    }
  }
}
