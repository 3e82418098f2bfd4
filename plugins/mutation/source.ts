/** A source file as text that turns back into the very same bytes, with lines and columns as Python's `ast` counts them. */
import { Buffer, isUtf8 } from "node:buffer";
import { firstAbove } from "../../core/store/arrays.ts";
import type { Edit } from "../../profiles/site.ts";
import type { Position } from "../../report/model.ts";

const BOM = "\ufeff", LONGEST_SHOWN = 300;

export class Source {
  /** Without the byte order mark. */
  readonly text: string;
  readonly #mark: string;
  readonly #encoding: "utf8" | "latin1";
  readonly #starts: Int32Array;

  constructor(bytes: Uint8Array) {
    this.#encoding = isUtf8(bytes) ? "utf8" : "latin1";
    const whole = Buffer.from(bytes).toString(this.#encoding);
    this.#mark = whole.startsWith(BOM) ? BOM : "";
    this.text = whole.slice(this.#mark.length);
    const breaks = [...this.text.matchAll(/\r\n|\r|\n/g)];
    this.#starts = new Int32Array([0, ...breaks.map((match) => match.index + match[0].length)]);
  }

  /** Edits that start at one offset are made in the order given. */
  edited(edits: readonly Edit[]): Uint8Array {
    let text = this.#mark, at = 0;
    for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
      text += this.text.slice(at, edit.start) + edit.text;
      at = edit.end;
    }
    text += this.text.slice(at);
    return new Uint8Array(Buffer.from(text, this.#encoding));
  }

  lineAt(offset: number): number {
    return firstAbove(this.#starts, this.#starts.length, offset);
  }

  /** From 0, in bytes of UTF-8. */
  columnAt(offset: number): number {
    return Buffer.byteLength(this.text.slice(this.#starts[this.lineAt(offset) - 1], offset));
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    return { line, column: offset - this.#starts[line - 1] + 1 };
  }

  trimmedLines(): string[] {
    return linesOf(this.text).map((line) => line.trim());
  }

  /** The edit as one hunk of a unified diff, with no context. */
  hunk({ start, end, text }: Edit): string {
    const first = this.lineAt(start), from = this.#starts[first - 1], until = this.#starts[this.lineAt(end)];
    const rest = this.text.slice(end, until).replace(/[\r\n]+$/, "");
    const before = linesOf(this.text.slice(from, end) + rest),
      after = linesOf(this.text.slice(from, start) + text + rest);
    const shown = (sign: string) => (line: string): string =>
      sign + (line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN)}…` : line);
    const header = `@@ -${first},${before.length} +${first},${after.length} @@`;
    return [header, ...before.map(shown("-")), ...after.map(shown("+"))].join("\n");
  }
}

function linesOf(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}
