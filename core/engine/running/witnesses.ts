import type { RowOrigin } from "../../diagnostic.ts";
import { firstAbove, IndexList } from "../../store/arrays.ts";
import type { Batch, BatchedTable } from "../../store/batched_table.ts";
import type { Rows } from "../../store/table.ts";
import { gather, type Vector } from "../../store/vector.ts";
import type { JsonObject } from "../../value.ts";
import { type Frame, rowOf } from "../frame.ts";

/**
 * The rows that a filter let through, in room that does not grow with their number: the first few, and how many each
 * batch had. A report that asks for more has the batch read and filtered again.
 */
export class RunningWitnesses implements Rows {
  length = 0;
  readonly #first = new IndexList();
  /** For each batch, the witnesses before it. */
  readonly #before = new IndexList();
  #latest?: { readonly index: number; readonly rows: Int32Array };

  /** `findAgain` gives the numbers, in the table, of the witnesses in one batch. */
  constructor(
    readonly table: BatchedTable,
    readonly mostKept: number,
    readonly findAgain: (index: number) => Int32Array,
  ) {}

  /** As a table has it, for the reports that ask. */
  get file(): string | undefined {
    return this.table.file;
  }

  take(batch: Batch, frame: Frame): void {
    this.#before.push(this.length);
    this.length += frame.length;
    for (let row = 0; row < frame.length && this.#first.length < this.mostKept; row++) {
      this.#first.push(batch.firstRow + rowOf(frame.bindings[0], row));
    }
  }

  fields(): Iterable<string> {
    return this.table.fields();
  }

  vector(field: string): Vector {
    return gather(this.table.vector(field), new Int32Array(this.length).map((_, witness) => this.#rowOf(witness)));
  }

  fact(witness: number): JsonObject {
    return this.table.fact(this.#rowOf(witness));
  }

  origin(witness: number): RowOrigin | undefined {
    return this.table.origin(this.#rowOf(witness));
  }

  #rowOf(witness: number): number {
    if (witness < this.#first.length) return this.#first.at(witness);
    const index = firstAbove(this.#before.view(), this.#before.length, witness) - 1;
    if (this.#latest?.index !== index) this.#latest = { index, rows: this.findAgain(index) };
    return this.#latest.rows[witness - this.#before.at(index)];
  }
}
