/** Which files an acceptance is about. */
import picomatch from "picomatch";

/** As a path first, since a file may be named `[id].ts`. */
export function covers(files: string, path: string): boolean {
  const pattern = files.replace(/^\.\/|\/$/g, "") || ".";
  return pattern === "." || `${path}/`.startsWith(`${pattern}/`) ||
    picomatch.isMatch(path, pattern, { dot: true, nonegate: true });
}
