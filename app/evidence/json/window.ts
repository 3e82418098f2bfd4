import { type Diagnostic, diagnosticsOf, Fault } from "../../../core/diagnostic.ts";
import { JsonReader } from "../../../core/json/read.ts";
import { type Limits, overLimit } from "../../../core/limits.ts";
import { decode } from "../../../core/store/utf8.ts";
import type { Json } from "../../../core/value.ts";
import { type LineMap, LineRecorder } from "../documents/lines.ts";
import { messages } from "../messages.ts";
import { endOfString } from "./flat_row.ts";

/** Zeros after the data stop every scanning loop, so that none has to check for the end. */
const PADDING = 16;
const SHOWN_LINE = 4096;

/** The part of a stream that has arrived and is not yet read. */
export class Window {
  bytes: Uint8Array = new Uint8Array(0);
  view: DataView = new DataView(this.bytes.buffer);
  position = 0;
  end = 0;
  line = 1;
  isLast = false;
  /** Where `value` notes the lines of what it reads, if anybody will ask. */
  lines?: LineMap;
  /** Bytes of the current line that have left the window. */
  #lineOverhang = 0;
  #firstLine = 1;

  constructor(readonly limits: Limits) {}

  append(piece: Uint8Array): void {
    const old = this.bytes, kept = this.end - this.position;
    if (this.position > 0) {
      const lineStart = this.line === this.#firstLine ? 0 : old.lastIndexOf(0x0a, this.position - 1) + 1;
      this.#firstLine = this.line;
      this.#lineOverhang = this.position - lineStart + (lineStart === 0 ? this.#lineOverhang : 0);
    }
    if (kept + piece.length + PADDING > old.length) {
      this.bytes = new Uint8Array((kept + piece.length) * 2 + PADDING);
      this.view = new DataView(this.bytes.buffer);
      this.bytes.set(old.subarray(this.position, this.end));
    } else if (this.position > 0) old.copyWithin(0, this.position, this.end);
    this.bytes.set(piece, kept);
    this.position = 0;
    this.end = kept + piece.length;
    this.bytes.fill(0, this.end, this.end + PADDING);
  }

  /** The next byte that is not white space, or -1 if none has arrived. */
  peek(): number {
    const { bytes } = this;
    for (let at = this.position;; at++) {
      const byte = bytes[at];
      if (byte === 0x0a) this.line++;
      else if (byte !== 0x20 && byte !== 0x0d && byte !== 0x09) return (this.position = at) < this.end ? byte : -1;
    }
  }

  /** Reads the value that starts here, or gives `undefined` if it has not all arrived. */
  value(enclosing = 0): Json | undefined {
    const { limits } = this, end = this.endOfValue(enclosing);
    if ((end ?? this.end) - this.position > limits.bytes_por_fila) {
      this.fail(overLimit("bytes_por_fila", limits, "una fila", "one row"));
    }
    if (end === undefined && !this.isLast) return undefined;
    const text = decode(this.bytes, this.position, end ?? this.end);
    const reader = new JsonReader(text, 0, { limits, spans: this.lines && new LineRecorder(this.lines, this.line) });
    try {
      const value = reader.value(-enclosing);
      reader.end();
      for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.line++;
      this.position = end ?? this.end;
      return value;
    } catch (error) {
      const [fault] = diagnosticsOf(error), lines = text.split("\n", fault.span!.line);
      const before = [...lines.slice(0, -1), lines.at(-1)!.slice(0, fault.span!.column - 1)].join("\n");
      this.line += lines.length - 1;
      this.position += new TextEncoder().encode(before).length;
      this.fail(this.position >= this.end ? messages.cutShort() : fault);
    }
  }

  /** Where the value that starts here ends, by its brackets alone. Past the nesting limit, as far as it got. */
  endOfValue(enclosing = 0): number | undefined {
    const { bytes } = this, deepest = this.limits.anidamiento + enclosing;
    for (let at = this.position, depth = 0; at < this.end;) {
      const byte = bytes[at++];
      if (byte === 0x22) {
        at = endOfString(bytes, at);
        if (at > this.end) return undefined;
        if (bytes[at - 1] !== 0x22) return at;
      } else {
        const step = byte === 0x5b || byte === 0x7b ? 1 : byte === 0x5d || byte === 0x7d ? -1 : 0;
        if (step === 0 && depth === 0) return this.#endOfWord(at);
        depth += step;
      }
      if (depth <= 0 || depth > deepest) return at;
    }
    return undefined;
  }

  #endOfWord(inside: number): number | undefined {
    let at = inside;
    while (at < this.end && this.bytes[at] > 0x20 && !",:]}".includes(String.fromCharCode(this.bytes[at]))) at++;
    return at < this.end ? at : undefined;
  }

  /** The character that comes next, for a message. */
  upcoming(): string {
    return [...decode(this.bytes, this.position, Math.min(this.position + 4, this.end))][0] ?? "";
  }

  fail(diagnostic: Diagnostic): never {
    const { bytes, position, line } = this;
    const start = position === 0 ? 0 : bytes.lastIndexOf(0x0a, position - 1) + 1;
    const overhang = start === 0 ? this.#lineOverhang : 0, decoder = new TextDecoder();
    const before = decoder.decode(bytes.subarray(start, position));
    const after = decoder.decode(bytes.subarray(position, Math.min(position + SHOWN_LINE, this.end))).split(/\r?\n/)[0];
    const span = { line, column: overhang + before.length + 1, length: 1 };
    throw new Fault({ ...diagnostic, span, sourceLine: overhang === 0 ? before + after : undefined });
  }
}
