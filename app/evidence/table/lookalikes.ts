/** A cell may spell a text with no-break spaces, or with its accents apart from their letters, and look no different. */
import type { Markers } from "./markers.ts";

function plainSpelling(text: string): string {
  return text.normalize("NFC").replace(/[\u00a0\u202f]/g, " ");
}

/** Whether a cell could look like one of the texts that measures compare its column with, and not be it. */
export function hasLookalikes({ values }: Markers): boolean {
  return [...values].some((text) => /[^!-~]/.test(text));
}

/** The compared text that `cell` looks like, or else `cell`. */
export function asCompared(cell: string, { values }: Markers): string {
  const plain = plainSpelling(cell);
  return values.has(plain) && !values.has(cell) ? plain : cell;
}
