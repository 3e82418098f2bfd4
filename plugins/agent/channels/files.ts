/** The names of files that people send. */
import { extname } from "node:path";

const LONGEST_STEM = 50;

/** A plain name, with no folder, that is not among `taken`. */
export function freeName(given: string, taken: readonly string[]): string {
  const plain = given.normalize().split(/[\\/]/).at(-1)!.replace(/[\p{Cc}\p{Cf}:]/gu, "_").trim();
  const name = /^[. ]*$/.test(plain) ? "file" : plain;
  const ending = extname(name).slice(0, 12);
  const stem = [...name.slice(0, name.length - extname(name).length)].slice(0, LONGEST_STEM).join("");
  const known = new Set(taken.map((each) => each.toLowerCase()));
  let free = stem + ending;
  for (let copy = 2; known.has(free.toLowerCase()); copy++) free = `${stem}-${copy}${ending}`;
  return free;
}
