import { dayNumber } from "../../core/dates.ts";
import { environmentVariable } from "./environment.ts";

/** In UTC, as YYYY-MM-DD. `ORACLE_HOY` or `ORACLE_TODAY` pins it, so that a run can be repeated on another day. */
export function today(): string {
  const pinned = environmentVariable("ORACLE_HOY") ?? environmentVariable("ORACLE_TODAY");
  return pinned !== undefined && dayNumber(pinned) !== undefined ? pinned : new Date().toISOString().slice(0, 10);
}

export function nowUtc(): string {
  return new Date().toISOString().replace(/\.\d+/, "");
}
