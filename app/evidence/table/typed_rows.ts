/** The rows of a format that has a schema, under the same rules on markers and declarations as a CSV's. */
import { Fault } from "../../../core/diagnostic.ts";
import { overLimit } from "../../../core/limits.ts";
import { IndexList } from "../../../core/store/arrays.ts";
import type { Table } from "../../../core/store/table.ts";
import type { Intake } from "../intake.ts";
import { type Cell, CellColumn, fill, rulesOfColumns } from "./columns.ts";

/** A row's number from 1 stands for its line. */
export class TypedRows {
  readonly columns: readonly CellColumn[];
  readonly #lines = new IndexList();

  constructor(header: readonly string[], readonly table: Table, readonly intake: Intake) {
    this.columns = rulesOfColumns(header, table, intake).map((rules) => new CellColumn({ ...rules, isTyped: true }));
  }

  add(record: readonly Cell[]): void {
    const { limits } = this.table;
    const line = this.#lines.length + 1;
    if (line > limits.filas_por_relacion) {
      throw new Fault(overLimit("filas_por_relacion", limits, "la tabla", "the table"));
    }
    this.columns.forEach((column, i) => column.add(record[i], line));
    this.#lines.push(line);
  }

  finish(): void {
    fill(this.table, this.columns, this.#lines, this.intake);
  }
}
