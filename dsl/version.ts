import { Fault } from "../core/diagnostic.ts";
import { displayed } from "../core/display.ts";
import type { Json } from "../core/value.ts";
import { ALGEBRA_VERSION, SYNTAX_VERSION } from "../core/vocabulary.ts";
import { messages } from "./messages.ts";

/** Refuses a request for a version that we do not implement. Every 0.x spelling is still read. */
export function checkVersion(kind: "algebra" | "sintaxis", asked: Json): void {
  const ours = kind === "algebra" ? ALGEBRA_VERSION : SYNTAX_VERSION;
  const [ourMajor, ourMinor] = ours.split(".").map(Number);
  const parts = typeof asked === "string" ? /^(0|[1-9]\d*)\.(0|[1-9]\d*)$/.exec(asked) : null;
  const major = Number(parts?.[1]), minor = Number(parts?.[2]);
  if ((major === ourMajor && minor <= ourMinor) || (kind === "sintaxis" && major === 0)) return;
  throw new Fault(messages.version(kind, displayed(asked), ours));
}
