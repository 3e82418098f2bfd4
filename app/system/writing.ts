/** Writes a user's files, so that a failed write leaves the old content or no file. */
import { dirname, join, resolve } from "node:path";
import { Fault } from "../../core/diagnostic.ts";
import { entryAt, fromRoot, shownPath, usingFile } from "./files.ts";
import { messages } from "./messages.ts";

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
