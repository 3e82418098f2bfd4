/** The rows under a header, in a table that people edit: CSV, TSV or a spreadsheet. */
import { type Diagnostic, Fault } from "../../../core/diagnostic.ts";
import { overLimit } from "../../../core/limits.ts";
import { IndexList } from "../../../core/store/arrays.ts";
import type { Table } from "../../../core/store/table.ts";
import type { Intake } from "../intake.ts";
import { type Cell, CellColumn, fill, rulesOfColumns } from "./columns.ts";
import { keepsEmptyRows, noteEmptyRows } from "./empty_rows.ts";
import { messages } from "./messages.ts";

export const TOTAL = /^((grand |sub)?total(s|es| general)?|suma?):?$/i;
/** How a footnote starts: `Source: …`, `* …`, `(1) …`, `¹ …` */
// Its source also goes to DuckDB. The bundle would spell the accents of a literal as \u escapes, which DuckDB refuses.
export const NOTE_MARK = new RegExp(
  "^((foot)?notes?|sources?|data sources?|notas?|fuentes?|n\\.?b\\.?)( ?\\d*:|$)|^(\\*+|[†‡¹²³]|\\(\\w\\) |\\[\\w\\] )\\s*\\p{L}",
  "iu",
);

export function failAtLine(line: number, diagnostic: Diagnostic): never {
  throw new Fault({ ...diagnostic, span: { line, column: 1, length: 1 } });
}

export function isEmptyCell(cell: Cell | undefined): boolean {
  return cell === undefined || cell === null || (typeof cell === "string" && cell.trim() === "");
}

export class Grid {
  readonly #columns: CellColumn[];
  readonly #lines = new IndexList();
  readonly #keepsEmptyRows: boolean;
  /** The last row that has something in it. */
  #last?: { readonly record: readonly Cell[]; readonly line: number };
  readonly #emptyLines: number[] = [];

  constructor(readonly header: readonly string[], line: number, readonly table: Table, readonly intake: Intake) {
    try {
      this.#columns = rulesOfColumns(header, table, intake).map((rules) => new CellColumn(rules));
    } catch (error) {
      if (error instanceof Fault) failAtLine(line, error.diagnostics[0]);
      throw error;
    }
    this.#keepsEmptyRows = keepsEmptyRows(intake.options, intake.options.expectations?.get(table.name));
  }

  isUsed(column: number): boolean {
    return this.#columns[column].rules.isUsed;
  }

  /** A row with something in it, or one that its writer surely meant. */
  addRow(record: readonly Cell[], line: number): void {
    const { header, table: { limits } } = this;
    if (header.length > 1 && header.every((cell, i) => cell === record[i])) failAtLine(line, messages.repeatedHeader());
    if (this.#lines.length === limits.filas_por_relacion) {
      failAtLine(line, overLimit("filas_por_relacion", limits, "la tabla", "the table"));
    }
    this.#columns.forEach((column, i) => column.add(isEmptyCell(record[i]) ? null : record[i], line));
    this.#lines.push(line);
    if (record.length > 0) this.#last = { record, line };
  }

  addEmptyRow(line: number): void {
    this.#emptyLines.push(line);
    if (this.#keepsEmptyRows) this.addRow([], line);
  }

  finish(delimiter?: string): void {
    const { table, intake } = this;
    this.#refuseClosingRow();
    fill(table, this.#columns, this.#lines, intake, delimiter);
    const lines = this.#emptyLines;
    const keptLines = this.#keepsEmptyRows ? new Set(lines) : undefined;
    noteEmptyRows(intake, { relation: table.name, count: lines.length, firstLine: lines[0], keptLines });
  }

  /** A last row of sums, or a footnote, would be judged as one more fact. A declared first column of text may say anything. */
  #refuseClosingRow(): void {
    if (!this.#last || this.#lines.at(0) === this.#last.line) return;
    const { record, line } = this.#last;
    const first = record.findIndex((cell) => !isEmptyCell(cell));
    const label = record[first];
    if (typeof label !== "string") return;
    const isAlone = this.header.length > 1 && record.every((cell, i) => i === first || isEmptyCell(cell));
    if (isAlone && NOTE_MARK.test(label) && this.#columns[first].rules.declared?.type !== "texto") {
      failAtLine(line, messages.footnoteRow(this.table.name, this.#columns[first].rules.names[0]));
    }
    if (!TOTAL.test(label)) return;
    const isFull = this.#columns.every((_, i) => !isEmptyCell(record[i]));
    if (isFull && this.#columns[first].rules.declared?.type === "texto") return;
    failAtLine(line, messages.totalsRow(this.table.name, this.#columns[0].rules.names[0]));
  }
}
