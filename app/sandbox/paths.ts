import { join } from "node:path";

/** Nothing, for a file that is gone or is not ours to read. */
export function textOrNothing(path: string): string {
  try {
    return Deno.readTextFileSync(path);
  } catch {
    return "";
  }
}

/** Sandboxed code may leave folders that their owner cannot enter. */
export function removeTree(folder: string): void {
  const open = (path: string): void => {
    Deno.chmodSync(path, 0o700);
    for (const entry of Deno.readDirSync(path)) if (entry.isDirectory) open(join(path, entry.name));
  };
  try {
    Deno.removeSync(folder, { recursive: true });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return;
    open(folder);
    Deno.removeSync(folder, { recursive: true });
  }
}
