/** One file on the fast path: its rows go through the scanner, batch by batch, to their tables and to the measures. */
import { Fault } from "../../../core/diagnostic.ts";
import { readsWholeFacts, RunningRelation } from "../../../core/engine/running/relation.ts";
import { BatchedTable } from "../../../core/store/batched_table.ts";
import { type Json, sameJson } from "../../../core/value.ts";
import { isOneOf, WRITTEN_TYPES } from "../../../core/vocabulary.ts";
import type { Intake } from "../intake.ts";
import { ownField } from "../own_fields.ts";
import { startSurveys } from "../table/order.ts";
import { SURVEYS } from "../table/survey.ts";
import { Crew } from "./crew.ts";
import { type Dialect, Unfit } from "./dialect.ts";
import { INPUT_BYTES, IS_CLOSED, LINES, MOST_COLUMNS, MOST_ROWS, ROW_LIMIT } from "./scanner/layout.ts";
import { returnSlots, type Slot, takeSlot } from "./slot.ts";
import { FileStretch, ScannedFile } from "./stretch.ts";
import type { Purpose } from "./purpose.ts";

/** The scanner takes numbers of this many digits without asking. */
const DIGITS_ASSUMED = 20;
/** Enough to tell most columns' types. */
const FIRST_ROWS = 50;
const LONGEST_OVERHANG = 64 << 10;
/** A chunk should hold well under the rows that a slot can, though its rows be shorter than the first batch's. */
const ROWS_PER_CHUNK = MOST_ROWS * 0.7;

const encoder = new TextEncoder();

/** After a batch: its rows were the last, more follow, or it was not taken since the settings changed. */
type Progress = "closed" | "more" | "changed";

export class FileScan {
  /** The next byte to read, and its line. */
  position = 0;
  line = 1;
  readonly scanned: ScannedFile;
  readonly #crew: Crew;
  readonly #slot = takeSlot();
  #latest?: FileStretch;
  /** The relations that this file gives rows to, and the batches that each had before. */
  readonly #relations = new Map<RunningRelation, number>();

  constructor(readonly file: Deno.FsFile, path: string, readonly intake: Intake, readonly purpose: Purpose) {
    this.scanned = new ScannedFile(path, intake.file, file.statSync());
    this.#crew = new Crew(file, purpose.tuning);
  }

  /** Up to `size` bytes from the position, which stays. */
  peek(size: number): Uint8Array {
    const bytes = new Uint8Array(Math.min(size, this.scanned.size - this.position));
    this.file.seekSync(this.position, Deno.SeekMode.Start);
    return bytes.subarray(0, bytes.length && (this.file.readSync(bytes) ?? 0));
  }

  skipByteOrderMark(): void {
    if (String(this.peek(3)) === String(encoder.encode("\ufeff"))) this.position += 3;
  }

  /** Steps over text that was decoded from here, and so is not the file's own bytes if those are not sound UTF-8. */
  skipText(text: string): void {
    const bytes = encoder.encode(text);
    const found = this.peek(bytes.length);
    if (bytes.some((byte, i) => byte !== found[i])) throw new Unfit();
    this.position += bytes.length;
    this.line += text.split("\n").length - 1;
  }

  /** `columns` are a table's fields, which its dialect types as they are declared. */
  relation(name: string, header: Json[] | null, columns?: readonly string[]): RunningRelation {
    const { evidence, options, file } = this.intake;
    const expected = options.expectations?.get(name);
    const namesOwnFields = [...expected?.read ?? [], ...expected?.declared.keys() ?? []].some(ownField);
    const needsConverting = [...expected?.declared.values() ?? []].some((field) =>
      isOneOf(WRITTEN_TYPES, field.type) && !columns?.includes(field.name)
    );
    const hasMarkers = !columns && Boolean(options.nullMarkers?.length);
    if (namesOwnFields || needsConverting || hasMarkers || options.closed?.has(name)) throw new Unfit();
    const earlier = evidence.relations.get(name);
    if (earlier && this.intake.origin.isAlone) throw new Unfit();
    const running = earlier
      ? this.purpose.scanned.get(earlier)
      : this.#begin(new BatchedTable(name, evidence.pool, evidence.limits, file), header);
    if (!running || (header !== null && !sameJson(header, running.table.header))) throw new Unfit();
    if (running.fields.length > MOST_COLUMNS) throw new Unfit();
    running.table.isTabular ||= columns !== undefined;
    this.#relations.set(running, running.table.batchCount);
    return running;
  }

  /** Lets the dialect see a few rows, so that it need not learn from a whole batch. */
  showFirstRows({ fields }: RunningRelation, dialect: Dialect): void {
    this.#slot.configure(dialect.settingsFor(fields));
    this.#slot.set(ROW_LIMIT, FIRST_ROWS);
    this.#scanFromPosition(this.position + LONGEST_OVERHANG, LONGEST_OVERHANG);
    try {
      dialect.accepts(this.#slot, []);
    } catch (error) {
      // More rows may settle what these leave in doubt.
      if (!(error instanceof Fault)) throw error;
    }
  }

  /** Reads from a row's first byte to the end of the file, or of the list that the row is in. */
  readRows(running: RunningRelation, dialect: Dialect): void {
    while (this.#readUntilChange(running, dialect) === "changed");
  }

  /** The bytes of the last row that was read. */
  lastRow(): Uint8Array {
    return this.#latest!.bytesOf(this.#latest!.length - 1);
  }

  #readUntilChange(running: RunningRelation, dialect: Dialect): Progress {
    const { chunkBytes: mostBytes } = this.purpose.tuning;
    const { table } = running;
    const settings = dialect.settingsFor(running.fields, running.loose);
    const { path, size: fileSize } = this.scanned;
    const first = this.position;
    this.#slot.configure(settings);
    this.#scanFromPosition(first + Math.min(mostBytes, INPUT_BYTES - LONGEST_OVERHANG), LONGEST_OVERHANG);
    const rowBytes = (this.#slot.end - first) / this.#slot.rows;
    table.expectedLength = Math.ceil(Math.min(1.05 * (fileSize - first) / rowBytes, table.limits.filas_por_relacion));
    let progress = this.#take(this.#slot, running, dialect);
    if (progress !== "more") return progress;

    const start = this.position;
    // Large chunks spare the work that each batch costs the measures. With whole columns to hold, memory counts more.
    const chunkBytes = Math.ceil(Math.min(mostBytes, rowBytes * ROWS_PER_CHUNK) / (table.keepsColumns ? 3 : 1));
    const overhang = Math.ceil(Math.min(rowBytes * 16, chunkBytes, LONGEST_OVERHANG));
    const chunks = Math.ceil((fileSize - start) / chunkBytes);
    let stop = start;
    const chunking = { path, inode: this.file.statSync().ino, fileSize, start, chunkBytes, overhang, chunks };
    for (const slot of this.#crew.scan(chunking, settings)) {
      stop += chunkBytes;
      if (slot.rows > 0 && slot.start === this.position) progress = this.#take(slot, running, dialect);
      // A chunk's first row was a guess. Where that was wrong, or the rows stop short, they are scanned again here.
      while (progress === "more" && this.position <= stop) {
        this.#scanFromPosition(stop, overhang);
        progress = this.#take(this.#slot, running, dialect);
      }
      if (progress !== "more") return progress;
    }
    throw new Unfit();
  }

  /** Hands the tables over to the evidence. */
  commit(): void {
    for (const running of this.#relations.keys()) {
      this.intake.evidence.relations.set(running.table.name, running.table);
      this.purpose.scanned.set(running.table, running);
    }
  }

  rollBack(): void {
    for (const [running, batches] of this.#relations) {
      if (batches === running.table.batchCount) continue;
      running.truncate(batches);
      SURVEYS.delete(running.table);
    }
    this.#relations.clear();
  }

  [Symbol.dispose](): void {
    this.#crew[Symbol.dispose]();
    returnSlots([this.#slot]);
  }

  #begin(table: BatchedTable, header: Json[] | null): RunningRelation {
    table.header = header;
    startSurveys(table, this.intake.options.expectations ?? new Map());
    const { pool, limits, today } = this.intake.evidence;
    const { measures, tuning } = this.purpose;
    return new RunningRelation(table, measures, { pool, limits, today, textBuilt: 0 }, tuning);
  }

  /** Scans at least one row. */
  #scanFromPosition(stop: number, overhang: number): void {
    const range = { from: this.position, stop, to: stop + overhang, fileSize: this.scanned.size, mustGuess: false };
    this.#slot.scan(this.file, range);
    if (this.#slot.rows === 0) this.#slot.scan(this.file, { ...range, to: Infinity });
    if (this.#slot.rows === 0) throw new Unfit();
  }

  #take(slot: Slot, running: RunningRelation, dialect: Dialect): Progress {
    const { table, fields } = running;
    if (table.length + slot.rows > table.limits.filas_por_relacion) throw new Unfit();
    if (!dialect.accepts(slot, fields)) return "changed";
    const cells = dialect.cellsIn(slot, fields);
    const firstNull = dialect.survey(slot, table, this.line);
    this.#latest = new FileStretch(this.scanned, dialect, table, this.line, slot);
    const batch = table.add(this.#latest, cells, firstNull);
    running.take(batch);
    for (const survey of SURVEYS.get(table)?.values() ?? []) survey.take(batch, batch.firstRow, table.isTabular);
    this.position = slot.end;
    this.line += slot.get(LINES);
    this.intake.options.onRead?.(this.position);
    return slot.get(IS_CLOSED) === 1 ? "closed" : "more";
  }
}

/** Has `read` go through the file. False if the plain reader must, and then nothing of the file was taken. */
export function scanFile(path: string, intake: Intake, read: (scan: FileScan) => void): boolean {
  const purpose = intake.options.purpose!;
  const { limits } = intake.evidence;
  if (limits.bytes_por_fila < INPUT_BYTES || limits.digitos < DIGITS_ASSUMED) return false;
  if (purpose.measures.some(readsWholeFacts)) return false;
  using file = Deno.openSync(path);
  using scan = new FileScan(file, path, intake, purpose);
  const notes = intake.notes.length;
  try {
    read(scan);
  } catch (error) {
    if (!(error instanceof Unfit || error instanceof Fault)) throw error;
    scan.rollBack();
    intake.notes.length = notes;
    return false;
  }
  scan.commit();
  return true;
}
