/** JSON on the fast path. The scanner reads the rows, and what stands around their lists is read here. */
import { JsonReader } from "../../../core/json/read.ts";
import type { Limits } from "../../../core/limits.ts";
import type { BatchedTable, Cells } from "../../../core/store/batched_table.ts";
import { decode } from "../../../core/store/utf8.ts";
import { NESTED } from "../../../core/store/vector.ts";
import { isNode, type Json, type JsonObject } from "../../../core/value.ts";
import type { Intake } from "../intake.ts";
import { type Dialect, Unfit } from "./dialect.ts";
import { type FileScan, scanFile } from "./file_scan.ts";
import * as at from "./scanner/layout.ts";
import { Settings } from "./settings.ts";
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
    scan.skipByteOrderMark();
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
    scan.skipText(text.slice(0, reader.position));
    return value;
  }
}

class JsonDialect implements Dialect {
  constructor(readonly format: number, readonly limits: Limits, readonly nullIsAbsent: boolean) {}

  settingsFor(fields: readonly string[], loose?: ReadonlySet<string>): Uint8Array {
    const settings = new Settings(this.format, fields.length, fields, this.limits);
    settings.loosen(fields, loose);
    return settings.bytes();
  }

  accepts(): boolean {
    return true;
  }

  cellsIn(slot: Slot, fields: readonly string[]): Cells {
    const batch = slot.columns(fields);
    const { deferred } = slot;
    for (let entry = 0; entry < deferred.length; entry += 4) {
      const column = deferred[entry + 1];
      const reader = this.#readerOf(slot.input.subarray(deferred[entry + 2], deferred[entry + 3]));
      const value = reader.value();
      reader.end();
      if (column >= 0) batch.put(column, deferred[entry], batch.cellOf(column, value));
    }
    return batch.cells();
  }

  survey(slot: Slot, table: BatchedTable): number {
    const pool = slot.pool();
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
