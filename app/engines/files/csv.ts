/** CSV and TSV, with the values that our own reader gives: `007` stays text, and `1.234,5` is a number. */
import { type Diagnostic, diagnosticsOf, Fault } from "../../../core/diagnostic.ts";
import { DUCKDB } from "../../../core/sql/dialects/duckdb.ts";
import { cellsOf, type SqlColumn, type SqlTable, tableOfColumns, valuesIn } from "../../../core/sql/table.ts";
import { cast, kindsOf, mapParts, type Parts, stored, when } from "../../../core/sql/term.ts";
import { selectList } from "../../../core/sql/witnesses.ts";
import { type Json, sameJson } from "../../../core/value.ts";
import { keepsEmptyRows } from "../../evidence/table/empty_rows.ts";
import { NOTE_MARK, TOTAL } from "../../evidence/table/grid.ts";
import { messages as tableMessages } from "../../evidence/table/messages.ts";
import { type ColumnRules, typeColumns } from "../../evidence/table/types.ts";
import { shownPath } from "../../system/files.ts";
import { isMarker, rulesFor } from "../columns.ts";
import type { TableRequest } from "../engine.ts";
import { messages } from "../messages.ts";
import type { Session } from "../session.ts";
import { isWritten } from "../written.ts";
import { type CsvScan, csvScan } from "./csv_scan.ts";
import { isEmptyRow, surveyOf, trimmed } from "./csv_survey.ts";
import { fileList } from "./head.ts";

/** One way of getting a column's values from its cells. */
type Reading = (cell: string) => Parts;

const PADDED = /^[ \t]|[ \t]$/;
const BIGINT_DIGITS = 18;
const { quoteText } = DUCKDB;

export async function tableOfCsv(
  session: Session,
  files: readonly string[],
  preferredDelimiter: string,
  request: TableRequest,
): Promise<SqlTable> {
  const { relation, expectation, limits, sources: [{ options }] } = request;
  const place = files.length === 1 ? shownPath(files[0]) : request.sources[0].paths[0];
  const scan = await csvScan(files, preferredDelimiter, request);
  try {
    const rules = rulesFor(scan.header, place, request).map(withDatesAsText);
    const { samples: written, repeatsHeader, hasEmptyRows } = await surveyOf(session, scan, rules);
    if (repeatsHeader) throw new Fault(tableMessages.repeatedHeader());
    const spansRows = (cell: string): boolean => cell.includes("\t") && cell.includes("\n");
    if (scan.delimiter === "\t" && !options.quotes && written.flat().some(spansRows)) {
      throw new Fault(tableMessages.swallowedRows());
    }
    const samples = written.map((cells) => cells.filter((cell) => cell.trim() !== ""));
    if (samples.flat().some((cell) => TOTAL.test(cell.trim()) || NOTE_MARK.test(cell.trim()))) {
      await refuseClosingRow(session, scan, files, rules, relation);
    }
    const values = typeColumns(
      rules.map((each, i) => ({ ...each, cells: samples[i].map((cell) => cell.trim()), lines: [] })),
      { relation, delimiter: scan.delimiter, decimal: options.decimal, limits },
    );
    const hasPaddedText = rules.some(({ isUsed }, i) =>
      isUsed && typeof values[i][0] === "string" && samples[i].some((cell) => PADDED.test(cell))
    );
    const keepsPadding = hasPaddedText && scan.delimiter !== "\t" &&
      await isPaddingQuoted(session, files, scan.delimiter, written);

    const selected: string[] = [];
    const columns: SqlColumn[] = [];
    for (const [i, each] of rules.entries()) {
      const reading = await readingOf(session, samples[i], values[i], each.names[0]);
      const parts = reading(
        cleaned(`cell_${i + 1}`, written[i], each, keepsPadding && typeof values[i][0] === "string"),
      );
      selected.push(...kindsOf(parts).map((kind) => `${parts[kind]} AS value_${i + 1}`));
      const term = (row: string) =>
        stored({ ...mapParts(parts, () => `${row}.value_${i + 1}`), integerBound: 10 ** digitsIn(values[i]) });
      columns.push(...each.names.map((name) => ({ name, type: "VARCHAR", term })));
    }
    if (hasEmptyRows && !options.emptyRows) request.withEmptyRows.add(relation);
    const skipsRows = hasEmptyRows && !keepsEmptyRows(options, expectation);
    const from = `(SELECT ${selected.join(", ") || "1"} FROM ${scan.from()}${
      skipsRows ? ` WHERE NOT ${isEmptyRow(scan)}` : ""
    })`;
    return { ...tableOfColumns(DUCKDB, from, columns), key: request.key };
  } catch (error) {
    if (Object.getPrototypeOf(error) !== Fault.prototype) throw error;
    throw new Fault(diagnosticsOf(error).map((each): Diagnostic => ({ ...each, file: place })));
  }
}

/** A declared date or amount is converted later, as in any other table. */
function withDatesAsText(rules: ColumnRules): ColumnRules {
  const { declared } = rules;
  return declared && isWritten(declared) ? { ...rules, declared: { ...declared, type: "texto" } } : rules;
}

/** The cell without what the samples show that our reader would drop, and NULL if it holds no value. */
function cleaned(cell: string, samples: readonly string[], { markers }: ColumnRules, keepsPadding: boolean): string {
  const isPadded = samples.some((sample) => PADDED.test(sample));
  const bare = isPadded ? `NULLIF(${trimmed(cell)}, '')` : cell;
  const kept = isPadded && keepsPadding ? when(`${bare} IS NOT NULL`, cell) : bare;
  const text = samples.some((sample) => sample.includes("\r"))
    ? `replace(${kept}, ${quoteText("\r\n")}, chr(10))`
    : kept;
  return markers.missing.size === 0 ? text : when(`NOT ${isMarker(DUCKDB, bare, markers)}`, text);
}

/** A sample stands for every number of its length. */
function digitsIn(values: ReadonlyArray<Json | undefined>): number {
  return Math.max(0, ...values.map((value) => typeof value === "bigint" ? String(value).length : 0));
}

/** The cheapest reading that gives, for every sample, the value that our reader gave. */
async function readingOf(
  session: Session,
  samples: readonly string[],
  values: ReadonlyArray<Json | undefined>,
  name: string,
): Promise<Reading> {
  if (samples.length === 0) return () => ({});
  if (values.every((value, i) => value === samples[i].trim())) return (cell) => ({ text: cell });
  const list = samples.map((sample, i) => `(${i}, ${quoteText(sample.trim())})`).join(", ");
  for (const reading of readingsFor(samples, values)) {
    const parts = reading("cell");
    const rows = await session.query(
      `SELECT ${
        selectList([cast("place", "VARCHAR"), ...cellsOf(DUCKDB, parts)])
      } FROM (VALUES ${list}) AS samples(place, cell)`,
    );
    if (rows.every(([place, ...cells]) => sameJson(valuesIn(cells, [parts])[0], values[Number(place)]))) return reading;
  }
  throw new Fault(messages.unreadableColumn(DUCKDB.title, name, samples[0]));
}

function readingsFor(samples: readonly string[], values: ReadonlyArray<Json | undefined>): Reading[] {
  if (typeof values[0] === "boolean") {
    const words = new Set(samples.filter((_, i) => values[i]).map((sample) => quoteText(sample.trim().toLowerCase())));
    return [(cell) => ({ boolean: `(lower(${cell}) IN (${[...words].join(", ") || "''"}))` })];
  }
  if (digitsIn(values) > DUCKDB.widestDigits) return [];
  const [kind, type] = typeof values[0] === "number"
    ? ["float", "DOUBLE"]
    : ["integer", digitsIn(values) <= BIGINT_DIGITS ? "BIGINT" : "HUGEINT"];
  const ungrouped = (cell: string, mark: string): string =>
    `replace(regexp_replace(replace(${cell}, '−', '-'), '[^-+0-9eE${mark}]', '', 'g'), ',', '.')`;
  const spellings = [
    (cell: string) => cell,
    (cell: string) => ungrouped(cell, "."),
    (cell: string) => ungrouped(cell, ","),
  ];
  // Adding zero makes `-0` into 0.0, as for the integer that it is.
  return spellings.map((spelt) => (cell) => ({ [kind]: `(TRY_CAST(${spelt(cell)} AS ${type}) + 0)` }));
}

/** Our reader trims a cell unless it is in quotes, and DuckDB does not say which were. The files must do just one of the two. */
async function isPaddingQuoted(
  session: Session,
  files: readonly string[],
  delimiter: string,
  samples: readonly string[][],
): Promise<boolean> {
  const edge = `\\x{${delimiter.codePointAt(0)!.toString(16)}}`;
  const [[quoted, bare]] = await session.query(
    `SELECT CAST(bool_or(regexp_matches(line, '(^|${edge})\\s*"[ \\t]|[ \\t]"\\s*(${edge}|$)')) AS VARCHAR) AS c1, ` +
      `CAST(bool_or(regexp_matches(regexp_replace(line, '"[^"]*"', 'q', 'g'), '(^|${edge})[ \\t]|[ \\t](${edge}|$)')) AS VARCHAR) AS c2 ` +
      `FROM read_csv(${
        fileList(files)
      }, auto_detect = false, header = false, delim = chr(1), quote = '', escape = '', ` +
      "strict_mode = false, hive_partitioning = false, columns = {'line': 'VARCHAR'})",
  );
  const hasLateQuote = bare === "true" && samples.flat().some((cell) => /^[ \t]+"/.test(cell));
  if (hasLateQuote || (quoted === "true" && bare === "true")) throw new Fault(messages.ambiguousPadding());
  return quoted === "true";
}

/** A spreadsheet's last row of sums would be judged as one more fact. */
async function refuseClosingRow(
  session: Session,
  scan: CsvScan,
  files: readonly string[],
  rules: readonly ColumnRules[],
  relation: string,
): Promise<void> {
  const cells = selectList(rules.map((_, i) => `NULLIF(${trimmed(`cell_${i + 1}`)}, '')`));
  for (const path of files) {
    const numbered = `SELECT *, row_number() OVER () AS place FROM ${scan.from([path])} WHERE NOT ${isEmptyRow(scan)}`;
    const [last = []] = await session.query(
      `SELECT ${cells} FROM (${numbered}) WHERE place > 1 ORDER BY place DESC LIMIT 1`,
    );
    const first = last.findIndex((cell) => cell !== null);
    if (first < 0) continue;
    const isAlone = last.length > 1 && last.every((cell, i) => i === first || cell === null);
    if (isAlone && NOTE_MARK.test(last[first]!) && rules[first].declared?.type !== "texto") {
      throw new Fault(tableMessages.footnoteRow(relation, rules[first].names[0]));
    }
    if (!TOTAL.test(last[first]!)) continue;
    if (!last.includes(null) && rules[first].declared?.type === "texto") continue;
    throw new Fault(tableMessages.totalsRow(relation, rules[0].names[0]));
  }
}
