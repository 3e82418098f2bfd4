/** The page's calls to the server. Its credential goes in a header, never a cookie, so no other site can borrow it. */
import type { AgentEvent } from "../events.ts";
import { recall, remember } from "./storage.ts";

export class Refused extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

/** Fired on the window when the page signs in or out. */
export const SESSION_CHANGED = "session";

export function isSignedIn(): boolean {
  return recall("session") !== undefined;
}

function keepSession(session: string | undefined): void {
  remember("session", session);
  dispatchEvent(new Event(SESSION_CHANGED));
}

export function signOut(): void {
  keepSession(undefined);
}

/** `secret` is the token, or the key of the printed link. Neither is kept. */
export async function signIn(secret: string): Promise<void> {
  if (/[^\x20-\x7e]/.test(secret)) throw new Refused(401, "");
  const { sesion } = await (await send("sesion", secret, { method: "POST" })).json();
  keepSession(sesion);
}

async function send(path: string, credential: string, init: RequestInit): Promise<Response> {
  const url = new URL(path.replace(/^\//, ""), location.href);
  url.searchParams.set("idioma", document.documentElement.lang);
  const response = await fetch(url, { ...init, headers: { authorization: `Bearer ${credential}` } });
  if (response.ok) return response;
  const { error = response.statusText } = await response.json().catch(() => ({}));
  throw new Refused(response.status, error);
}

async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const session = recall("session");
  try {
    return await send(path, session ?? "", init);
  } catch (error) {
    const isExpired = error instanceof Refused && error.status === 401 && recall("session") === session;
    if (isExpired) signOut();
    throw error;
  }
}

export async function get<Reply>(path: string, signal?: AbortSignal): Promise<Reply> {
  return await (await request(path, { signal })).json();
}

export async function post<Reply>(path: string, body?: BodyInit): Promise<Reply> {
  return await (await request(path, { method: "POST", body })).json();
}

/** The events above `after`, in the batches in which they arrive, until the stream closes. */
export async function* eventsOf(id: number, after: number, signal: AbortSignal): AsyncGenerator<AgentEvent[]> {
  const { body } = await request(`corridas/${id}/eventos?desde=${after}`, { signal });
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop()!;
    yield lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice("data:".length)));
  }
}

/** A blob has the page's origin, so it never gets a type that a browser would run. */
export async function artifactUrl(path: string, type: "application/octet-stream" | `image/${string}`): Promise<string> {
  return URL.createObjectURL(new Blob([await (await request(path)).arrayBuffer()], { type }));
}

/** `otherwise` is for a failure that the server did not word. */
export function complaintOf(error: unknown, otherwise: string): string {
  return error instanceof Refused && error.message !== "" ? sentence(error.message) : otherwise;
}

/** The server's messages start in lower case. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
