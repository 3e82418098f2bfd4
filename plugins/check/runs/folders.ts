import { dirname } from "node:path";

/** The folders that hold it, the outermost first, without the root. */
export function holdersOf(path: string): string[] {
  const folder = dirname(path);
  return folder === dirname(folder) ? [] : [...holdersOf(folder), folder];
}
