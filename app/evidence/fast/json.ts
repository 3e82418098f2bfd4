/** JSON on the fast path. The scanner reads the rows, and what stands around their lists is read here. */
import { JsonReader } from "../../../core/json/read.ts";
import type { Limits } from "../../../core/limits.ts";
import type { BatchedTable, Cells } from "../../../core/store/batched_table.ts";
import { decode, encodeInto } from "../../../core/store/utf8.ts";
import { NESTED } from "../../../core/store/vector.ts";
import { isNode, type Json, type JsonObject } from "../../../core/value.ts";
import type { Intake } from "../intake.ts";
import { type Dialect, Unfit } from "./dialect.ts";
import { type FileScan, scanFile } from "./file_scan.ts";
import * as at from "./scanner/layout.ts";
import type { Slot } from "./slot.ts";

/** The most that a relation's name, or its header, may take. */
const WINDOW_BYTES = 4096;
const END = "";

export function scanJson(path: string, intake: Intake, layout: "lines" | "document"): boolean {
  return scanFile(path, intake, (scan) => new JsonStructure(scan).read(layout));
}

class JsonStructure {
  constructor(readonly scan: FileScan) {}

  read(layout: "lines" | "document"): void {
    const { scan } = this;
    if (String(scan.peek(3)) === String([0xef, 0xbb, 0xbf])) scan.position = 3;
    if (layout === "lines") this.#rows(scan.intake.defaultName(), this.#header(), at.JSON_LINES);
    else if (this.#next() === "[") this.#list(scan.intake.defaultName());
    else this.#relations();
    if (this.#next() !== END) throw new Unfit();
  }

  #relations(): void {
    const names = new Set<string>();
    this.#expect("{");
    do {
      const name = this.#value();
      if (typeof name !== "string" || names.has(name)) throw new Unfit();
      this.#expect(":");
      this.#list(this.scan.intake.nameOf(name, names));
    } while (this.#takes(","));
    this.#expect("}");
  }

  #list(name: string): void {
    this.#expect("[");
    const header = this.#header();
    if (this.#takes("]")) return void this.scan.relation(name, header);
    if (header) this.#expect(",");
    this.#rows(name, header, at.JSON_LIST);
  }

  #header(): Json[] | null {
    if (this.#next() !== "[") return null;
    const header = this.#value();
    if (!isNode(header, "clave")) throw new Unfit();
    return header;
  }

  #rows(name: string, header: Json[] | null, format: number): void {
    const { scan } = this;
    const { evidence, options } = scan.intake;
    this.#next();
    scan.readRows(scan.relation(name, header), new JsonDialect(format, evidence.limits, options.nullIsAbsent ?? false));
  }

  /** Steps over white space, to the character that it returns. */
  #next(): string {
    for (let bytes = this.scan.peek(WINDOW_BYTES); bytes.length > 0; bytes = this.scan.peek(WINDOW_BYTES)) {
      for (const byte of bytes) {
        const character = String.fromCharCode(byte);
        if (!" \t\r\n".includes(character)) return character;
        if (character === "\n") this.scan.line++;
        this.scan.position++;
      }
    }
    return END;
  }

  #takes(mark: string): boolean {
    const isThere = this.#next() === mark;
    if (isThere) this.scan.position++;
    return isThere;
  }

  #expect(mark: string): void {
    if (!this.#takes(mark)) throw new Unfit();
  }

  #value(): Json {
    const { scan } = this;
    this.#next();
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(scan.peek(WINDOW_BYTES));
    const reader = new JsonReader(text, 0, { limits: scan.intake.evidence.limits });
    const value = reader.value(-1);
    const written = text.slice(0, reader.position);
    if (written.includes("\ufffd")) throw new Unfit();
    scan.position += new TextEncoder().encode(written).length;
    scan.line += written.split("\n").length - 1;
    return value;
  }
}

class JsonDialect implements Dialect {
  constructor(readonly format: number, readonly limits: Limits, readonly nullIsAbsent: boolean) {}

  settingsFor(fields: readonly string[]): Uint8Array {
    const room = fields.reduce((sum, field) => sum + 8 + field.length * 3, 0);
    if (room > at.NAMES_BYTES) throw new Unfit();
    const settings = new Uint8Array(at.NAMES + room);
    const view = new DataView(settings.buffer);
    view.setInt32(at.FORMAT, this.format, true);
    view.setInt32(at.COLUMN_COUNT, fields.length, true);
    view.setInt32(at.ROW_LIMIT, at.MOST_ROWS, true);
    view.setInt32(at.DEEPEST, this.limits.anidamiento, true);
    view.setInt32(at.MOST_DIGITS, Math.min(this.limits.digitos, at.INPUT_BYTES), true);
    let name = at.NAMES;
    for (const field of fields) {
      const length = encodeInto(field, settings.subarray(name + 4));
      view.setInt32(name, length, true);
      name += 4 + Math.ceil(length / 4) * 4;
    }
    return settings;
  }

  cellsIn(slot: Slot, fields: readonly string[]): Cells {
    return slot.cells(fields, (bytes) => {
      const reader = this.#readerOf(bytes);
      const value = reader.value();
      reader.end();
      return value;
    });
  }

  survey(slot: Slot, { pool }: Cells, table: BatchedTable): number {
    const met = slot.words(at.KEYS_MET, slot.get(at.KEY_COUNT) * 2);
    for (let key = 0; key < met.length; key += 2) table.meet(pool.text(met[key]), met[key + 1] === 1 ? NESTED : 0);
    const firstNull = slot.get(at.FIRST_NULL);
    return this.nullIsAbsent || firstNull >= slot.rows ? -1 : firstNull;
  }

  factOf(bytes: Uint8Array): JsonObject {
    const fact = this.#readerOf(bytes).value(-1) as JsonObject;
    return this.nullIsAbsent ? new Map([...fact].filter(([, value]) => value !== null)) : fact;
  }

  #readerOf(bytes: Uint8Array): JsonReader {
    return new JsonReader(decode(bytes, 0, bytes.length), 0, { limits: this.limits });
  }
}
