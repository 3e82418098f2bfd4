/** What a format's reader is given, and what it must do. */
import type { Limits } from "../../core/limits.ts";
import type { SourceMap } from "../../core/source_map.ts";
import type { Json } from "../../core/value.ts";
import type { Pieces } from "./bytes.ts";
import type { Intake } from "./intake.ts";

/** A file as UTF-8, unzipped. */
export interface TextInput {
  /** All of it, from the start. It can be gone through once. */
  readonly pieces: Pieces;
  /** Its first 64 KiB or more, and the first 64 KiB as text. */
  readonly head: Uint8Array;
  readonly sample: string;
  /** Whether the file ended within the first 64 KiB. */
  readonly isWhole: boolean;
  /** Where a plain file is, for a reader that would open it again. Its bytes may be gzipped, or not UTF-8. */
  readonly path?: string;
}

/** A file held whole, as the values that it stands for. */
export interface Parsed {
  readonly documents: ReadonlyArray<{ readonly value: Json; readonly line: number }>;
  /** Where each member of an object, and each item of a list, starts. */
  readonly lines: Pick<SourceMap, "get">;
}

/** A reader has one or more of these. It throws a `Fault`, to which the caller adds the file. */
export interface Reader {
  /** Takes the rows of a text as it streams in. */
  readText?(input: TextInput, intake: Intake): Promise<void>;
  /** Takes the rows of a binary file. For standard input or a gzip, `path` is a temporary copy. */
  readFile?(path: string, intake: Intake): Promise<void>;
  /** For a JSONPath to pick rows from. With no `readText`, a list's items are rows, and any other document is one. */
  parse?(text: string, limits: Limits): Parsed | Promise<Parsed>;
}
