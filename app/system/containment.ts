/** Where a path leads, and whether that is inside a folder. No path here need exist. */
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { absolute, entryAt, relativePath } from "./files.ts";

/** As many as Linux follows before it calls them a loop. */
const MOST_LINKS = 40;

/** By the paths as written: no link is followed. */
export function isInside(folder: string, path: string): boolean {
  const way = relativePath(folder, path);
  return !/^\.\.(\/|$)/.test(way) && !isAbsolute(way);
}

/** The way from `folder` to `path` as they are written, if it is at or under it. */
export function within(folder: string, path: string): string | undefined {
  return isInside(folder, path) ? relativePath(folder, path) : undefined;
}

/** `folder`, or the nearest one above it that holds all of `paths`. */
export function folderAround(folder: string, paths: readonly string[]): string {
  const isFound = folder === dirname(folder) || paths.every((path) => isInside(folder, path));
  return isFound ? folder : folderAround(dirname(folder), paths);
}

/** Where a write to `path` would land: links are followed before each `..`, dangling ones too. */
export function physicalPath(path: string): string {
  return follow(path).place;
}

/** For letting a path in. A link on the way that dangles or loops is refused, wherever it points. */
export function isReallyInside(folder: string, path: string): boolean {
  const realFolder = physicalPath(folder);
  return readingsOf(path).every(({ place, brokenLinks }) => brokenLinks === 0 && isInside(realFolder, place));
}

/** For keeping a path out: it is inside as it is written, or its links lead there. */
export function leadsInside(folder: string, path: string): boolean {
  const realFolder = physicalPath(folder);
  return isInside(folder, path) || readingsOf(path).some(({ place }) => isInside(realFolder, place));
}

interface Destination {
  readonly place: string;
  readonly brokenLinks: number;
}

/** A program may drop `link/..` before the system sees the path, or not. */
function readingsOf(path: string): Destination[] {
  return [follow(path), follow(absolute(path))];
}

function follow(path: string): Destination {
  let brokenLinks = 0;
  const placeOf = (written: string): string => {
    if (dirname(written) === written) return written;
    const folder = placeOf(dirname(written));
    const here = join(folder, basename(written));
    try {
      return Deno.realPathSync(here);
    } catch {
      if (brokenLinks === MOST_LINKS || !entryAt(here)?.isSymlink) return here;
      brokenLinks++;
      return placeOf(startingAt(folder, Deno.readLinkSync(here)));
    }
  };
  const place = placeOf(isAbsolute(path) ? path : startingAt(absolute("."), path));
  return { place, brokenLinks };
}

/** Unlike `resolve`, it keeps each `..`. */
function startingAt(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}
