/** The files of one relation, as a table of DuckDB's. */
import { Fault } from "../../../core/diagnostic.ts";
import { DUCKDB } from "../../../core/sql/dialects/duckdb.ts";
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
import { headOf } from "./head.ts";
import { tableOfJsonLines } from "./json_lines.ts";
import { columnsOf, tableOfParquet } from "./parquet.ts";
import type { Stamps } from "./stamps.ts";

const BY_EXTENSION: Readonly<Record<string, string>> = { parquet: "parquet", duckdb: "duckdb", ddb: "duckdb" };

export async function tableOfFiles(session: Session, request: TableRequest, stamps: Stamps): Promise<EngineTable> {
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
  for (const path of files) stamps.take(path);
  const formatOf = (path: string): string =>
    options.readAs ?? BY_EXTENSION[splitName(path).extension] ?? formatByName(path)?.name ?? "";
  const format = formatOf(files[0]);
  if (files.some((path) => formatOf(path) !== format)) throw new Fault(messages.unlikeSources(relation));
  if (selector?.startsWith("$")) throw new Fault(messages.notWithEngine(`#${selector}`));
  if (selector !== undefined && ["duckdb", ""].includes(format) && files.length === 1) {
    const from = attached(session, files[0], selector);
    return typedTable(DUCKDB, from, await columnsOf(session, from), request);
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
    case "json":
      for (const path of files) {
        if (!startsAsJsonLines(await headOf(path, request.limits))) {
          throw new Fault(messages.oneJsonDocument(shownPath(path)));
        }
      }
      return tableOfJsonLines(session, files, request);
    default:
      throw new Fault(messages.notForDuckdb(shownPath(files[0])));
  }
}

/** An object on the first line, and another that starts the second. No single document looks so. */
function startsAsJsonLines(head: string): boolean {
  return /^\s*\{[^\n]*\}\s*\n\s*\{/.test(head);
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
