import { setTimeout } from "node:timers/promises";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** An abort ends the wait, and is left for the caller to see. */
export async function pause(seconds: number, signal: AbortSignal): Promise<void> {
  for (let left = seconds * 1000; left > 0 && !signal.aborted; left -= LONGEST_TIMER_MS) {
    await setTimeout(Math.min(left, LONGEST_TIMER_MS), undefined, { signal }).catch(() => {});
  }
}

/** Seconds to wait after that many failures in a row: a half, one, two, and so on up to a minute. */
export function backOff(failures: number): number {
  return Math.min(2 ** failures / 4, 60);
}
