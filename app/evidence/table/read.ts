/** CSV and TSV. Cells wait as text until the file ends, since a column's type depends on all of them. */
import { pipeline } from "node:stream/promises";
import { CsvError, parse } from "csv-parse";
import { type Diagnostic, Fault } from "../../../core/diagnostic.ts";
import { overLimit } from "../../../core/limits.ts";
import { IndexList } from "../../../core/store/arrays.ts";
import type { Table } from "../../../core/store/table.ts";
import { TextPool } from "../../../core/store/text_pool.ts";
import { copies, type Pieces } from "../bytes.ts";
import { type Expectation, type Intake, knownName, plainName } from "../intake.ts";
import { messages } from "../messages.ts";
import { dialect, findLayout, isBlank } from "./layout.ts";
import { type RawColumn, typeColumns } from "./types.ts";

const EMPTY = -1;
const TOTAL = /^((grand |sub)?total(s|es| general)?|suma?):?$/i;

class CellColumn {
  readonly pool = new TextPool();
  readonly lines: number[] = [];
  /** Each row's cell, as a number in `pool`. */
  readonly ids = new IndexList();

  constructor(readonly name: string) {}

  add(cell: string, line: number): void {
    const id = cell === "" ? EMPTY : this.pool.intern(cell);
    if (id === this.lines.length) this.lines.push(line);
    this.ids.push(id);
  }

  raw(expectation: Expectation | undefined): RawColumn {
    const { name, lines } = this, cells = lines.map((_, id) => this.pool.text(id));
    return {
      name,
      lines,
      cells,
      declared: expectation?.declared.get(name)?.type,
      isRead: expectation?.read.has(name) ?? false,
    };
  }
}

export async function readTable(
  sample: string,
  pieces: Pieces,
  intake: Intake,
  preferredDelimiter: string,
): Promise<void> {
  const table = intake.defaultTable(), { limits } = table, expectation = intake.options.expectations?.get(table.name);
  const known = [...expectation?.read ?? [], ...expectation?.declared.keys() ?? []];
  const layout = findLayout(sample, known, preferredDelimiter);
  if (!layout) throw new Fault({ ...messages.noHeader(), span: { line: 1, column: 1, length: 1 } });
  const { delimiter, skipped } = layout, rowLines = new IndexList();
  let header: string[] = [], columns: CellColumn[] = [], line = 1, index = 0, hasTitle = false;
  const fail = (diagnostic: Diagnostic): never => {
    throw new Fault({ ...diagnostic, span: { line, column: 1, length: 1 } });
  };

  const takeHeader = (record: string[]): void => {
    header = record;
    const names = record.map((cell, i) => knownName(cell, known) ?? (plainName(cell) || `columna_${i + 1}`));
    const repeated = names.find((name, i) => names.indexOf(name) < i);
    if (repeated !== undefined) fail(messages.repeatedColumn(repeated));
    columns = names.map((name) => new CellColumn(name));
    if (hasTitle) intake.notes.push(messages.skippedTitle(intake.file, line));
  };
  const takeRow = (record: string[]): void => {
    const fits = record.length >= header.length
      ? isBlank(record.slice(header.length))
      : isBlank(header.slice(record.length));
    if (!fits) fail(messages.cellCount(record.length, header.length, delimiter));
    if (header.length > 1 && header.every((cell, i) => cell === record[i])) fail(messages.repeatedHeader());
    if (rowLines.length === limits.filas_por_relacion) {
      fail(overLimit("filas_por_relacion", limits, "la tabla", "the table"));
    }
    columns.forEach((column, i) => column.add(record[i] ?? "", line));
    rowLines.push(line);
  };
  const take = (written: string[]): null => {
    const record = written.map((cell) =>
      (delimiter === "\t" ? cell.replace(/^ +| +$/g, "") : cell).replaceAll("\r\n", "\n")
    );
    if (index < skipped) hasTitle ||= !isBlank(record) && record[0] !== "sep=";
    else if (index === skipped) takeHeader(record);
    else if (!isBlank(record)) takeRow(record);
    line += linesOf(record);
    index++;
    return null;
  };

  try {
    const parser = parse({ ...dialect(delimiter), max_record_size: limits.bytes_por_fila, on_record: take });
    await pipeline(copies(pieces), parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    fail(
      error.code === "CSV_MAX_RECORD_SIZE"
        ? overLimit("bytes_por_fila", limits, "una fila", "one row")
        : messages.badQuotes(),
    );
  }
  const totalsLine = totalsRowIn(columns, rowLines, expectation);
  if (totalsLine !== undefined) {
    throw new Fault({
      ...messages.totalsRow(table.name, columns[0].name),
      span: { line: totalsLine, column: 1, length: 1 },
    });
  }
  const style = { relation: table.name, delimiter, decimal: intake.options.decimal, limits };
  fill(table, columns, typeColumns(columns.map((column) => column.raw(expectation)), style), rowLines);
}

function linesOf(record: readonly string[]): number {
  let lines = 1;
  for (const cell of record) for (let at = cell.indexOf("\n"); at >= 0; at = cell.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** A spreadsheet's last row of sums would be judged as one more fact. A declared first column of text may say anything. */
function totalsRowIn(
  columns: readonly CellColumn[],
  lines: IndexList,
  expectation: Expectation | undefined,
): number | undefined {
  const last = lines.length - 1, first = last > 0 ? columns.find((column) => column.ids.at(last) !== EMPTY) : undefined;
  if (!first || !TOTAL.test(first.pool.text(first.ids.at(last)))) return undefined;
  const isFull = columns.every((column) => column.ids.at(last) !== EMPTY);
  return isFull && expectation?.declared.get(first.name)?.type === "texto" ? undefined : lines.at(last);
}

function fill(
  table: Table,
  columns: readonly CellColumn[],
  values: ReturnType<typeof typeColumns>,
  lines: IndexList,
): void {
  for (let row = 0; row < lines.length; row++) {
    let shape = table.emptyShape;
    for (let i = 0; i < columns.length; i++) {
      const id = columns[i].ids.at(row);
      if (id === EMPTY) continue;
      shape = table.extend(shape, columns[i].name);
      shape.column!.pushValue(row, values[i][id]);
    }
    table.endRow(shape, lines.at(row));
  }
}
