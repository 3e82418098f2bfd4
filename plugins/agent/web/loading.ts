/** What the screens read from the server, kept up to date. */
import { useEffect, useReducer, useState } from "preact/hooks";
import type { AgentEvent } from "../events.ts";
import type { RunReply } from "../serve/wire.ts";
import { eventsOf, get, Refused } from "./api.ts";

const RETRY_MS = 1000;
const POLL_MS = 4000;

export interface Loaded<Reply> {
  /** The last that arrived, even if a later request failed. */
  readonly reply?: Reply;
  readonly error?: unknown;
}

/** Asks again whenever `path` or `version` changes. */
export function useLoaded<Reply>(path: string, version: unknown): Loaded<Reply> {
  const [loaded, setLoaded] = useState<Loaded<Reply>>({});
  useEffect(() => {
    const stale = new AbortController();
    get<Reply>(path, stale.signal).then(
      (reply) => setLoaded({ reply }),
      (error) => stale.signal.aborted || setLoaded(({ reply }) => ({ reply, error })),
    );
    return () => stale.abort();
  }, [path, version]);
  return loaded;
}

export function useCounter(): [count: number, advance: () => void] {
  return useReducer<number, void>((count) => count + 1, 0);
}

/** Other callers start runs too, so a page that is in view asks again now and then. */
export function usePulse(): [pulse: number, beat: () => void] {
  const [pulse, beat] = useCounter();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || beat(), POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return [pulse, beat];
}

export interface FollowedRun {
  readonly events: readonly AgentEvent[];
  /** Missing until the run is over. */
  readonly result?: RunReply;
  readonly refusal?: Refused;
}

/**
 * Follows a run to its end. A broken connection is resumed after the last event that arrived.
 * The verdict is worded by the server, so another language reads the run again.
 */
export function useRun(id: number, lang: string): FollowedRun {
  const [run, setRun] = useState<FollowedRun>({ events: [] });
  useEffect(() => {
    const left = new AbortController();
    follow(id, left.signal, setRun);
    return () => left.abort();
  }, [id, lang]);
  return run;
}

async function follow(id: number, signal: AbortSignal, show: (run: FollowedRun) => void): Promise<void> {
  let events: AgentEvent[] = [];
  while (!signal.aborted) {
    try {
      for await (const batch of eventsOf(id, events.length, signal)) {
        events = [...events, ...batch];
        show({ events });
      }
      const result = await get<RunReply>(`corridas/${id}`, signal);
      const hasAll = result.estado === "unfinished" || events.at(-1)?.type === "end";
      if (hasAll && result.estado !== "running") return show({ events, result });
    } catch (refusal) {
      // A gateway's error passes, as a lost connection does.
      if (refusal instanceof Refused && refusal.status <= 500) return show({ events, refusal });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
