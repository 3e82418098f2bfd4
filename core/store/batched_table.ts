/** A relation that stays where it is stored, and passes through memory a batch at a time. */
import type { RowOrigin } from "../diagnostic.ts";
import type { JsonObject } from "../value.ts";
import { doubles, firstAbove, IndexList, withScratch } from "./arrays.ts";
import { Column } from "./column.ts";
import { Table } from "./table.ts";
import type { TextPool } from "./text_pool.ts";
import type { Vector } from "./vector.ts";
import { VectorBuilder } from "./vector_builder.ts";

/** Some fields of some rows, with their texts in a pool of their own. They are good until more are read. */
export interface Cells {
  readonly pool: TextPool;
  readonly vectors: ReadonlyMap<string, Vector>;
}

/** Consecutive rows that were checked, and can be read again. */
export interface Stretch {
  readonly length: number;
  cells(fields: readonly string[]): Cells;
  fact(row: number): JsonObject;
  origin(row: number): RowOrigin | undefined;
}

/** When the texts that kept columns have brought so far are taken as a guess of the rest. */
const FORECAST_AT_ROWS = [80_000, 1_250_000];

class SuppliedColumn extends Column {
  constructor(name: string, readonly table: Table, readonly supply: () => Vector) {
    super(name, table.pool);
  }

  /** That of any field, which is all that validation asks. */
  override firstNull(): number {
    return this.table instanceof BatchedTable ? this.table.firstNull : -1;
  }

  override vector(): Vector {
    return this.supply();
  }
}

/** One stretch as rows for the engine. A field that was not read with it is absent. */
export class Batch extends Table {
  constructor(readonly whole: BatchedTable, readonly index: number, readonly firstRow: number, cells: Cells) {
    super(whole.name, cells.pool, whole.limits, whole.file);
    for (const [name, vector] of cells.vectors) {
      const column = new SuppliedColumn(name, this, () => vector);
      column.mask = vector.mask;
      this.columns.set(name, column);
    }
  }

  override fields(): Iterable<string> {
    return this.whole.fields();
  }

  override fact(row: number): JsonObject {
    return this.whole.fact(this.firstRow + row);
  }

  override origin(row: number): RowOrigin | undefined {
    return this.whole.origin(this.firstRow + row);
  }
}

/** It holds the columns that it was told to keep. Any other is read again when it is first asked for. */
export class BatchedTable extends Table {
  /** A guess, by which the columns that are kept need not be copied as they grow. */
  expectedLength = 0;
  /** The first row with an explicit `null`, or -1. */
  firstNull = -1;
  /** For each field that was read in batches, all the kinds that it holds, and maybe more. */
  readonly kindsRead: Map<string, number> = new Map();
  readonly #textsBefore = this.pool.size;
  readonly #stretches: Stretch[] = [];
  readonly #firstRows = new IndexList();
  readonly #kept = new Map<string, VectorBuilder>();

  get batchCount(): number {
    return this.#stretches.length;
  }

  get keepsColumns(): boolean {
    return this.#kept.size > 0;
  }

  /** A field occurs in the relation, with at least these kinds. */
  meet(field: string, mask: number): void {
    if (!this.columns.has(field)) {
      this.columns.set(field, new SuppliedColumn(field, this, () => this.#wholeColumn(field)));
    }
    this.columns.get(field)!.mask |= mask;
  }

  /** `firstNull` is the first of its rows with an explicit `null`, or -1. */
  add(stretch: Stretch, cells: Cells, firstNull: number): Batch {
    if (this.firstNull < 0 && firstNull >= 0) this.firstNull = this.length + firstNull;
    const isForecastDue = FORECAST_AT_ROWS.some((rows) => this.length < rows && rows <= this.length + stretch.length);
    if (isForecastDue && this.length > 0 && this.expectedLength > this.length) {
      this.pool.expect((this.pool.size - this.#textsBefore) * (this.expectedLength / this.length - 1));
    }
    for (const [field, { mask }] of cells.vectors) this.kindsRead.set(field, (this.kindsRead.get(field) ?? 0) | mask);
    for (const [field, { mask }] of cells.vectors) if (this.columns.has(field)) this.meet(field, mask);
    this.#firstRows.push(this.length);
    this.#stretches.push(stretch);
    this.length += stretch.length;
    return this.#batchOf(this.batchCount - 1, cells);
  }

  /** Copies a field of the batch just added, if it is the first or all before it were copied too. */
  keep(field: string, batch: Batch): void {
    if (batch.index === 0) this.#kept.set(field, new VectorBuilder(this.pool, doubles(this.expectedLength)));
    withScratch(() =>
      this.#kept.get(field)?.append(batch.columns.get(field)!.vector(batch.length), batch.length, batch.pool)
    );
  }

  batchAt(index: number, fields: readonly string[]): Batch {
    return this.#batchOf(index, this.#stretches[index].cells(fields));
  }

  /** Goes back to when it had only `batchCount` batches. Kept columns are dropped. */
  truncate(batchCount: number): void {
    this.length = this.#firstRows.at(batchCount);
    this.#stretches.length = this.#firstRows.length = batchCount;
    if (this.firstNull >= this.length) this.firstNull = -1;
    this.#kept.clear();
  }

  override fact(row: number): JsonObject {
    const index = this.#indexOf(row);
    return this.#stretches[index].fact(row - this.#firstRows.at(index));
  }

  override origin(row: number): RowOrigin | undefined {
    const index = this.#indexOf(row);
    return this.#stretches[index].origin(row - this.#firstRows.at(index));
  }

  #indexOf(row: number): number {
    return firstAbove(this.#firstRows.view(), this.batchCount, row) - 1;
  }

  #batchOf(index: number, cells: Cells): Batch {
    const batch = new Batch(this, index, this.#firstRows.at(index), cells);
    batch.length = this.#stretches[index].length;
    return batch;
  }

  #wholeColumn(field: string): Vector {
    if (!this.#kept.has(field)) {
      const builder = new VectorBuilder(this.pool, doubles(this.length));
      for (const stretch of this.#stretches) {
        const { pool, vectors } = stretch.cells([field]);
        withScratch(() => builder.append(vectors.get(field)!, stretch.length, pool));
      }
      this.#kept.set(field, builder);
    }
    return this.#kept.get(field)!.vector();
  }
}
