/** What a format's reader is given, and what it must do. */
import type { Limits } from "../../core/limits.ts";
import type { Json } from "../../core/value.ts";
import type { Pieces } from "./bytes.ts";
import type { LineMap, Repeats } from "./documents/lines.ts";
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
  readonly lines: LineMap;
  /** True for a key that is written with nothing after it, and nowhere in the file with a scalar or a `null`. */
  readonly bareKeys?: ReadonlyMap<string, boolean>;
  /** The members that the format lets come more than once. */
  readonly repeats?: Repeats;
  /** The values that a witness must not show. */
  readonly secrets?: readonly string[];
}

/** A reader has one or more of the three functions. It throws a `Fault`, to which the caller adds the file. */
export interface Reader {
  /** Takes the rows of a text as it streams in. */
  readText?(input: TextInput, intake: Intake): Promise<void>;
  /** Takes the rows of a binary file. For standard input or a gzip, `path` is a temporary copy. */
  readFile?(path: string, intake: Intake): Promise<void>;
  /** For a JSONPath to pick rows from. With no `readText`, a list's items are rows, and any other document is one. */
  parse?(text: string, limits: Limits, part?: string): Parsed | Promise<Parsed>;
  /** What may follow the `#` of a text, in place of a JSONPath. */
  readonly parts?: readonly string[];
  /** The most that `parse` is given; `bytes_por_documento` unless said. */
  readonly limit?: keyof Limits;
  /** A document whose members are all lists of rows is so many relations. */
  readonly mayNameRelations?: boolean;
  /** Every value is text, unless its field is declared as something else. */
  readonly isUntyped?: boolean;
  /** An error does not quote its line, since logs are seen by more people than the file is. */
  readonly holdsSecrets?: boolean;
  /** A key takes the letter case that the project writes it in. */
  readonly ignoresCase?: boolean;
}
