import { entryAt, shownPath } from "../../../app/system/files.ts";
import type { LineChild } from "../../../app/system/line_child.ts";
import type { Diagnostic } from "../../../core/diagnostic.ts";
import type { Case } from "../dataset.ts";
import { isMapping, parsedJson } from "../fields.ts";
import { messages } from "../messages.ts";
import { type Agent, died, type Outcome, timedOut, TOO_LONG } from "./agent.ts";
import { startHost } from "./hosts.ts";

/** Imports may be slow where answers are quick. */
const LEAST_SECONDS_TO_LOAD = 20;
/** For its exit handlers. */
const SECONDS_TO_STOP = 1;

/** A Python or TypeScript function. Its module is loaded once, and again only after a crash or a time-out. */
export class FunctionAgent implements Agent {
  #child?: LineChild;

  constructor(readonly path: string, readonly entry: string, readonly seconds: number) {}

  async start(): Promise<Diagnostic | undefined> {
    const file = shownPath(this.path);
    if (!entryAt(this.path, true)?.isFile) return messages.noTarget(file);
    const failure = await this.#load();
    return failure && { ...messages.agentDoesNotLoad("detail" in failure ? failure.detail : ""), file };
  }

  async answer({ input }: Case): Promise<Outcome> {
    const failure = this.#child?.isAlive ? undefined : await this.#load();
    return failure ?? await this.#ask(input, this.seconds);
  }

  async stop(): Promise<void> {
    await this.#child?.stop(SECONDS_TO_STOP);
  }

  async #load(): Promise<Outcome | undefined> {
    await this.stop();
    this.#child = startHost(this.path, this.entry);
    const greeting = await this.#ask(undefined, Math.max(this.seconds, LEAST_SECONDS_TO_LOAD));
    if (greeting.state === "sin_salida") return undefined;
    await this.stop();
    return greeting;
  }

  async #ask(request: string | undefined, seconds: number): Promise<Outcome> {
    const reply = await this.#child!.ask(request, seconds);
    if (reply.kind === "ended") return died(reply.status.signal ?? `exit ${reply.status.code}`, reply.stderr);
    if (reply.kind !== "line") return reply.kind === "timeout" ? timedOut(seconds) : TOO_LONG;
    const said = parsedJson(reply.text);
    if (!isMapping(said)) {
      await this.#child!.stop();
      return died("JSON", "");
    }
    if ("output" in said) return { state: "respondio", output: said.output };
    return { state: said.error ? "error" : "sin_salida", detail: String(said.error ?? "undefined") };
  }
}
