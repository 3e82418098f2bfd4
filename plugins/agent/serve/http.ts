/** What every route shares: the caller's language, replies in JSON, and refusals. */
import type { Context as HonoContext } from "hono";
import { Fault, type Lang, type Message } from "../../../core/diagnostic.ts";
import { faultText } from "../tools/perform.ts";
import { refusals } from "./messages.ts";

export type Variables = { Variables: { lang: Lang } };
export type Exchange = HonoContext<Variables>;

export class HttpError extends Error {
  constructor(readonly status: number, readonly text: Message) {
    super(text.en);
  }
}

export function jsonReply(body: object, status = 200, headers: Record<string, string> = {}): Response {
  const type = "application/json; charset=utf-8";
  return new Response(JSON.stringify(body), { status, headers: { "content-type": type, ...headers } });
}

/** A `Fault` of `work` is the caller's mistake, and gets this status. */
export function refusingWith<T>(status: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Fault ? new HttpError(status, faultText(error)) : error;
  }
}

export function countIn(name: string, written: string | undefined): number | undefined {
  if (!written) return undefined;
  if (!/^\d{1,15}$/.test(written)) throw new HttpError(400, refusals.notCount(name));
  return Number(written);
}
