/** Nothing, for a file that is gone or is not ours to read. */
export function textOrNothing(path: string): string {
  try {
    return Deno.readTextFileSync(path);
  } catch {
    return "";
  }
}
