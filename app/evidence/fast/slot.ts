/** One memory of the scanner: what goes in it before a scan, and what is found in it after. */
import { TextPool } from "../../../core/store/text_pool.ts";
import { ScannedColumns } from "./scanned_columns.ts";
import { SCANNER } from "./scanner.embedded.ts";
import * as at from "./scanner/layout.ts";

export type Scan = (length: number, stop: number, endsFile: boolean, mustGuess: boolean) => void;

/** Bytes `from` to `to` of a file are read, and scanned through the first row that ends at `stop` or later. */
export interface Range {
  readonly from: number;
  readonly stop: number;
  readonly to: number;
  readonly fileSize: number;
  /** Whether `from` may be inside a row. */
  readonly mustGuess: boolean;
}

let compiled: WebAssembly.Module | undefined;

export function scannerModule(): WebAssembly.Module {
  return compiled ??= new WebAssembly.Module(bytesOf(atob(SCANNER)));
}

function bytesOf(binary: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Other threads get this as text, so it uses nothing outside itself. */
export function scanRange(scan: Scan, input: Uint8Array, file: Deno.FsFile, range: Range): void {
  const wanted = Math.min(Math.min(range.to, range.fileSize) - range.from, input.length);
  let length = 0;
  file.seekSync(range.from, Deno.SeekMode.Start);
  while (length < wanted) {
    const read = file.readSync(input.subarray(length, wanted));
    if (read === null) break;
    length += read;
  }
  scan(length, range.stop - range.from, range.from + length === range.fileSize, range.mustGuess);
}

export class Slot {
  readonly memory: WebAssembly.Memory = new WebAssembly.Memory({ initial: at.PAGES, maximum: at.PAGES, shared: true });
  readonly #buffer = this.memory.buffer;
  readonly #words = new Int32Array(this.#buffer);
  readonly input: Uint8Array = new Uint8Array(this.#buffer, at.INPUT, at.INPUT_BYTES);
  /** The place in the file of the input's first byte. */
  from = 0;
  #scan?: Scan;

  /** `settings` is the start of the memory, as far as it matters. */
  configure(settings: Uint8Array): void {
    new Uint8Array(this.#buffer).set(settings);
  }

  scan(file: Deno.FsFile, range: Range): void {
    this.#scan ??= new WebAssembly.Instance(scannerModule(), { env: { memory: this.memory } }).exports.scan as Scan;
    this.from = range.from;
    scanRange(this.#scan, this.input, file, range);
  }

  /** The i32 at an address of layout.ts. */
  get(address: number): number {
    return this.#words[address >> 2];
  }

  set(address: number, value: number): void {
    this.#words[address >> 2] = value;
  }

  words(address: number, count: number): Int32Array {
    return this.#words.subarray(address >> 2, (address >> 2) + count);
  }

  get rows(): number {
    return this.get(at.ROWS);
  }

  get start(): number {
    return this.from + this.get(at.START);
  }

  get end(): number {
    return this.from + this.get(at.END);
  }

  /** Four numbers for each value that was left for the plain reader. */
  get deferred(): Int32Array {
    return this.words(at.DEFERRED, this.get(at.DEFERRED_COUNT) * 4);
  }

  /** They stand for `fields`, and are views that copy nothing. */
  columns(fields: readonly string[]): ScannedColumns {
    const { rows } = this;
    const columns = fields.map((field, column) => ({
      field,
      mask: this.get(at.MASKS + column * 4),
      tags: new Uint8Array(this.#buffer, at.TAGS + column * at.COLUMN_CELLS, rows),
      data: new Float64Array(this.#buffer, at.CELLS + column * at.COLUMN_CELLS * 8, rows),
      boxed: [],
    }));
    return new ScannedColumns(this.pool(), columns);
  }

  pool(): TextPool {
    const size = this.get(at.TEXT_COUNT);
    return TextPool.over({
      size,
      bytes: new Uint8Array(this.#buffer, at.TEXT_BYTES, at.TEXT_STARTS - at.TEXT_BYTES),
      starts: new Uint32Array(this.#buffer, at.TEXT_STARTS, (at.TEXT_HASHES - at.TEXT_STARTS) / 4),
      slots: this.words(at.TEXT_SLOTS, this.get(at.TEXT_SLOT_COUNT)),
      hashes: this.words(at.TEXT_HASHES, size),
    });
  }
}

/** Shared memory is freed late or never, so a slot is used again by the next file. */
const idle: Slot[] = [];

export function takeSlot(): Slot {
  return idle.pop() ?? new Slot();
}

export function returnSlots(slots: readonly Slot[]): void {
  idle.push(...slots);
}
