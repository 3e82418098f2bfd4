/** A provider over HTTP: time-outs, retries, and failures told apart. */
import { setTimeout as pause } from "node:timers/promises";
import { parsedJson } from "../settings/json.ts";
import { isMapping } from "../settings/schemas.ts";
import { type ChatReply, type JsonObject, type Provider, ProviderError } from "./chat.ts";
import { type Embedder, unitVectors } from "./embeddings.ts";
import { keyHider } from "./keys.ts";
import { type Failure, messages } from "./messages.ts";
import { type Dialect, objectOf, objectsOf, replyOf, textOf } from "./wire.ts";

export interface Connection extends Pick<Provider, "name" | "model"> {
  readonly dialect: Dialect;
  readonly url: string;
  readonly key?: string;
  readonly seconds: number;
  readonly retries: number;
}

interface Setback {
  readonly failure: Failure;
  readonly detail: string;
  readonly headers?: Headers;
}

const PASSING: readonly Failure[] = ["rate_limit", "server", "network", "timeout"];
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
const SPENT = /insufficient_quota|spend_limit_reached/;
const TOO_LONG =
  /context_length_exceeded|prompt is too long|(maximum|exceeds the( \w+)?) context (length|size|window)/i;
const LONGEST_WAIT_MS = 60_000, LONGEST_TIMER = 2 ** 31 - 1, DETAIL_SHOWN = 400;

export function httpProvider(connection: Connection): Provider {
  const { name, model, dialect, url } = connection;
  const read = (body: JsonObject): ChatReply | undefined => {
    const said = dialect.reply(body);
    return said && replyOf({ ...said, text: keyHider()(said.text) }, textOf(body.model) || model);
  };
  return { name, model, url, chat: (request) => post(connection, dialect.body(model, request), read, request.signal) };
}

export function httpEmbedder(connection: Connection): Embedder {
  const { name, model } = connection;
  const url = connection.url.replace(/chat(\/completions)?$/, name === "ollama" ? "embed" : "embeddings");
  return {
    model,
    async embed(texts, signal) {
      const read = ({ embeddings, data }: JsonObject) =>
        unitVectors(embeddings ?? objectsOf(data).map(({ embedding }) => embedding), texts.length);
      return texts.length === 0 ? [] : await post({ ...connection, url }, { model, input: texts }, read, signal);
    },
  };
}

type Read<T> = (body: JsonObject) => T | undefined;

async function post<T extends object>(
  connection: Connection,
  body: JsonObject,
  read: Read<T>,
  signal?: AbortSignal,
): Promise<T> {
  const { name, dialect, url, retries } = connection, hide = keyHider();
  for (let tries = 1;; tries++) {
    const outcome = await attempt(connection, body, read, signal);
    if (!("failure" in outcome)) return outcome;
    const amended = outcome.failure === "request" ? dialect.amended?.(body, outcome.detail) : undefined;
    const wait = amended ? 0 : tries > retries ? undefined : waitBeforeRetry(outcome, tries);
    if (wait === undefined) {
      const detail = hide(outcome.detail).replace(/\s+/g, " ").trim().slice(0, DETAIL_SHOWN);
      const place = { name, url: hide(url), keyVariable: dialect.keyVariable };
      throw new ProviderError(outcome.failure, messages.failed(outcome.failure, place, detail, tries));
    }
    body = amended ?? body;
    // An abort cuts the wait short, and the next attempt reports it.
    await pause(wait, undefined, { signal }).catch(() => {});
  }
}

async function attempt<T>(
  connection: Connection,
  body: JsonObject,
  read: Read<T>,
  signal?: AbortSignal,
): Promise<T | Setback> {
  const { dialect, url, key, seconds } = connection;
  const deadline = AbortSignal.timeout(Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER));
  let response: Response, text: string;
  try {
    response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...dialect.headers(key) },
      body: JSON.stringify(body),
      // Following one would hand the key to whoever it names.
      redirect: "manual",
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    text = await response.text();
  } catch (error) {
    if (signal?.aborted) return { failure: "aborted", detail: "" };
    if (deadline.aborted) return { failure: "timeout", detail: `${seconds} s` };
    const { message, cause } = error as Error;
    return { failure: "network", detail: (cause instanceof Error ? cause.message : message).split(": ").at(-1)! };
  }
  return outcomeOf(read, response, text);
}

function outcomeOf<T>(
  read: Read<T>,
  { ok, status, headers }: Response,
  text: string,
): T | Setback {
  const body = objectOf(parsedJson(text));
  if (ok && !body.error) return read(body) ?? { failure: "malformed", detail: text };
  const complaint = textOf(isMapping(body.error) ? body.error.message : body.error ?? body.message) || text;
  return { failure: failureOf(status, text), detail: `HTTP ${status} ${complaint}`, headers };
}

function failureOf(status: number, text: string): Failure {
  if (SPENT.test(text)) return "quota";
  if (status === 400 && TOO_LONG.test(text)) return "context";
  // An error under a 200 struck after the reply had begun.
  return BY_STATUS[status] ?? (status >= 500 || status < 300 ? "server" : "request");
}

/** What the server asks for, else a doubling wait with jitter. Nothing, if trying again soon is of no use. */
function waitBeforeRetry({ failure, headers }: Setback, tries: number): number | undefined {
  const advice = headers?.get("x-should-retry"), after = headers?.get("retry-after") ?? "";
  if (advice ? advice !== "true" : !PASSING.includes(failure)) return undefined;
  const asked = [
    parseFloat(headers?.get("retry-after-ms") ?? ""),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find(Number.isFinite);
  if (asked === undefined) return Math.min(250 * 2 ** tries, 8000) * (1 - Math.random() / 4);
  return asked > LONGEST_WAIT_MS ? undefined : Math.max(asked, 0);
}
