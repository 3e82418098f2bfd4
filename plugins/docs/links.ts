/** Where a link leads on the disk. */
import { basename, dirname } from "node:path";
import { entryAt } from "../../app/system/files.ts";

/** Undefined for a link to another site. `file` is empty for one to the same page. */
export function placeOf(target: string): { file: string; anchor: string } | undefined {
  if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(target)) return undefined;
  const [, file, anchor = ""] = /^([^?#]*)[^#]*(?:#(.*))?$/s.exec(target)!;
  return { file: decoded(file), anchor: decoded(anchor) };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** In this very letter case, as a web server wants it, whatever the disk forgives. */
export function exists(path: string): boolean {
  if (!entryAt(path, true)) return false;
  return Deno.build.os === "linux" || path === dirname(path) ||
    [...Deno.readDirSync(dirname(path))].some(({ name }) => name === basename(path));
}
