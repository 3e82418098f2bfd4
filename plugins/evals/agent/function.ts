import { entryAt, shownPath } from "../../../app/system/files.ts";
import type { Diagnostic } from "../../../core/diagnostic.ts";
import type { Case } from "../dataset.ts";
import { messages } from "../messages.ts";
import type { Agent, Outcome } from "./agent.ts";
import { Child } from "./child.ts";
import { hostFor } from "./hosts.ts";

/** Imports may be slow where answers are quick. */
const LEAST_SECONDS_TO_LOAD = 20;

/** A Python or TypeScript function. Its module is loaded once, and again only after a crash or a time-out. */
export class FunctionAgent implements Agent {
  #child?: Child;

  constructor(readonly path: string, readonly entry: string, readonly seconds: number) {}

  async start(): Promise<Diagnostic | undefined> {
    const file = shownPath(this.path);
    if (!entryAt(this.path, true)?.isFile) return messages.noTarget(file);
    const failure = await this.#load();
    return failure && { ...messages.agentDoesNotLoad("detail" in failure ? failure.detail : ""), file };
  }

  async answer({ input }: Case): Promise<Outcome> {
    const failure = this.#child?.isAlive ? undefined : await this.#load();
    return failure ?? await this.#child!.reply(this.seconds, input);
  }

  async stop(): Promise<void> {
    await this.#child?.stop();
  }

  async #load(): Promise<Outcome | undefined> {
    await this.stop();
    this.#child = new Child(hostFor(this.path, this.entry));
    const greeting = await this.#child.reply(Math.max(this.seconds, LEAST_SECONDS_TO_LOAD));
    if (greeting.state === "sin_salida") return undefined;
    await this.stop();
    return greeting;
  }
}
