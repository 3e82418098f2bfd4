/** Parquet files, with the missing values and the refusals of our own reader. */
import { Fault } from "../../../core/diagnostic.ts";
import { DUCKDB } from "../../../core/sql/dialects/duckdb.ts";
import type { SqlTable, Unreadable } from "../../../core/sql/table.ts";
import { all, any, FALSE, not, TRUE, when } from "../../../core/sql/term.ts";
import { knownName } from "../../evidence/intake.ts";
import { type Markers, SPREADSHEET_ERROR, USUAL } from "../../evidence/table/markers.ts";
import { messages as tableMessages } from "../../evidence/table/messages.ts";
import type { ColumnRules } from "../../evidence/table/types.ts";
import { checkHeaderOf, type DescribedColumn, rulesFor, typedTable } from "../columns.ts";
import type { TableRequest } from "../engine.ts";
import { messages } from "../messages.ts";
import type { Session } from "../session.ts";
import { isBlank, isPaddedMatch, literally, respelt } from "./cells.ts";
import { fileList } from "./head.ts";

export async function columnsOf(session: Session, from: string): Promise<DescribedColumn[]> {
  const rows = await session.query(`SELECT column_name AS c1, column_type AS c2 FROM (DESCRIBE SELECT * FROM ${from})`);
  return rows.map(([name, type]) => ({ name: name!, type: type! }));
}

function scanOf(files: readonly string[]): string {
  return `read_parquet(${fileList(files)}, union_by_name = true)`;
}

export async function tableOfParquet(
  session: Session,
  files: readonly string[],
  request: TableRequest,
): Promise<SqlTable> {
  const columns = await columnsOf(session, scanOf(files));
  if (files.length > 1) {
    await refuseMixedTypes(session, files, request);
    await checkEachSchema(session, files, columns.length, request);
  }
  const rules = rulesFor(columns.map(({ name }) => name), request.sources[0].paths[0], { ...request, notes: [] });
  const texts = columns.flatMap(({ name, type }, i) =>
    type === "VARCHAR" ? `${cleaned(DUCKDB.quoteName(name), rules[i].markers)} AS ${DUCKDB.quoteName(name)}` : []
  );
  const from = texts.length === 0 ? scanOf(files) : `(SELECT * REPLACE (${texts.join(", ")}) FROM ${scanOf(files)})`;
  const table = typedTable(DUCKDB, from, columns, request);
  const mayHoldMarkers = rules.filter(({ isUsed }, i) => isUsed && /^(VARCHAR|DOUBLE|FLOAT)$/.test(columns[i].type));
  return { ...table, unreadable: mayHoldMarkers.map((each) => unnamedMarkers(table, each, request.relation)) };
}

function cleaned(text: string, markers: Markers): string {
  return when(markers.values.has("") ? TRUE : not(isBlank(text)), respelt(text, markers));
}

/** The markers that were named are absent by now. */
function unnamedMarkers(table: SqlTable, { names: [name], markers: { values } }: ColumnRules, relation: string) {
  const isUnnamed = (text: string): string =>
    all([
      isPaddedMatch(text, [...[...USUAL].map(literally), SPREADSHEET_ERROR.source.slice("^".length, -"$".length)]),
      values.size > 0 ? not(isPaddedMatch(text, [...values].map(literally))) : TRUE,
    ]);
  return {
    table,
    where(row) {
      const { text, float } = table.field(row, name);
      return any([text ? isUnnamed(text) : FALSE, float && !values.has("NaN") ? `isnan(${float})` : FALSE]);
    },
    explain: (fact) => tableMessages.unnamedMarker(relation, name, String(fact.get(name)).trim()),
  } satisfies Unreadable;
}

/** DuckDB would turn a column of numbers into text, in silence, if one file had text there. */
async function refuseMixedTypes(session: Session, files: readonly string[], request: TableRequest): Promise<void> {
  const family = "CASE WHEN regexp_matches(duckdb_type, 'INT|FLOAT|DOUBLE|DECIMAL') THEN 'number' ELSE duckdb_type END";
  const mixed = await session.query(
    `SELECT name AS c1, string_agg(DISTINCT duckdb_type, ', ') AS c2 FROM parquet_schema(${fileList(files)}) ` +
      `WHERE type IS NOT NULL AND duckdb_type <> '"NULL"' GROUP BY name ` +
      `HAVING COUNT(DISTINCT ${family}) > 1 AND COUNT(*) = COUNT(DISTINCT file_name)`,
  );
  const used = [...request.expectation?.uses.keys() ?? []];
  const read = mixed.find(([name]) => knownName(name!, used) !== undefined);
  if (read) throw new Fault(messages.mixedColumn(read[0]!, read[1]!));
}

/** One file stands for all those with the same names. */
async function checkEachSchema(
  session: Session,
  files: readonly string[],
  width: number,
  request: TableRequest,
): Promise<void> {
  const names = `SELECT file_name, list_sort(list(name)) AS names FROM parquet_schema(${fileList(files)}) GROUP BY ALL`;
  const samples = await session.query(`SELECT MIN(file_name) AS c1 FROM (${names}) GROUP BY names`);
  for (const [path] of samples.length > 1 ? samples : []) {
    const own = await columnsOf(session, scanOf([path!]));
    if (own.length < width) checkHeaderOf(path!, own.map(({ name }) => name), request);
  }
}
