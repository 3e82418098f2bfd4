/** Rows that were scanned and let go, found again by their place in the file. */
import { Fault, type RowOrigin } from "../../../core/diagnostic.ts";
import type { BatchedTable, Cells, Stretch } from "../../../core/store/batched_table.ts";
import type { JsonObject } from "../../../core/value.ts";
import { refusal } from "../../refusal.ts";
import { fileFault } from "../../system/files.ts";
import { messages } from "../messages.ts";
import type { Dialect } from "./dialect.ts";
import { CHECKSUM, ROW_LIMIT, ROW_LINES, ROW_STARTS } from "./scanner/layout.ts";
import { type Slot, takeSlot } from "./slot.ts";

/** A file as it was when it was scanned. */
export class ScannedFile {
  readonly size: number;
  readonly #modified?: number;
  #opened?: { readonly file: Deno.FsFile; readonly seemsSame: boolean };

  constructor(readonly path: string, readonly shown: string, { size, mtime }: Deno.FileInfo) {
    this.size = size;
    this.#modified = mtime?.getTime();
  }

  /** Nothing says when a report has its last witness, so the file stays open only until the code that asked pauses. */
  reopen(): { readonly file: Deno.FsFile; readonly seemsSame: boolean } {
    if (this.#opened) return this.#opened;
    try {
      const file = Deno.openSync(this.path);
      queueMicrotask(() => {
        this.#opened = undefined;
        file.close();
      });
      const { size, mtime } = file.statSync();
      return this.#opened = { file, seemsSame: size === this.size && mtime?.getTime() === this.#modified };
    } catch (error) {
      throw refusal("evidencia_invalida", fileFault(error, this.path));
    }
  }
}

/** For each row of a stretch, the bytes and the lines before it. */
interface Places {
  readonly starts: Int32Array;
  readonly lines: Int32Array;
}

function copyOf({ starts, lines }: Places): Places {
  return { starts: starts.slice(), lines: lines.slice() };
}

/** Most reports show only the first witnesses, so the places of the first rows are kept. */
const FIRST_BATCHES = 8;

let slot: Slot | undefined;
/** The stretch whose bytes are in `slot`. */
let loaded: FileStretch | undefined;

export class FileStretch implements Stretch {
  readonly length: number;
  readonly #start: number;
  readonly #end: number;
  readonly #checksum: number;
  #places?: Places;

  constructor(
    readonly file: ScannedFile,
    readonly dialect: Dialect,
    readonly table: BatchedTable,
    readonly firstLine: number,
    scanned: Slot,
  ) {
    this.length = scanned.rows;
    this.#start = scanned.start;
    this.#end = scanned.end;
    this.#checksum = scanned.get(CHECKSUM);
    if (table.batchCount < FIRST_BATCHES) this.#places = copyOf(this.#placesIn(scanned));
  }

  cells(fields: readonly string[]): Cells {
    return this.dialect.cellsIn(this.#scanAgain(fields), fields);
  }

  fact(row: number): JsonObject {
    return this.dialect.factOf(this.bytesOf(row));
  }

  bytesOf(row: number): Uint8Array {
    const { starts } = this.#placesOfRows();
    const end = row + 1 < this.length ? starts[row + 1] : this.#end - this.#start;
    return this.#bytes(starts[row], end);
  }

  origin(row: number): RowOrigin {
    return { file: this.file.shown, line: this.firstLine + this.#placesOfRows().lines[row] };
  }

  /** The witnesses of a join come in any order. Its table holds whole columns anyway, so it may hold these too. */
  #placesOfRows(): Places {
    if (this.#places) return this.#places;
    const places = this.#placesIn(loaded === this ? slot! : this.#scanAgain([]));
    if (this.table.keepsColumns) this.#places = copyOf(places);
    return places;
  }

  #placesIn(scanned: Slot): Places {
    const starts = scanned.words(ROW_STARTS, this.length);
    return { starts, lines: scanned.words(ROW_LINES, this.length) };
  }

  #bytes(start: number, end: number): Uint8Array {
    if (loaded === this) return slot!.input.subarray(start, end);
    const { file, seemsSame } = this.file.reopen();
    const bytes = new Uint8Array(end - start);
    file.seekSync(this.#start + start, Deno.SeekMode.Start);
    return seemsSame && file.readSync(bytes) === bytes.length ? bytes : this.#scanAgain([]).input.subarray(start, end);
  }

  /** A file that only grew, as a log does, still has the same bytes here. */
  #scanAgain(fields: readonly string[]): Slot {
    slot ??= takeSlot();
    loaded = undefined;
    slot.configure(this.dialect.settingsFor(fields));
    slot.set(ROW_LIMIT, this.length);
    const range = { from: this.#start, stop: this.#end, to: Infinity, fileSize: this.file.size, mustGuess: false };
    slot.scan(this.file.reopen().file, range);
    if (slot.rows !== this.length || slot.end !== this.#end || slot.get(CHECKSUM) !== this.#checksum) {
      throw refusal("evidencia_invalida", new Fault(messages.changedWhileJudged(this.file.shown)));
    }
    loaded = this;
    return slot;
  }
}
