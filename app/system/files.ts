import { isAbsolute, relative, resolve, sep } from "node:path";
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import type { SourceText } from "../../dsl/document.ts";
import { callRoot } from "./call.ts";
import { decodeText } from "./encoding.ts";
import { messages } from "./messages.ts";

/** What the operating system said of `path`, as a fault that a person can act on. */
export function fileFault(error: unknown, path: string): unknown {
  const file = shownPath(path);
  if (error instanceof Fault) return new Fault(error.diagnostics.map((each) => ({ ...each, file: each.file ?? file })));
  if (!(error instanceof Error)) return error;
  const known: Record<string, () => Diagnostic> = {
    NotFound: () => messages.notFound(file),
    IsADirectory: () => messages.isFolder(file),
    NotADirectory: () => messages.notFolder(file),
    AlreadyExists: () => messages.exists(file),
    PermissionDenied: () => messages.denied(file),
    NotCapable: () => messages.notGranted(file, error.message),
  };
  if (Object.hasOwn(known, error.name)) return new Fault(known[error.name]());
  if (isDiskFull(error)) return new Fault(messages.diskFull(file));
  return isOfTheSystem(error) ? new Fault(messages.failed(file, error.message.replace(/\).*/s, ")"))) : error;
}

/** The operating system refused something, so it is no bug of ours. */
export function isOfTheSystem(error: unknown): boolean {
  return error instanceof Error && /\(os error \d+\)/.test(error.message);
}

/** As Linux, macOS, Windows and SQLite say it. */
export function isDiskFull({ message }: Error): boolean {
  return /^(No space left|Dis[ck] quota exceeded|There is not enough space|database or disk is full)/.test(message);
}

export function usingFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileFault(error, path);
  }
}

/** From the call's root if it is inside it, with `/` on every system. */
export function shownPath(path: string): string {
  if (!isAbsolute(path)) return path;
  const root = callRoot() + sep;
  return (path.startsWith(root) ? path.slice(root.length) : path).replaceAll(sep, "/");
}

/** Left to find the current folder itself, `node:path` would load all of `node:process` to do it. */
export function absolute(path: string): string {
  return isAbsolute(path) ? resolve(path) : resolve(callRoot(), path);
}

/** Unlike `absolute`, it leaves each `..` for the system to follow. */
export function fromRoot(path: string): string {
  return isAbsolute(path) || path === "" ? path : callRoot() + sep + path;
}

export function relativePath(folder: string, path: string): string {
  return relative(absolute(folder), absolute(path)).replaceAll(sep, "/");
}

/** What is at `path`, without following a link unless asked. Nothing that we may not see is there. */
export function entryAt(path: string, follow = false): Deno.FileInfo | undefined {
  try {
    return follow ? Deno.statSync(fromRoot(path)) : Deno.lstatSync(fromRoot(path));
  } catch {
    return undefined;
  }
}

export function readSource(path: string): SourceText {
  return { file: shownPath(path), text: usingFile(path, () => decodeText(Deno.readFileSync(fromRoot(path)))) };
}

/** Where a link leads, as git stores it. */
export function linkText(path: string): string {
  return usingFile(path, () => {
    try {
      return Deno.readLinkSync(fromRoot(path));
    } catch (error) {
      throw error instanceof Deno.errors.InvalidData ? new Fault(messages.unnamedTarget(shownPath(path))) : error;
    }
  });
}

/** Sorted by name. */
export function entriesIn(folder: string): Deno.DirEntry[] {
  return usingFile(folder, () => [...Deno.readDirSync(fromRoot(folder))]).sort((a, b) => compareText(a.name, b.name));
}

/** The files under `folder` with one of these endings, sorted by path component. Links go to `faults`. */
export function filesUnder(folder: string, endings: readonly string[], faults: Diagnostic[], hidden = true): string[] {
  return entriesIn(folder).flatMap((entry) => {
    const path = folder + sep + entry.name;
    // "._x" and ".#x" are what macOS and editors leave beside a file.
    if (hidden ? /^\.[_#]/.test(entry.name) : entry.name.startsWith(".")) return [];
    if (entry.isDirectory) return filesUnder(path, endings, faults, hidden);
    const isWanted = endings.some((ending) => entry.name.endsWith(ending));
    if (entry.isSymlink && (isWanted || entryAt(path, true)?.isDirectory)) {
      faults.push(messages.symlink(shownPath(path)));
    }
    return isWanted && entry.isFile ? [path] : [];
  });
}

/** Nothing, for a file that is gone or is not ours to read. */
export function textOrNothing(path: string): string {
  try {
    return Deno.readTextFileSync(path);
  } catch {
    return "";
  }
}
