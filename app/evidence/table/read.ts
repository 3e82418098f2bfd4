/** CSV and TSV. */
import { pipeline } from "node:stream/promises";
import { CsvError, parse } from "csv-parse";
import { overLimit } from "../../../core/limits.ts";
import { copies, type Pieces } from "../bytes.ts";
import type { Intake } from "../intake.ts";
import { failAtLine, Grid } from "./grid.ts";
import { knownFields } from "./header.ts";
import { isBlank } from "./layout.ts";
import { messages } from "./messages.ts";
import { dialect, findLayout } from "./parser.ts";

export async function readTable(
  sample: string,
  pieces: Pieces,
  intake: Intake,
  preferredDelimiter: string,
): Promise<void> {
  const table = intake.defaultTable();
  const { limits } = table;
  const { expectations, quotes } = intake.options;
  const layout = findLayout(sample, knownFields(expectations?.get(table.name)), preferredDelimiter, quotes) ??
    failAtLine(1, messages.noHeader());
  const { delimiter, skipped } = layout;
  let grid: Grid | undefined;
  let line = 1;
  let index = 0;
  let hasTitle = false;
  /** Blank lines since the last row. */
  let blankLines = 0;

  const takeRow = (grid: Grid, record: string[], raw: string | undefined): void => {
    const { header } = grid;
    const isEmpty = isBlank(record);
    if (isEmpty && record.length === 1 && !raw?.includes('"')) return void blankLines++;
    // With one column, a blank line between rows is how a database writes a null.
    for (; header.length === 1 && blankLines > 0; blankLines--) grid.addEmptyRow(line - blankLines);
    if (isEmpty) return header.length === 1 && record.length === 1 ? grid.addRow([], line) : grid.addEmptyRow(line);
    if (delimiter === "\t" && !quotes && swallowsRows(record, header.length)) {
      failAtLine(line, messages.swallowedRows());
    }
    if (!fits(record, header)) failAtLine(line, messages.cellCount(record.length, header.length, delimiter));
    grid.addRow(record, line);
  };
  const take = (written: string[], raw: string | undefined): null => {
    const record = written.map((cell) => cleanCell(cell, delimiter));
    if (grid) takeRow(grid, record, raw);
    else if (index < skipped) hasTitle ||= !isBlank(record) && record[0] !== "sep=";
    else {
      if (hasTitle) intake.notes.push(messages.skippedTitle(intake.file, line));
      grid = new Grid(record, line, table, intake);
    }
    line += linesOf(record);
    index++;
    return null;
  };

  try {
    const parser = parse({
      ...dialect(delimiter, quotes),
      max_record_size: limits.bytes_por_fila,
      raw: true,
      // With `raw`, the parser wraps each record, which its types do not say.
      on_record: (wrapped) => {
        const { record, raw } = wrapped as unknown as { record: string[]; raw: string };
        return take(record, raw);
      },
    });
    await pipeline(copies(pieces), parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const isTooLong = error.code === "CSV_MAX_RECORD_SIZE";
    failAtLine(line, isTooLong ? overLimit("bytes_por_fila", limits, "una fila", "one row") : messages.badQuotes());
  }
  (grid ?? failAtLine(1, messages.noHeader())).finish(delimiter);
}

function cleanCell(cell: string, delimiter: string): string {
  return (delimiter === "\t" ? cell.replace(/^ +| +$/g, "") : cell).replaceAll("\r\n", "\n");
}

/** A row may be longer or shorter than the header only by blank cells. */
function fits(record: string[], header: readonly string[]): boolean {
  return isBlank(record.length >= header.length ? record.slice(header.length) : header.slice(record.length));
}

function linesOf(record: readonly string[]): number {
  let lines = 1;
  for (const cell of record) for (let at = cell.indexOf("\n"); at >= 0; at = cell.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** Whether a quoted cell of a TSV runs over lines that would each be a whole row, were its quotes plain characters. */
export function swallowsRows(record: readonly string[], width: number): boolean {
  if (!record.some((cell) => /[\r\n]/.test(cell))) return false;
  return record.join("\t").split(/[\r\n]+/).every((line) => line.split("\t").length === width);
}
