import { entryAt, shownPath } from "../../../app/system/files.ts";
import type { LineChild, Reply } from "../../../app/system/line_child.ts";
import type { Diagnostic } from "../../../core/diagnostic.ts";
import type { Case } from "../dataset.ts";
import { isMapping, parsedJson } from "../fields.ts";
import { messages } from "../messages.ts";
import { type Agent, type Answer, died, type Outcome, timedOut, TOO_LONG } from "./agent.ts";
import { startHost } from "./hosts.ts";

/** Imports may be slow where answers are quick. */
const LEAST_SECONDS_TO_LOAD = 20;
/** For its exit handlers. */
const SECONDS_TO_STOP = 1;

interface Heard {
  readonly outcome: Outcome;
  /** As the host timed it. */
  readonly milliseconds?: number;
}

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

  async answer(cases: readonly Case[], round: number): Promise<Answer[]> {
    const began = performance.now();
    const failure = this.#child?.isAlive ? undefined : await this.#load();
    const heard = failure
      ? [{ outcome: failure }]
      : await this.#ask(cases.map((each) => each.compactInput), this.seconds);
    const elapsed = Math.round(performance.now() - began);
    return heard.map(({ outcome, milliseconds = elapsed }: Heard, i) => ({
      case: cases[i],
      round,
      outcome,
      milliseconds,
    }));
  }

  async stop(): Promise<void> {
    await this.#child?.stop(SECONDS_TO_STOP);
  }

  async #load(): Promise<Outcome | undefined> {
    await this.stop();
    this.#child = startHost(this.path, this.entry);
    const [{ outcome: greeting }] = await this.#ask([], Math.max(this.seconds, LEAST_SECONDS_TO_LOAD));
    if (greeting.state === "sin_salida") return undefined;
    await this.stop();
    return greeting;
  }

  async #ask(requests: readonly string[], seconds: number): Promise<Heard[]> {
    const heard = (await this.#child!.askEach(requests, seconds)).map((reply) => heardIn(reply, seconds));
    const garbled = heard.indexOf(undefined);
    if (garbled < 0) return heard as Heard[];
    await this.#child!.stop();
    return [...heard.slice(0, garbled) as Heard[], { outcome: died("JSON", "") }];
  }
}

/** Nothing, if the line is not the host's JSON. */
function heardIn(reply: Reply, seconds: number): Heard | undefined {
  if (reply.kind === "ended") {
    return { outcome: died(reply.status.signal ?? `exit ${reply.status.code}`, reply.stderr) };
  }
  if (reply.kind !== "line") return { outcome: reply.kind === "timeout" ? timedOut(seconds) : TOO_LONG };
  const said = parsedJson(reply.text);
  if (!isMapping(said)) return undefined;
  const outcome: Outcome = "output" in said
    ? { state: "respondio", output: said.output }
    : { state: said.error ? "error" : "sin_salida", detail: String(said.error ?? "undefined") };
  return { outcome, milliseconds: Number(said.ms ?? 0) };
}
