/** A source file as text that turns back into the very same bytes, with lines and columns as Python's `ast` counts them. */
import type { Edit } from "../../profiles/site.ts";

const BOM = "\ufeff", LONGEST_SHOWN = 300;

export class Source {
  /** Without the byte order mark. */
  readonly text: string;
  readonly #mark: string;
  readonly #isUtf8: boolean;
  readonly #starts: number[];

  constructor(bytes: Uint8Array) {
    const utf8 = decodedUtf8(bytes), whole = utf8 ?? Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    this.#isUtf8 = utf8 !== undefined;
    this.#mark = whole.startsWith(BOM) ? BOM : "";
    this.text = whole.slice(this.#mark.length);
    this.#starts = [0, ...[...this.text.matchAll(/\r\n|\r|\n/g)].map((match) => match.index + match[0].length)];
  }

  /** Edits that start at one offset are made in the order given. */
  edited(edits: readonly Edit[]): Uint8Array {
    let text = this.#mark, at = 0;
    for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
      text += this.text.slice(at, edit.start) + edit.text;
      at = edit.end;
    }
    text += this.text.slice(at);
    return this.#isUtf8 ? new TextEncoder().encode(text) : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  }

  lineAt(offset: number): number {
    let low = 0, high = this.#starts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** From 0, in bytes of UTF-8. */
  columnAt(offset: number): number {
    return new TextEncoder().encode(this.text.slice(this.#starts[this.lineAt(offset) - 1], offset)).length;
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

function decodedUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
