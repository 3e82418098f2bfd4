/** CSV and TSV, with the values that our own reader gives: `007` stays text, and `1.234,5` is a number. */
import { type Diagnostic, diagnosticsOf, Fault } from "../../../core/diagnostic.ts";
import { DUCKDB } from "../../../core/sql/dialects/duckdb.ts";
import { WHITE_SPACE } from "../../../core/sql/pattern.ts";
import { cellsOf, type SqlColumn, type SqlTable, tableOfColumns, valuesIn } from "../../../core/sql/table.ts";
import { cast, kindsOf, mapParts, not, type Parts, stored, when } from "../../../core/sql/term.ts";
import { selectList } from "../../../core/sql/witnesses.ts";
import type { Json } from "../../../core/value.ts";
import { keepsEmptyRows } from "../../evidence/table/empty_rows.ts";
import { NOTE_MARK, TOTAL } from "../../evidence/table/grid.ts";
import { messages as tableMessages } from "../../evidence/table/messages.ts";
import type { TableOptions } from "../../evidence/table/options.ts";
import { BOOLEANS, type ColumnRules, typeColumns } from "../../evidence/table/types.ts";
import { shownPath } from "../../system/files.ts";
import { rulesFor } from "../columns.ts";
import type { TableRequest } from "../engine.ts";
import { messages } from "../messages.ts";
import type { Session } from "../session.ts";
import { isWritten } from "../written.ts";
import { anyOf, isBlank, isNamedMarker, PADDING, respelt, trimmed } from "./cells.ts";
import { type CsvScan, csvScan } from "./csv_scan.ts";
import { isEmptyRow, type Survey, surveyOf } from "./csv_survey.ts";
import { fileList } from "./head.ts";

/** One way of getting a column's values from its cells. */
type Reading = (cell: string) => Parts;

const PADDED = new RegExp(`^[${PADDING}]|[${PADDING}]$`);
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
    const survey = await surveyOf(session, scan, rules);
    refuseMisshapenRows(survey, scan.delimiter, options);
    const { samples: written, hasEmptyRows } = survey;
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
    const padding = await paddingOfText(session, files, scan.delimiter, hasPaddedText ? written : undefined);

    const cells: string[] = [];
    const selected: string[] = [];
    const columns: SqlColumn[] = [];
    for (const [i, each] of rules.entries()) {
      const isText = typeof values[i][0] === "string";
      const cell = `clean_${i + 1}`;
      cells.push(`${cleaned(`cell_${i + 1}`, written[i], each, isText ? padding : WHITE_SPACE)} AS ${cell}`);
      const parts = isText
        ? { text: respelt(cell, each.markers) }
        : orRaising(await readingOf(session, samples[i], values[i], each.names[0]), cell, each.names[0]);
      selected.push(...kindsOf(parts).map((kind) => `${parts[kind]} AS value_${i + 1}`));
      const term = (row: string) =>
        stored({ ...mapParts(parts, () => `${row}.value_${i + 1}`), integerBound: 10 ** digitsIn(values[i]) });
      columns.push(...each.names.map((name) => ({ name, type: "VARCHAR", term })));
    }
    if (hasEmptyRows && !options.emptyRows) request.withEmptyRows.add(relation);
    const rows = hasEmptyRows ? rowsOf(scan, files, keepsEmptyRows(options, expectation)) : scan.from();
    const from = `(SELECT ${selected.join(", ") || "1"} FROM (SELECT ${cells.join(", ")} FROM ${rows}))`;
    return { ...tableOfColumns(DUCKDB, from, columns), key: request.key };
  } catch (error) {
    if (Object.getPrototypeOf(error) !== Fault.prototype) throw error;
    throw new Fault(diagnosticsOf(error).map((each): Diagnostic => ({ ...each, file: place })));
  }
}

function refuseMisshapenRows({ samples, repeatsHeader }: Survey, delimiter: string, { quotes }: TableOptions): void {
  if (repeatsHeader) throw new Fault(tableMessages.repeatedHeader());
  const spansRows = (cell: string): boolean => cell.includes("\t") && cell.includes("\n");
  if (delimiter === "\t" && !quotes && samples.flat().some(spansRows)) throw new Fault(tableMessages.swallowedRows());
}

/** What our reader takes off the ends of a text. `samples` are given when a text that is read has such ends. */
async function paddingOfText(
  session: Session,
  files: readonly string[],
  delimiter: string,
  samples: readonly string[][] | undefined,
): Promise<string> {
  if (delimiter === "\t") return " ";
  return samples && await isPaddingQuoted(session, files, delimiter, samples) ? "" : PADDING;
}

/** A declared date or amount is converted later, as in any other table. */
function withDatesAsText(rules: ColumnRules): ColumnRules {
  const { declared } = rules;
  return declared && isWritten(declared) ? { ...rules, declared: { ...declared, type: "texto" } } : rules;
}

/** With one column DuckDB gives a NULL for each blank line. Those after a file's last row are never rows. */
function rowsOf(scan: CsvScan, files: readonly string[], keepsEmptyRows: boolean): string {
  if (scan.header.length > 1) return keepsEmptyRows ? scan.from() : `${scan.from()} WHERE NOT ${isEmptyRow(scan)}`;
  if (!keepsEmptyRows) return `${scan.from()} WHERE cell_1 IS NOT NULL`;
  const throughLastRow = (path: string): string =>
    `SELECT cell_1 FROM (SELECT *, row_number() OVER () AS place FROM ${scan.from([path])}) ` +
    `QUALIFY place <= MAX(${when("cell_1 IS NOT NULL", "place")}) OVER ()`;
  return `(${files.map(throughLastRow).join(" UNION ALL ")})`;
}

/** The cell without what the samples show that our reader would drop, and NULL if it holds no value. */
function cleaned(cell: string, samples: readonly string[], { markers }: ColumnRules, padding: string): string {
  const isUntidy = samples.some((sample) => sample === "" || sample !== sample.trim());
  const bare = isUntidy ? when(not(isBlank(cell)), padding === "" ? cell : trimmed(cell, padding)) : cell;
  const text = samples.some((sample) => sample.includes("\r"))
    ? `replace(${bare}, ${quoteText("\r\n")}, chr(10))`
    : bare;
  return when(not(isNamedMarker(cell, markers)), text);
}

/** A printed statement may be run when the file has other cells. One that no longer fits must not pass for absent. */
function orRaising(reading: Reading, cell: string, name: string): Parts {
  const failure = `error(${quoteText(`a cell of "${name}" is not of the type that the column had: `)} || ${cell})`;
  return mapParts(reading(cell), (sql) => `COALESCE(${sql}, ${when(`${cell} IS NOT NULL`, failure)})`);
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
  const list = samples.map((sample, i) => `(${i}, ${quoteText(sample.trim())})`).join(", ");
  for (const reading of readingsFor(samples, values)) {
    const parts = reading("cell");
    const rows = await session.query(
      `SELECT ${
        selectList([cast("place", "VARCHAR"), ...cellsOf(DUCKDB, parts)])
      } FROM (VALUES ${list}) AS samples(place, cell)`,
    );
    if (rows.every(([place, ...cells]) => valuesIn(cells, [parts])[0] === values[Number(place)])) return reading;
  }
  throw new Fault(messages.unreadableColumn(DUCKDB.title, name, samples[0]));
}

function readingsFor(samples: readonly string[], values: ReadonlyArray<Json | undefined>): Reading[] {
  if (typeof values[0] === "boolean") {
    const words = new Map([
      ...BOOLEANS,
      ...samples.map((sample, i) => [sample.trim().toLowerCase(), values[i]] as const),
    ]);
    const cases = [...words].map(([word, value]) => `WHEN ${quoteText(word)} THEN ${value}`).join(" ");
    return [(cell) => ({ boolean: `CASE lower(${cell}) ${cases} END` })];
  }
  if (digitsIn(values) > DUCKDB.widestDigits) return [];
  const [kind, type] = typeof values[0] === "number"
    ? ["float", "DOUBLE"]
    : ["integer", digitsIn(values) <= BIGINT_DIGITS ? "BIGINT" : "HUGEINT"];
  const ungrouped = (cell: string, mark: string): string =>
    `replace(regexp_replace(replace(${cell}, '−', '-'), '[^-+0-9eE${mark}]', '', 'g'), ',', '.')`;
  const spellings = [
    // A cast to an integer would round a decimal.
    ...kind === "integer" ? [(cell: string) => when(`regexp_full_match(${cell}, '-?[0-9]+')`, cell)] : [],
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
  const pad = anyOf(PADDING);
  const [[quoted, bare]] = await session.query(
    `SELECT CAST(bool_or(regexp_matches(line, '(^|${edge})\\s*"${pad}|${pad}"\\s*(${edge}|$)')) AS VARCHAR) AS c1, ` +
      `CAST(bool_or(regexp_matches(regexp_replace(line, '"[^"]*"', 'q', 'g'), '(^|${edge})${pad}|${pad}(${edge}|$)')) AS VARCHAR) AS c2 ` +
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
