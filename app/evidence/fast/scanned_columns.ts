import type { Cells } from "../../../core/store/batched_table.ts";
import type { TextPool } from "../../../core/store/text_pool.ts";
import { cellOf, tagOf, type Vector } from "../../../core/store/vector.ts";
import type { Json } from "../../../core/value.ts";

interface ScannedColumn {
  readonly field: string;
  mask: number;
  readonly tags: Uint8Array;
  readonly data: Float64Array;
  readonly boxed: Json[];
}

interface Cell {
  readonly tag: number;
  readonly cell: number;
}

/** The columns of a batch, while the cells that the scanner deferred are being filled in. */
export class ScannedColumns {
  constructor(readonly pool: TextPool, readonly columns: readonly ScannedColumn[]) {}

  cellOf(column: number, value: Json): Cell {
    const tag = tagOf(value);
    return { tag, cell: cellOf(value, tag, this.pool, this.columns[column].boxed) };
  }

  put(column: number, row: number, { tag, cell }: Cell): void {
    const target = this.columns[column];
    target.tags[row] = tag;
    target.data[row] = cell;
    target.mask |= tag;
  }

  cells(): Cells {
    const vectors = this.columns.map(({ field, mask, tags, data, boxed }): [string, Vector] => [
      field,
      { mask, tags: (mask & (mask - 1)) === 0 ? null : tags, data, step: 1, boxed },
    ]);
    return { pool: this.pool, vectors: new Map(vectors) };
  }
}
