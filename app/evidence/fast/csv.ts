/** A CSV on the fast path: its header as the plain reader finds it, and then its rows through the scanner. */
import { Table } from "../../../core/store/table.ts";
import type { Intake } from "../intake.ts";
import { rulesOfColumns } from "../table/columns.ts";
import { keepsEmptyRows, noteEmptyRows } from "../table/empty_rows.ts";
import { NOTE_MARK, TOTAL } from "../table/grid.ts";
import { knownFields } from "../table/header.ts";
import { messages } from "../table/messages.ts";
import { CsvDialect, Misread } from "./csv_dialect.ts";
import { findHeading, type Heading } from "./csv_heading.ts";
import { Unfit } from "./dialect.ts";
import { type FileScan, scanFile } from "./file_scan.ts";

/** Each start gives a column its last type, so only a file made to waste time needs more. */
const MOST_STARTS = 8;

export async function scanCsv(path: string, sample: string, intake: Intake, preferred: string): Promise<boolean> {
  const { expectations, quotes } = intake.options;
  const heading = await findHeading(sample, knownFields(expectations?.get(intake.defaultName())), preferred, quotes);
  return heading !== undefined && scanFile(path, intake, (scan) => readCsv(scan, heading));
}

function readCsv(scan: FileScan, heading: Heading): void {
  const { intake } = scan;
  const { file, notes, options, evidence: { pool, limits } } = intake;
  const relation = intake.defaultName();
  const expectation = options.expectations?.get(relation);
  const { header, delimiter } = heading;
  scan.skipByteOrderMark();
  scan.skipText(heading.text);
  if (heading.hasTitle) notes.push(messages.skippedTitle(file, heading.line));
  const format = {
    ...{ relation, header, delimiter, limits },
    decimal: options.decimal,
    hasQuotes: options.quotes !== "none",
    skipsEmptyRows: !keepsEmptyRows(options, expectation),
  };
  const dialect = new CsvDialect(format, rulesOfColumns(header, new Table(relation, pool, limits, file), intake));
  readRows(scan, relation, dialect);
  const label = dialect.recordOf(scan.lastRow()).find((cell) => cell.trim() !== "")!;
  if (TOTAL.test(label) || NOTE_MARK.test(label)) throw new Unfit();
  noteEmptyRows(intake, { relation, count: dialect.emptyRows, firstLine: dialect.firstEmptyLine });
}

/** A column's type may show late, as when a float follows a million integers. Then the rows are read from the start. */
function readRows(scan: FileScan, relation: string, dialect: CsvDialect): void {
  const { position, line } = scan;
  for (let starts = 0; starts < MOST_STARTS; starts++) {
    const running = scan.relation(relation, null, dialect.fields);
    try {
      if (starts === 0) scan.showFirstRows(running, dialect);
      return scan.readRows(running, dialect);
    } catch (error) {
      if (!(error instanceof Misread)) throw error;
      scan.rollBack();
      Object.assign(scan, { position, line });
      dialect.emptyRows = 0;
    }
  }
  throw new Unfit();
}
