import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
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
  return /os error/.test(error.message) ? new Fault(messages.failed(file, error.message.replace(/\).*/s, ")"))) : error;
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

export function makeFolder(path: string): void {
  usingFile(path, () => Deno.mkdirSync(fromRoot(path), { recursive: true }));
}

/** Fails if anything is there already. A failed write leaves no file. */
export function createFile(path: string, content: string | Uint8Array, mode?: number): void {
  // Whatever else goes wrong, what was there before must not be taken for our half-written file.
  if (entryAt(path)) throw new Fault(messages.exists(shownPath(path)));
  makeFolder(dirname(path));
  usingFile(path, () => {
    try {
      Deno.writeFileSync(fromRoot(path), bytesOf(content), { createNew: true, mode });
    } catch (error) {
      if (!(error instanceof Deno.errors.AlreadyExists) && entryAt(path)) Deno.removeSync(fromRoot(path));
      throw error;
    }
  });
}

/** All of them, or none. */
export function createFiles(files: Readonly<Record<string, string>>): void {
  const paths = Object.keys(files);
  const taken = paths.find((path) => entryAt(path));
  if (taken) throw new Fault(messages.exists(shownPath(taken)));
  for (const [made, path] of paths.entries()) {
    try {
      createFile(path, files[path]);
    } catch (error) {
      for (const each of paths.slice(0, made)) Deno.removeSync(fromRoot(each));
      throw error;
    }
  }
}

/**
 * Readers see the old text or the new, never a part, whenever the process dies; unless the file can only be overwritten.
 * With no `mode`, it keeps its own.
 */
export function replaceFile(path: string, content: string | Uint8Array, mode?: number): void {
  // A rename would put a plain file in the place of a device or a pipe.
  if (isStream(path)) return appendToFile(path, content);
  usingFile(path, () => {
    const target = endOfLinks(fromRoot(path));
    const old = entryAt(target);
    const temporary = join(dirname(target), `.oracle-${crypto.randomUUID()}.tmp`);
    try {
      Deno.writeFileSync(temporary, bytesOf(content), { createNew: true, mode: mode ?? old?.mode ?? undefined });
      if (old) keepOwner(temporary, old);
      Deno.renameSync(temporary, target);
    } catch (error) {
      // It is mounted by itself, as `docker run -v FILE:FILE` does, or its folder is not ours to write in.
      const isFixed = (error as { code?: string }).code === "EBUSY" || error instanceof Deno.errors.PermissionDenied;
      if (!old || !isFixed) throw error;
      overwrite(target, bytesOf(content), mode);
    } finally {
      if (entryAt(temporary)) Deno.removeSync(temporary);
    }
  });
}

function overwrite(path: string, bytes: Uint8Array, mode?: number): void {
  const before = Deno.readFileSync(path);
  try {
    Deno.writeFileSync(path, bytes, { mode });
  } catch (error) {
    Deno.writeFileSync(path, before);
    throw error;
  }
}

/** A failed write leaves the file as it was, or no file. */
export function appendToFile(path: string, content: string | Uint8Array): void {
  const before = entryAt(path, true);
  usingFile(path, () => {
    try {
      Deno.writeFileSync(fromRoot(path), bytesOf(content), { append: true });
    } catch (error) {
      const after = entryAt(path, true);
      if (after?.isFile && !before) Deno.removeSync(endOfLinks(fromRoot(path)));
      else if (after?.isFile && after.size > before!.size) Deno.truncateSync(fromRoot(path), before!.size);
      throw error;
    }
  });
}

export function bytesOf(content: string | Uint8Array): Uint8Array {
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

/** `/dev/stdout` is one even where the shell has sent it to a plain file. */
function isStream(path: string): boolean {
  return entryAt(path, true)?.isFile === false || /^\/(dev\/(std(out|err)|fd\/\d+)|proc\/self\/fd\/\d+)$/.test(path);
}

/** Where a write to `path` lands, though nothing may be there yet. */
function endOfLinks(path: string): string {
  try {
    return entryAt(path) ? Deno.realPathSync(path) : path;
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    return endOfLinks(resolve(Deno.realPathSync(dirname(path)), Deno.readLinkSync(path)));
  }
}

/** So that a save by root, as in a container, does not lock the owner or the group out. */
function keepOwner(path: string, { uid, gid }: Deno.FileInfo): void {
  const made = entryAt(path);
  if (made?.uid === uid && made.gid === gid) return;
  try {
    Deno.chownSync(path, uid, gid);
  } catch {
    // Only root may, and any other writer of the folder owns what it saves.
  }
}

/** Nothing, for a file that is gone or is not ours to read. */
export function textOrNothing(path: string): string {
  try {
    return Deno.readTextFileSync(path);
  } catch {
    return "";
  }
}
