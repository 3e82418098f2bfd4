/** The rows under a header, in a table that people edit: CSV, TSV or a spreadsheet. */
import { type Diagnostic, Fault } from "../../../core/diagnostic.ts";
import { overLimit } from "../../../core/limits.ts";
import { IndexList } from "../../../core/store/arrays.ts";
import type { Table } from "../../../core/store/table.ts";
import type { Expectation, Intake } from "../intake.ts";
import { type Cell, CellColumn, fill, rulesOfColumns } from "./columns.ts";
import { messages } from "./messages.ts";
import type { TableOptions } from "./options.ts";

export const TOTAL = /^((grand |sub)?total(s|es| general)?|suma?):?$/i;

export function failAtLine(line: number, diagnostic: Diagnostic): never {
  throw new Fault({ ...diagnostic, span: { line, column: 1, length: 1 } });
}

export function isEmptyCell(cell: Cell | undefined): boolean {
  return cell === undefined || cell === null || (typeof cell === "string" && cell.trim() === "");
}

/** A program writes a row of empty cells for a fact with nothing in it, and a spreadsheet for a blank row. */
export function keepsEmptyRows({ emptyRows }: TableOptions, expectation: Expectation | undefined): boolean {
  return emptyRows ? emptyRows === "keep" : [...expectation?.uses.values() ?? []].some(({ isAsked }) => isAsked);
}

export class Grid {
  readonly #columns: CellColumn[];
  readonly #lines = new IndexList();
  readonly #keepsEmptyRows: boolean;
  /** The last row that has something in it. */
  #last?: { readonly record: readonly Cell[]; readonly line: number };
  #emptyRows = 0;
  #firstEmptyLine = 0;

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
    if (this.#emptyRows++ === 0) this.#firstEmptyLine = line;
    if (this.#keepsEmptyRows) this.addRow([], line);
  }

  finish(delimiter?: string): void {
    const { table, intake } = this;
    this.#refuseTotals();
    fill(table, this.#columns, this.#lines, intake, delimiter);
    if (this.#emptyRows === 0 || intake.options.emptyRows) return;
    const note = this.#keepsEmptyRows ? messages.keptEmptyRows : messages.skippedEmptyRows;
    intake.notes.push(note(intake.file, this.#emptyRows, this.#firstEmptyLine));
  }

  /** A last row of sums would be judged as one more fact. A declared first column of text may say anything. */
  #refuseTotals(): void {
    if (!this.#last || this.#lines.at(0) === this.#last.line) return;
    const { record, line } = this.#last;
    const first = record.findIndex((cell) => !isEmptyCell(cell));
    const label = record[first];
    if (typeof label !== "string" || !TOTAL.test(label)) return;
    const isFull = this.#columns.every((_, i) => !isEmptyCell(record[i]));
    if (isFull && this.#columns[first].rules.declared?.type === "texto") return;
    failAtLine(line, messages.totalsRow(this.table.name, this.#columns[0].rules.names[0]));
  }
}
