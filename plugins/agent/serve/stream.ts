/** A run's events, as server-sent events whose id is their `seq`. */
import { streamSSE } from "hono/streaming";
import { countIn, type Exchange } from "./http.ts";
import type { FoundRun } from "./runs.ts";

/** A model may think for minutes, and a proxy drops a silent connection. */
const HEARTBEAT_MS = 15_000;

export function eventStream(exchange: Exchange, { events, live }: FoundRun): Response {
  const { req } = exchange;
  const after = countIn("Last-Event-ID", req.header("last-event-id")) ?? countIn("desde", req.query("desde")) ?? 0;
  // This status tells an EventSource to stop reconnecting.
  if (!live && after >= events.length) return new Response(null, { status: 204 });
  exchange.header("x-accel-buffering", "no");
  return streamSSE(exchange, async (stream) => {
    const beat = () => stream.write(":\n\n");
    const heartbeat = setInterval(beat, HEARTBEAT_MS);
    try {
      await beat();
      for await (const event of live?.follow(after) ?? events.slice(after)) {
        if (stream.aborted) break;
        await stream.writeSSE({ id: String(event.seq), data: JSON.stringify(event) });
      }
    } finally {
      clearInterval(heartbeat);
    }
  });
}
