/** The secrets of a text whose format is not known, a line at a time. */
import type { Match, Setting } from "./model.ts";
import { privateKeyAt, tokensIn } from "./tokens.ts";
import { continuedIn, writtenIn } from "./written.ts";

/** Lines count from 1. With `wanted`, other lines are searched only for a key's header, which a new key leaves in place. */
export function* matchesInLines(
  lines: readonly string[],
  setting: Setting,
  wanted?: ReadonlySet<number>,
): Iterable<Match> {
  for (const [at, text] of lines.entries()) {
    yield* privateKeyAt(lines, at);
    if (wanted?.has(at + 1) === false) continue;
    yield* tokensIn(text, at + 1);
    yield* writtenIn(text, at + 1, setting);
    if (at > 0) yield* continuedIn(lines[at - 1], text, at + 1, setting);
  }
}
