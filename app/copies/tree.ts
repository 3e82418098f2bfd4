/** What of the user's folder goes into a copy. It is only ever read. */
import { accessSync, constants } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isInside, physicalPath } from "../system/containment.ts";
import { entriesIn, entryAt, relativePath } from "../system/files.ts";

export type Entry =
  | { readonly kind: "file" | "folder" }
  /** A file whose content is not, or is no longer, the one under the root. */
  | { readonly kind: "stored"; readonly mode: number; read(): Uint8Array }
  /** `to` is relative where it leads to another part of the tree, so that in a copy it leads to the copy. */
  | { readonly kind: "link"; readonly to: string; readonly isInstalled?: boolean };

export interface Tree {
  readonly root: string;
  /** By path from the root, a folder before what is in it. */
  readonly entries: ReadonlyMap<string, Entry>;
}

const LEFT_OUT =
  /^(\.(git|hg|svn|tox|nox|hypothesis|(pytest|mypy|ruff)_cache|stryker-tmp|coverage|DS_Store)|__pycache__|.*\.(pyc|tsbuildinfo)|\.oracle-.*\.tmp)$/;
const PACKAGE_CACHES = /^\.(cache|vite.*|tmp)$/;
const BUILD_CACHE = /(^|\/)(\.next\/cache|\.turbo|\.gradle|\.parcel-cache|htmlcov)$/;
/** Installed programs, and what may be a test's data. */
const NEVER_A_CACHE = /(^|\/)(node_modules|\.pixi|__pypackages__)(\/|$)|(^|\/)(_*fixtures?_*|testdata)\//;

/** Installed packages are linked to, not copied. `isLeftOut` is asked about each absolute path. */
export function readTree(root: string, isLeftOut: (path: string) => boolean = () => false): Tree {
  const entries = new Map<string, Entry>();
  const walk = (folder: string, holdsPackages: boolean): void => {
    for (const each of entriesIn(folder)) {
      const path = join(folder, each.name);
      if (LEFT_OUT.test(each.name) || (holdsPackages && PACKAGE_CACHES.test(each.name)) || isLeftOut(path)) continue;
      const entry = entryFor(root, path, each, holdsPackages);
      if (entry?.kind === "folder" && isCache(root, path)) continue;
      if (entry) entries.set(relativePath(root, path), entry);
      if (entry?.kind === "folder") walk(path, holdsPackages || each.name === "node_modules");
    }
  };
  walk(root, false);
  return { root, entries };
}

function isCache(root: string, folder: string): boolean {
  const path = relativePath(root, folder);
  if (NEVER_A_CACHE.test(path)) return false;
  if (BUILD_CACHE.test(path)) return true;
  // Cargo tags its output too, and without that it would build every dependency again.
  return !/(^|\/)target(\/|$)/.test(path) && entryAt(join(folder, "CACHEDIR.TAG")) !== undefined;
}

/** `node_modules` itself is a real folder, so that the caches which tools put in it stay in the copy. */
function entryFor(root: string, path: string, found: Deno.DirEntry, isPackage: boolean): Entry | undefined {
  if (found.isSymlink) return { kind: "link", to: linkTarget(root, path) };
  // What we may not read, the tests may not either.
  if (!isReadable(path)) return undefined;
  // A sandbox hides a file under a device, and its folder still lists it as a file.
  if (found.isFile) return entryAt(path)?.isFile ? { kind: "file" } : undefined;
  if (!found.isDirectory) return undefined;
  const isInstalled = isPackage
    ? !/^(@|\.bin$)/.test(basename(path))
    : ["pyvenv.cfg", "conda-meta"].some((name) => entryAt(join(path, name)));
  return isInstalled ? { kind: "link", to: path, isInstalled } : { kind: "folder" };
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

function linkTarget(root: string, path: string): string {
  const target = physicalPath(path);
  return isInside(root, target) ? relativePath(dirname(path), target) || "." : target;
}
