import { decodeText } from "../../app/system/encoding.ts";
import { absolute, entryAt, linkText, shownPath, usingFile } from "../../app/system/files.ts";
import type { Unseen } from "../../app/system/listing.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { CodeLanguage } from "../../profiles/profile.ts";

export interface ScanSource {
  readonly file: string;
  readonly text: string;
  /** With none, it is searched for secrets alone. */
  readonly language?: CodeLanguage;
  /** Why it could not be read. */
  readonly error?: string;
}

const LARGEST_FILE = 256 << 20;

/** A binary file is read a byte to a character, since a key can sit in one too. */
export function anyText(bytes: Uint8Array): string {
  return collecting([], () => decodeText(bytes)) ?? new TextDecoder("latin1").decode(bytes);
}

/** One at a time, as they are read. */
export function* sourcesOf({ files, unseen }: { files: string[]; unseen: Unseen[] }): Iterable<ScanSource> {
  for (const { path, fault } of unseen) yield unread(shownPath(path), fault);
  for (const path of files) yield textAt(path);
}

function unread(file: string, { message, help }: Diagnostic): ScanSource {
  return { file, text: "", error: help ? `${message.en}; ${help.en}` : message.en };
}

export function textAt(path: string): ScanSource {
  const file = shownPath(path), entry = entryAt(path, true), faults: Diagnostic[] = [];
  if (entry && entry.size > LARGEST_FILE) return { file, text: "", error: "> 256 MiB" };
  // All that git keeps of a link is where it points.
  const isBareLink = !entry?.isFile && entryAt(path)?.isSymlink;
  const read = (): string => isBareLink ? linkText(path) : anyText(Deno.readFileSync(absolute(path)));
  const text = collecting(faults, () => usingFile(path, read));
  if (text === undefined) return unread(file, faults[0]);
  return isBareLink ? { file, text } : { file, text, language: languageOfFile(path) };
}
