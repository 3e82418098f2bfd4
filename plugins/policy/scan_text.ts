import { decodeText } from "../../app/system/encoding.ts";
import { absolute, entryAt, shownPath, usingFile } from "../../app/system/files.ts";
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

export function textAt(path: string): ScanSource {
  const file = shownPath(path), entry = entryAt(path, true), faults: Diagnostic[] = [];
  // All that git keeps of a link is where it points.
  if (!entry?.isFile && entryAt(path)?.isSymlink) return { file, text: Deno.readLinkSync(absolute(path)) };
  if (entry && entry.size > LARGEST_FILE) return { file, text: "", error: "> 256 MiB" };
  const text = collecting(faults, () => anyText(usingFile(path, () => Deno.readFileSync(absolute(path)))));
  return text === undefined
    ? { file, text: "", error: faults[0].message.en }
    : { file, text, language: languageOfFile(path) };
}
