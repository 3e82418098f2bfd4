import { dirname } from "node:path";

/** The outermost first. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === dirname(folder) ? [] : [...foldersAbove(folder), folder];
}
