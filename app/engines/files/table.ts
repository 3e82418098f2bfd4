/** The files of one relation, as a table of DuckDB's. */
import { Fault } from "../../../core/diagnostic.ts";
import { DUCKDB } from "../../../core/sql/dialects/duckdb.ts";
import type { SqlTable } from "../../../core/sql/table.ts";
import { formatByName, splitName } from "../../evidence/format.ts";
import { filesOf } from "../../evidence/matching.ts";
import { STANDARD_INPUT } from "../../evidence/source.ts";
import { entryAt, shownPath } from "../../system/files.ts";
import { messages as fileMessages } from "../../system/messages.ts";
import { typedTable } from "../columns.ts";
import type { EngineTable, TableRequest } from "../engine.ts";
import { messages } from "../messages.ts";
import { nameParts } from "../names.ts";
import type { Session } from "../session.ts";
import { tableOfCsv } from "./csv.ts";
import { fileList } from "./head.ts";
import { tableOfJsonLines } from "./json_lines.ts";

const BY_EXTENSION: Readonly<Record<string, string>> = { parquet: "parquet", duckdb: "duckdb", ddb: "duckdb" };

export async function tableOfFiles(session: Session, request: TableRequest): Promise<EngineTable> {
  const { relation, sources, notes } = request;
  const [{ options, selector }] = sources;
  const paths: string[] = [];
  for (const source of sources) {
    if (JSON.stringify([source.options, source.selector]) !== JSON.stringify([options, selector])) {
      throw new Fault(messages.unlikeSources(relation));
    }
    for (const { path } of await filesOf(source, notes)) paths.push(path);
  }
  const files = distinctFiles(paths);
  const formatOf = (path: string): string =>
    options.readAs ?? BY_EXTENSION[splitName(path).extension] ?? formatByName(path)?.name ?? "";
  const format = formatOf(files[0]);
  if (files.some((path) => formatOf(path) !== format)) throw new Fault(messages.unlikeSources(relation));
  if (selector?.startsWith("$")) throw new Fault(messages.notWithEngine(`#${selector}`));
  if (selector !== undefined && ["duckdb", ""].includes(format) && files.length === 1) {
    return describedTable(session, attached(session, files[0], selector), request);
  }
  if (selector !== undefined) throw new Fault(messages.notWithEngine(`#${selector}`));
  switch (format) {
    case "parquet":
      return { ...await tableOfParquet(session, files, request), isTabular: true };
    case "csv":
    case "tsv":
      return { ...await tableOfCsv(session, files, format === "csv" ? "," : "\t", request), isTabular: true };
    case "jsonl":
      return tableOfJsonLines(session, files, request);
    default:
      throw new Fault(messages.notForDuckdb(shownPath(files[0])));
  }
}

/** A file that two paths give counts once. */
function distinctFiles(paths: readonly string[]): string[] {
  const byIdentity = new Map<string, string>();
  for (const path of paths) {
    const entry = entryAt(path, true);
    if (path === STANDARD_INPUT || (entry && !entry.isFile)) throw new Fault(messages.notForDuckdb(path));
    if (!entry) throw new Fault(fileMessages.notFound(path));
    const identity = entry.ino ? `${entry.dev}:${entry.ino}` : path;
    if (!byIdentity.has(identity)) byIdentity.set(identity, path);
  }
  return [...byIdentity.values()];
}

/** A table or view in a database file of DuckDB's, which is opened for reading alone. */
function attached(session: Session, path: string, table: string): string {
  const database = DUCKDB.quoteName(`file ${Deno.realPathSync(path)}`);
  const literal = `'${Deno.realPathSync(path).replaceAll("'", "''")}'`;
  session.send(`ATTACH IF NOT EXISTS ${literal} AS ${database} (TYPE duckdb, READ_ONLY);\n`);
  return [database, ...nameParts(table).map(({ text }) => DUCKDB.quoteName(text))].join(".");
}

async function describedTable(session: Session, from: string, request: TableRequest): Promise<SqlTable> {
  const rows = await session.query(`SELECT column_name AS c1, column_type AS c2 FROM (DESCRIBE SELECT * FROM ${from})`);
  return typedTable(DUCKDB, from, rows.map(([name, type]) => ({ name: name!, type: type! })), request);
}

/** DuckDB would turn a column of numbers into text, in silence, if one file had text there. */
async function tableOfParquet(session: Session, files: readonly string[], request: TableRequest): Promise<SqlTable> {
  const family = "CASE WHEN regexp_matches(duckdb_type, 'INT|FLOAT|DOUBLE|DECIMAL') THEN 'number' ELSE duckdb_type END";
  const mixed = files.length === 1 ? [] : await session.query(
    `SELECT name AS c1, string_agg(DISTINCT duckdb_type, ', ') AS c2 FROM parquet_schema(${fileList(files)}) ` +
      `WHERE type IS NOT NULL AND duckdb_type <> '"NULL"' GROUP BY name ` +
      `HAVING COUNT(DISTINCT ${family}) > 1 AND COUNT(*) = COUNT(DISTINCT file_name)`,
  );
  const read = mixed.find(([name]) => request.expectation?.uses.has(name!));
  if (read) throw new Fault(messages.mixedColumn(read[0]!, read[1]!));
  return describedTable(session, `read_parquet(${fileList(files)}, union_by_name = true)`, request);
}
