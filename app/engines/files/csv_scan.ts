/** CSV and TSV files as cells of text, under the header and the delimiter that our own reader would find. */
import { parse } from "csv-parse/sync";
import { Fault } from "../../../core/diagnostic.ts";
import { DUCKDB } from "../../../core/sql/dialects/duckdb.ts";
import { plainName } from "../../../core/suggest.ts";
import { knownFields } from "../../evidence/table/header.ts";
import { dialect, findLayout } from "../../evidence/table/parser.ts";
import { messages as tableMessages } from "../../evidence/table/messages.ts";
import { shownPath } from "../../system/files.ts";
import { checkHeaderOf } from "../columns.ts";
import type { TableRequest } from "../engine.ts";
import { messages } from "../messages.ts";
import { fileList, headOf } from "./head.ts";

export interface CsvScan {
  readonly header: readonly string[];
  readonly delimiter: string;
  /** A subquery with a column `cell_N` for each of `header`, over all the files or those given. */
  from(files?: readonly string[]): string;
}

interface Head {
  readonly header: string[];
  readonly delimiter: string;
  readonly linesAbove: number;
}

/** Files may have their columns in another order, or lack some. */
export async function csvScan(files: readonly string[], preferred: string, request: TableRequest): Promise<CsvScan> {
  const heads = new Map<string, Head>();
  for (const path of files) heads.set(path, await headIn(path, preferred, request));
  const [{ header: first, delimiter }] = heads.values();
  const header = [...first];
  const placeOf = (cell: string, own: readonly string[]): number =>
    own.includes(cell) ? own.indexOf(cell) : own.findIndex((each) => plainName(each) === plainName(cell));
  for (const head of heads.values()) {
    if (head.delimiter !== delimiter) throw new Fault(messages.unlikeSources(request.relation));
    header.push(...head.header.filter((cell) => placeOf(cell, header) < 0));
  }
  const byHeader = new Map([...heads].map(([path, head]) => [JSON.stringify(head.header), path]));
  for (const path of byHeader.values()) {
    const own = heads.get(path)!.header;
    if (own.length < header.length) checkHeaderOf(path, own, request);
  }
  // With one column, `""` is a row and a blank line may not be.
  const quotedNulls = header.length > 1;
  const quote = request.sources[0].options.quotes === "none" ? "''" : `'"'`;
  const select = (paths: string[]): string => {
    const { header: own, linesAbove } = heads.get(paths[0])!;
    const places = header.map((cell, i) => own[i] === cell ? i : placeOf(cell, own));
    const cells = places.map((place, i) => `${place < 0 ? "CAST(NULL AS VARCHAR)" : `c${place}`} AS cell_${i + 1}`);
    const columns = own.map((_, i) => `'c${i}': 'VARCHAR'`).join(", ");
    return `SELECT ${cells.join(", ")} FROM read_csv(${fileList(paths)}, auto_detect = false, header = true, ` +
      `skip = ${linesAbove}, delim = ${DUCKDB.quoteText(delimiter)}, quote = ${quote}, escape = ${quote}, ` +
      `allow_quoted_nulls = ${quotedNulls}, hive_partitioning = false, columns = {${columns}})`;
  };
  return {
    header,
    delimiter,
    from(chosen = files) {
      const alike = Map.groupBy(chosen, (path) => JSON.stringify(heads.get(path)));
      return `(${[...alike.values()].map(select).join(" UNION ALL ")})`;
    },
  };
}

async function headIn(
  path: string,
  preferred: string,
  { expectation, sources, limits, notes }: TableRequest,
): Promise<Head> {
  const { quotes } = sources[0].options;
  const sample = await headOf(path, limits);
  const layout = findLayout(sample, knownFields(expectation), preferred, quotes);
  if (!layout) throw new Fault({ ...tableMessages.noHeader(), file: shownPath(path) });
  const { delimiter, skipped } = layout;
  const options = { ...dialect(delimiter, quotes), relax_quotes: true, skip_records_with_error: true };
  const records: string[][] = parse(sample, { ...options, to: skipped + 1 });
  const above = records.slice(0, skipped);
  if (above.some((record) => record.join("").trim() !== "" && record[0] !== "sep=")) {
    notes.push(tableMessages.skippedTitle(shownPath(path), skipped + 1));
  }
  return { header: records[skipped].map((cell) => cell.trim()), delimiter, linesAbove: skipped };
}
