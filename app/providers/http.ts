/** What the libraries' requests go through: the key, time-outs, retries, and failures told apart. */
import { setTimeout as pause } from "node:timers/promises";
import { parsedJson } from "../settings/json.ts";
import { isMapping } from "../settings/schemas.ts";
import { ProviderError } from "./chat.ts";
import { type Connection, PATHS } from "./connection.ts";
import { keyHider } from "./keys.ts";
import { type Failure, messages } from "./messages.ts";
import { objectOf, textOf } from "./wire.ts";

/** A failed try. */
export class Setback extends Error {
  /** The server's words, with no key in them. */
  readonly detail: string;
  tries = 1;

  constructor(readonly failure: Failure, detail: string, readonly headers?: Headers) {
    super(failure);
    this.detail = keyHider()(detail).replace(/\s+/g, " ").trim();
  }
}

const PASSING: readonly Failure[] = ["rate_limit", "server", "network", "timeout", "invalid"];
const BY_STATUS: Readonly<Record<number, Failure>> = {
  401: "auth",
  402: "quota",
  403: "auth",
  404: "not_found",
  408: "timeout",
  409: "server",
  413: "context",
  429: "rate_limit",
};
/** Servers disagree on the status of these. */
const BY_WORDING: readonly (readonly [RegExp, Failure])[] = [
  [/insufficient_quota|spend_limit_reached|credit balance is too low/, "quota"],
  [/API_KEY_INVALID|API key not valid/, "auth"],
  [/error parsing tool call|failed to parse (tool call|input at)|XML syntax error/i, "invalid"],
  [/tool_use_failed|json_validate_failed/, "invalid"],
  [/requires --jinja|Unsupported param|support tool use|only supported in v1\/responses/, "request"],
];
const TOO_LONG =
  /context_length_exceeded|prompt is too long|(maximum|exceeds the( \w+)?) context (length|size|window)|input token count/i;
const LONGEST_WAIT_MS = 60_000;
const LONGEST_TIMER = 2 ** 31 - 1;

/** A library's work, done with the `fetch` that it is handed. */
type Work<T> = (send: typeof fetch) => PromiseLike<T>;

/** Tries again after a passing failure. Rejects with a `Setback`. */
export async function persist<T>(connection: Connection, signal: AbortSignal | undefined, work: Work<T>): Promise<T> {
  for (let tries = 1;; tries++) {
    let answer: string | undefined;
    try {
      return await work(async (url, init) => {
        answer = await post(connection, String(url), init, signal);
        return new Response(answer, { headers: { "content-type": "application/json" } });
      });
    } catch (error) {
      // The library's own errors quote the whole request.
      const own = answer === undefined ? new Setback("request", String(error)) : new Setback("malformed", answer);
      const setback = error instanceof Setback ? error : own;
      const wait = tries > connection.retries ? undefined : waitBeforeRetry(setback, tries);
      if (wait === undefined) throw Object.assign(setback, { tries });
      // An abort cuts the wait short, and the next try reports it.
      await pause(wait, undefined, { signal }).catch(() => {});
    }
  }
}

export function providerError(connection: Connection, setback: Setback, path = PATHS[connection.api]): ProviderError {
  const { name, base, keyVariable } = connection;
  const { failure, detail, tries } = setback;
  const place = { name, url: keyHider()(base + path), keyVariable };
  return new ProviderError(failure, messages.failed(failure, place, detail, tries), detail);
}

/** The text of a reply that is no error. */
async function post(connection: Connection, url: string, init: RequestInit = {}, signal?: AbortSignal) {
  const { seconds } = connection;
  const deadline = AbortSignal.timeout(Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER));
  let response: Response;
  let text: string;
  try {
    response = await fetch(url, {
      method: init.method ?? "POST",
      headers: withKey(connection, init.headers),
      body: init.body,
      // Following one would hand the key to whoever it names.
      redirect: "manual",
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    text = await response.text();
  } catch (error) {
    if (signal?.aborted) throw new Setback("aborted", "");
    if (deadline.aborted) throw new Setback("timeout", `${seconds} s`);
    const { message, cause } = error as Error;
    throw new Setback("network", (cause instanceof Error ? cause.message : message).split(": ").at(-1)!);
  }
  // Gemini puts its error in a list.
  const { error, message } = objectOf([parsedJson(text)].flat()[0]);
  if (response.ok && !error) return text;
  const complaint = textOf(isMapping(error) ? error.message : error ?? message) || text;
  throw new Setback(failureOf(response.status, text), `HTTP ${response.status} ${complaint}`, response.headers);
}

/** The libraries are never given the key, and some write a header for it all the same. */
function withKey({ api, key }: Connection, given: HeadersInit | undefined): Headers {
  const headers = new Headers(given);
  const [name, value] = api === "messages" ? ["x-api-key", `${key}`] : ["authorization", `Bearer ${key}`];
  if (key) headers.set(name, value);
  else headers.delete(name);
  return headers;
}

function failureOf(status: number, text: string): Failure {
  if (status === 400 && TOO_LONG.test(text)) return "context";
  // An error under a 200 struck after the reply had begun.
  const byStatus = BY_STATUS[status] ?? (status >= 500 || status < 300 ? "server" : "request");
  return BY_WORDING.find(([wording]) => wording.test(text))?.[1] ?? byStatus;
}

/** What the server asks for, else a doubling wait with jitter. Nothing, if trying again soon is of no use. */
function waitBeforeRetry({ failure, headers }: Setback, tries: number): number | undefined {
  const advice = headers?.get("x-should-retry");
  if (advice ? advice !== "true" : !PASSING.includes(failure)) return undefined;
  if (failure === "invalid") return 0;
  const after = headers?.get("retry-after") ?? "";
  const asked = [
    parseFloat(headers?.get("retry-after-ms") ?? ""),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find(Number.isFinite);
  if (asked === undefined) return Math.min(250 * 2 ** tries, 8000) * (1 - Math.random() / 4);
  return asked > LONGEST_WAIT_MS ? undefined : Math.max(asked, 0);
}
