/** `--webhook`: one POST when a run ends. Its address is a credential, so only its host is ever shown. */
import { type InputOf, misuse } from "../../../../app/plugin/params.ts";
import type { Context } from "../../../../app/plugin/plugin.ts";
import { withholdSecret } from "../../../../app/providers/mod.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { objectIn } from "../../loose.ts";
import type { RunResult } from "../../service/result.ts";
import type { WEBHOOK } from "../input.ts";
import { SECRET_VARIABLES, takeSecrets } from "../secrets.ts";
import { networkCause, shownCause } from "../trouble.ts";
import { backOff, pause } from "../waiting.ts";
import { messages } from "./messages.ts";
import { payloadOf } from "./shapes.ts";

/** Rejects with a `Fault` if the result was not taken. */
export type Webhook = (result: RunResult) => Promise<void>;

interface Setback {
  readonly cause: string;
  readonly status?: number;
  /** The seconds that the server asked us to wait. */
  readonly wait?: number;
}

const MOST_TRIES = 5;
const REPLY_MS = 15_000;
const LONGEST_WAIT = 120;

/** Call it before the run service opens, so that a bad address costs no run. */
export function webhookOf(
  input: InputOf<typeof WEBHOOK>,
  { lang, signal }: Pick<Context, "lang" | "signal">,
): Webhook | undefined {
  const fromEnvironment = takeSecrets().webhook;
  const address = input.webhook?.trim() ?? fromEnvironment;
  if (address === undefined) return input.shape ? misuse(messages.shapeAlone()) : undefined;
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) misuse(messages.badUrl());
  withholdSecret(SECRET_VARIABLES.webhook[0], address);
  const shape = input.shape ?? "moyter";
  return async (result) => {
    const body = JSON.stringify(payloadOf(shape, result, lang));
    for (let tries = 1;; tries++) {
      const setback = await post(url, body);
      if (!setback) return;
      const wait = setback.wait ?? backOff(tries);
      if (!mayPass(setback) || tries === MOST_TRIES || wait > LONGEST_WAIT || signal.aborted) {
        throw new Fault(messages.refused(url.host, setback.cause, tries, setback.status === 400 ? shape : undefined));
      }
      await pause(wait, signal);
    }
  };
}

function mayPass({ status }: Setback): boolean {
  return status === undefined || status === 408 || status === 429 || status >= 500;
}

async function post(url: URL, body: string): Promise<Setback | undefined> {
  try {
    const response = await fetch(url.origin + url.pathname + url.search, {
      method: "POST",
      headers: { "content-type": "application/json; charset=utf-8", ...credentialsOf(url) },
      body,
      // Following one would hand the report to whoever it names.
      redirect: "manual",
      signal: AbortSignal.timeout(REPLY_MS),
    });
    if (response.ok) {
      await response.body?.cancel();
      return undefined;
    }
    const text = await response.text();
    const cause = shownCause(`HTTP ${response.status} ${withoutAddress(text, url)}`);
    return { status: response.status, cause, wait: waitAsked(response.headers, text) };
  } catch (error) {
    return { cause: withoutAddress(networkCause(error), url) };
  }
}

function credentialsOf({ username, password }: URL): Record<string, string> {
  if (username === "") return {};
  // Unlike `decodeURIComponent`, it gives the bytes that `btoa` needs, and takes a lone % as it is.
  return { authorization: `Basic ${btoa(unescape(`${username}:${password}`))}` };
}

/** An error page often repeats the path that was asked for. */
function withoutAddress(text: string, { pathname, searchParams }: URL): string {
  const parts = [...pathname.split("/"), ...searchParams.values()].filter((part) => part.length >= 8);
  return parts.reduce((hidden, part) => hidden.replaceAll(part, "…"), text);
}

/** `Retry-After` is seconds or a date. Discord gives the seconds in the body too, with their fraction. */
function waitAsked(headers: Headers, text: string): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const asked = [parseFloat(after), (Date.parse(after) - Date.now()) / 1000, Number(objectIn(text)?.retry_after)];
  return asked.find(Number.isFinite);
}
