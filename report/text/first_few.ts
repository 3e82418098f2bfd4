import { joined } from "../messages.ts";
import type { TextLine } from "../model.ts";
import { briefWords } from "./brief_messages.ts";

const ALIKE_SHOWN = 10;

/** The lines of the first things of one kind, and a count of the rest. */
export function* firstFew(things: ReadonlyArray<Iterable<TextLine>>, most = ALIKE_SHOWN): Iterable<TextLine> {
  for (const lines of things.slice(0, most)) yield* lines;
  if (things.length > most) yield joined("  ", briefWords.more(things.length - most));
}
